//! `render stats` and its stored files.

use crate::support::{Desk, has, in_project, render};

#[test]
fn the_census_finds_the_primes_and_the_one_five() {
    let census: serde_json::Value =
        serde_json::from_slice(&render("stats --layout square --to 1e7 --json").bytes()).unwrap();
    let values = census["values"].as_array().unwrap();
    assert_eq!(
        (&census["layout"], &census["rule"], &census["version"]),
        (&"square".into(), &"minesweeper".into(), &1.into())
    );
    assert_eq!(census["ranges"], serde_json::json!([[1, 10_000_000]]));
    assert_eq!(values[0], serde_json::json!({"value": -1, "count": 664_579, "first": 2, "last": 9_999_991}));
    assert_eq!(values[6..], [serde_json::json!({"value": 5, "count": 1, "first": 6, "last": 6})]);
}

#[test]
fn the_table_starts_at_the_first_cell() {
    let table = "# greedy on hex (start 0), n = 0..6\nvalue  count  first  last\n    0      1      0     0\n    1      3      1     5\n    2      3      2     6\n";
    assert_eq!(render("stats --oeis A274820 --to 6").text(), table);
}

#[test]
fn a_file_of_version_1_merges_however_it_was_saved() {
    let (desk, stored) = (Desk::new(), include_str!("data/census-1.json"));
    desk.write("high.json", render("stats --layout square --from 1001 --to 2000 --json").bytes());
    let utf16 = format!("\u{feff}{stored}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bare = stored.replace(r#""version":1,"#, "").replace(r#""start":1,"#, "");
    for saved in [stored.into(), utf16, format!("\u{feff}{stored}\r\n").into_bytes(), bare.into_bytes()] {
        desk.write("low.json", saved);
        assert_eq!(
            desk.render("stats --merge high.json low.json --json").text(),
            render("stats --layout square --to 2000 --json").text()
        );
    }
    desk.render("stats --merge low.json low.json").fails(1, "overlap");
    desk.render("stats --merge low.json absent.json").fails(1, "absent.json");
}

#[test]
fn the_shard_script_equals_one_run() {
    if has("parallel") {
        let script = in_project("examples/census-shards.sh");
        let merged = Desk::new().shell(&format!("sh '{}' 1 1000003 7 --layout ulam", script.display())).text();
        assert_eq!(merged, render("stats --layout ulam --to 1000003 --json").text());
    }
}
