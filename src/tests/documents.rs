//! The commands that the README and the docs show.

use std::collections::HashSet;
use std::fs;

use crate::support::{Desk, has, in_project, names_in, render};

fn pages() -> Vec<String> {
    let docs = names_in(&in_project("docs"))
        .into_iter()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"));
    docs.chain(["README.md".to_owned()]).map(|name| fs::read_to_string(in_project(&name)).unwrap()).collect()
}

/// The lines of `sh` blocks and the code in tables that run `render`, less those that a comment calls slow.
fn commands(page: &str) -> Vec<String> {
    let blocks = page.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
    let in_tables = page.lines().filter(|line| line.starts_with('|')).flat_map(|row| row.split('`').skip(1).step_by(2));
    let draws = |code: &&str| [".png", ".pdf", ".svg"].iter().any(|extension| code.ends_with(extension));
    let runs_render =
        |line: &&str| (line.starts_with("render ") || line.contains("| render ")) && !line.contains("# slow");
    blocks.chain(in_tables.filter(draws)).filter(runs_render).map(|line| line.replace("\\|", "|")).collect()
}

#[test]
fn the_quick_commands_run() {
    let (desk, mut all) = (Desk::new(), Vec::new());
    let divisors = |n: u32| (1..=n).filter(|&d| n.is_multiple_of(d)).count();
    desk.write("b000005.txt", (1..=2000).map(|n| format!("{n} {}\n", divisors(n))).collect::<String>());
    let is_twin = |&p: &u64| primal::is_prime(p) && (primal::is_prime(p - 2) || primal::is_prime(p + 2));
    desk.write("twin-primes.txt", (3..2000).filter(is_twin).map(|p| format!("{p}\n")).collect::<String>());
    desk.write_knight();
    for command in pages().iter().flat_map(|page| commands(page)) {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    assert!(all.len() > 30);
    if !has("sh") {
        return;
    }
    for command in all.iter().filter(|command| !command.contains("wolframscript")) {
        if ["gp", "python3"].iter().all(|program| !command.contains(&format!("{program} -")) || has(program)) {
            desk.shell(command).bytes();
        }
    }
}

#[test]
fn each_option_is_in_the_manual() {
    let (help, manual) = (render("--help").text(), pages().concat());
    let flags = |text: &str| -> HashSet<String> {
        let words = text.split(|c: char| c != '-' && !c.is_ascii_lowercase());
        words.filter(|word| word.starts_with("--")).map(str::to_owned).collect()
    };
    let (offered, described) = (flags(&help), flags(&manual));
    assert!(offered.len() > 50);
    assert_eq!(offered.difference(&described).collect::<Vec<_>>(), ["--version"]);
}

#[test]
fn the_command_of_each_picture_is_shown() {
    let script = fs::read_to_string(in_project("examples/gallery.sh")).unwrap();
    let cookbook = fs::read_to_string(in_project("docs/figures.md")).unwrap();
    for page in pages() {
        for name in page.split("output/").skip(1).filter_map(|link| Some(link.split_once(".png")?.0)) {
            let command = script.lines().find(|line| line.ends_with(&format!(" {name}.png"))).expect(name);
            assert!(page.contains(command) || cookbook.contains(command), "{command}");
        }
    }
}
