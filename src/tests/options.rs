//! Random combinations of options: each gives a valid file or a clean error.

use crate::support::{Desk, Picture, has};

/// Each option, how often in a hundred it is given, and its values.
const CHOICES: &[(&str, u8, &str)] = &[
    (
        "--layout",
        80,
        "antidiagonal triangle-maze square square-maze hilbert ulam hex hex hex peano z-order triangle rows:1 rows:7 snake:4 klauber diamond pyramid-spiral pascal triangle-spiral gosper",
    ),
    ("--rule", 35, "minesweeper mines greedy greedy-touch number"),
    ("--oeis", 5, "A274820 A136627 A163358 A296339 A276391"),
    ("--input", 20, "terms.txt long.txt one.txt"),
    ("--mines", 8, "terms.txt long.txt one.txt"),
    ("--formula", 8, "numdiv(n) x*y if(n%3,n^30,blank)"),
    ("--mines-if", 4, "issquare(n) x==y"),
    ("--moves", 4, "knight rook 3,1"),
    ("--grid", 4, "terms.txt long.txt one.txt"),
    ("--count", 8, "1 2 50"),
    ("--around", 8, "1 41 1e18 2^63-1"),
    ("--centre", 4, "0,0 -5,3 2^40,2^40"),
    ("--size", 100, "1 2 3 5 8 17 1x9 33x2 70"),
    ("--rings", 2, "0 4"),
    ("--origin", 20, "-3,-3 -99,-99 5,2 -2,1e9 3037000490,0 2^40,-2^40"),
    ("--transpose", 20, ""),
    ("--start", 20, "0 41 2^53 2^63-40 2^63-1 2^64-1"),
    ("--mod", 15, "1 2 7 2^63-1"),
    ("--palette", 25, "gray spectrum viridis cividis magma classic #000,#000 red,white,blue"),
    ("--reverse", 10, ""),
    ("--range", 12, "-5:5 0:1 -2^63:2^63-1 1e30:1e3000 -1e40:3"),
    ("--log", 15, ""),
    ("--background", 12, "#000000 #777777 pink"),
    ("--style", 30, "plot board board"),
    ("--labels", 25, "value number none"),
    ("--path", 25, ""),
    ("--mark", 10, "1 1,2,3 41"),
    ("--highlight", 6, "n%3==0 red:value>1"),
    ("--legend", 25, ""),
    ("--scale", 40, "1 2 3 11"),
    ("--shrink", 8, "1 2 9 2^24"),
    ("--width", 12, "1mm 3cm 1in"),
    ("--dpi", 10, "1 72 300"),
    ("--compress", 5, "fast best"),
    ("--threads", 10, "1 3"),
];

fn is_whole(file: &[u8], format: &str) -> bool {
    let text = String::from_utf8_lossy(file);
    let has_only_numbers = || {
        !text.lines().any(|line| {
            !line.contains("base64") && !line.starts_with(' ') && (line.contains("NaN") || line.contains("inf"))
        })
    };
    match format {
        "png" => !Picture::decode(file).pixels.is_empty(),
        "tiff" | "webp" => image::load_from_memory(file).is_ok(),
        "svg" => text.ends_with("</svg>\n") && has_only_numbers(),
        "eps" => text.ends_with("%%EOF\n") && has_only_numbers(),
        "pdf" => text.starts_with("%PDF") && text.trim_end().ends_with("%%EOF"),
        "csv" => {
            text.lines().map(|line| line.matches(',').count()).collect::<std::collections::HashSet<_>>().len() == 1
        }
        _ => text.ends_with('\n'),
    }
}

#[test]
fn any_combination_gives_a_valid_file_or_a_clean_error() {
    let (desk, mut random, mut drawn) = (Desk::new(), fastrand::Rng::with_seed(10), 0);
    desk.write("terms.txt", (-20..60).map(|n| format!("{}\n", n * n * n)).collect::<String>());
    desk.write("long.txt", format!("-9223372036854775808, 0, {}, -1e30", "9".repeat(200)));
    desk.write("one.txt", "7");
    let rounds = std::env::var("SEQGRID_ROUNDS").map_or(500, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let format = random.choice(["png", "png", "png", "svg", "pdf", "eps", "tiff", "webp", "txt", "csv"]).unwrap();
        let mut line = format!("out.{format}");
        for &(option, odds, values) in CHOICES {
            if random.u8(..100) < odds {
                line = format!("{line} {option} {}", random.choice(values.split(' ').collect::<Vec<_>>()).unwrap());
            }
        }
        let run = desk.render(&line);
        if run.code == Some(0) {
            let file = desk.read(&format!("out.{format}"));
            assert!(is_whole(&file, format), "{line}");
            if drawn % 3 == 0 && ["png", "svg", "pdf", "eps"].contains(&format) {
                let list = ["terms.txt", "long.txt", "one.txt"].into_iter().find(|list| line.contains(list));
                let again = format!(
                    "eval \"$(render recall out.{format}) --format {format} -\" < {}",
                    list.unwrap_or("one.txt")
                );
                assert!(!has("sh") || desk.shell(&again).bytes() == file, "{line} is not redrawn by its record");
            }
            std::fs::remove_file(desk.path(&format!("out.{format}"))).unwrap();
            drawn += 1;
        } else {
            // A refusal names what to change: an option, a limit, or the format.
            let names_a_cause = ["--", "limit", format].iter().any(|word| run.stderr.contains(word));
            assert!(names_a_cause, "{line}\n{}", run.stderr);
            run.fails(2, "");
        }
        assert_eq!(desk.names().len(), 3, "{line}");
    }
    assert!(drawn > rounds / 6, "only {drawn} were drawn");
}
