//! Where the output goes on Unix, and what is left when that fails.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::sync::Arc;

use crate::support::{Desk, PROGRAM, render, skip};

fn with_old_file() -> Desk {
    let desk = Desk::new();
    desk.write("o.png", "old");
    desk
}

#[track_caller]
fn check_untouched(desk: &Desk) {
    assert_eq!((desk.names(), desk.read("o.png")), (vec!["o.png".to_owned()], b"old".to_vec()));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let desk = with_old_file();
    desk.shell("ulimit -f 8; render o.png").fails(1, "cannot write o.png");
    check_untouched(&desk);
    if cfg!(target_os = "linux") {
        for format in ["png", "tiff", "webp", "svg", "pdf", "eps", "txt", "csv"] {
            desk.render(&format!("--size 4 --format {format} /dev/full")).fails(1, "free some space");
        }
        for line in ["terms", "--help", "--version", "terms --help", "list", "where 1"] {
            desk.shell(&format!("render {line} > /dev/full")).fails(1, "cannot write");
        }
    }
    for line in ["terms --count 1e5", "--format csv -"] {
        desk.shell(&format!("ulimit -f 8; render {line} > cut.txt")).fails(1, "cannot write");
    }
}

#[test]
fn a_read_only_place_leaves_the_old_file() {
    for (name, mode) in [(".", 0o555), ("o.png", 0o444)] {
        let desk = with_old_file();
        // Root may write anywhere, unless it gives that power up.
        let is_root = desk.shell("id -u").text() == "0\n";
        let humble = if is_root { "setpriv --bounding-set -dac_override" } else { "" };
        if desk.shell(&format!("{humble} true")).code != Some(0) {
            return skip("root cannot give up its right to write here");
        }
        fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
        desk.shell(&format!("{humble} render o.png")).fails(1, "a place that you may write to");
        fs::set_permissions(desk.path(name), Permissions::from_mode(0o755)).unwrap();
        check_untouched(&desk);
    }
}

#[test]
fn an_interrupt_leaves_the_old_file() {
    // Tests started with & ignore SIGINT, and would pass that on. A caught signal reaches a child at its default.
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let desk = with_old_file();
        let mut child = desk.command(PROGRAM, "--input - o.png").spawn().unwrap();
        let _open_pipe = child.stdin.take();
        while desk.names().len() == 1 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        desk.shell(&format!("kill -{name} {}", child.id())).bytes();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        check_untouched(&desk);
    }
}

#[test]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    if cfg!(target_os = "linux") {
        let waiting = "until ls .render-* >/dev/null 2>&1; do sleep 0.01; done";
        let script =
            format!("mkfifo in; exec 3<>in; render --input in o.csv 3>&- & {waiting}; kill -INT $!; sleep 0.1");
        assert_eq!(Desk::new().shell(&format!("{script}; echo 5 >&3; exec 3>&-; wait $!; cat o.csv")).text(), "5\n");
    }
}

#[test]
fn a_tex_figure_appears_with_its_picture_or_not_at_all() {
    let desk = Desk::new();
    desk.render("--size 9 --formula 1/(n-50) fig.tex").fails(1, "n = ");
    assert!(desk.names().is_empty());
    desk.render("--size 9 fig.tex").bytes();
    assert_eq!(desk.names(), ["fig-picture.pdf", "fig.tex"]);
}

#[test]
fn links_pipes_and_devices_stay_what_they_are() {
    let (desk, png) = (with_old_file(), render("--size 9 -").bytes());
    fs::set_permissions(desk.path("o.png"), Permissions::from_mode(0o640)).unwrap();
    for target in ["o.png", "new.png"] {
        symlink(target, desk.path(&format!("to-{target}"))).unwrap();
        desk.render(&format!("--size 9 to-{target}")).bytes();
        assert!(desk.path(&format!("to-{target}")).is_symlink() && desk.read(target) == png);
    }
    assert_eq!(fs::metadata(desk.path("o.png")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(desk.shell("umask 022; render --size 9 fresh.png; ls -l fresh.png").text().starts_with("-rw-r--r--"));

    assert!(desk.shell("mkfifo pipe.png; render --size 9 pipe.png & cat pipe.png; wait").bytes() == png);
    assert!(fs::metadata(desk.path("pipe.png")).unwrap().file_type().is_fifo());
    desk.render("--size 9 /dev/null").says_nothing().bytes();
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    assert_eq!(
        desk.shell("echo head > log; render --size 1 --format csv /dev/stdout >> log; cat log").text(),
        "head\n2\n"
    );

    symlink("loop.png", desk.path("loop.png")).unwrap();
    desk.render("loop.png").fails(1, "loop.png");
    fs::create_dir(desk.path("folder.png")).unwrap();
    desk.render("folder.png").fails(1, "the name of a file");
}

#[test]
fn the_output_never_overwrites_the_input() {
    let desk = Desk::new();
    desk.write("b.txt", "1, 2, 3");
    symlink("b.txt", desk.path("soft.txt")).unwrap();
    fs::hard_link(desk.path("b.txt"), desk.path("hard.txt")).unwrap();
    for line in [
        "--input b.txt ./b.txt",
        "--mines b.txt soft.txt",
        "--input hard.txt b.txt",
        "--input - b.txt < b.txt",
        "--input b.txt - >> b.txt",
    ] {
        desk.shell(&format!("render {line}")).fails(2, "is the input too");
    }
    assert_eq!(desk.read("b.txt"), b"1, 2, 3");
}
