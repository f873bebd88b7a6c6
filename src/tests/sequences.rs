//! The catalogue and the Hilbert map against what is published.

use sha2::{Digest, Sha256};

use crate::support::render;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn published() -> impl Iterator<Item = Vec<&'static str>> {
    rows(include_str!("data/terms.tsv"))
}

#[test]
fn every_entry_gives_its_published_terms_from_its_offset() {
    assert_eq!(published().count(), seqgrid::Sequence::catalogue().count());
    for row in published() {
        let terms = row[2].split(',').zip(row[1].parse::<u64>().unwrap()..u64::MAX);
        let lines: Vec<_> = terms.map(|(term, n)| format!("{n} {term}\n")).collect();
        assert_eq!(render(&format!("terms {} --count {}", row[0], lines.len())).text(), lines.concat(), "{}", row[0]);
    }
}

#[test]
fn whole_b_files_match_their_published_hashes() {
    for row in rows(include_str!("data/bfiles.tsv")) {
        let [first, last, blank_lines] = [1, 2, 3].map(|at| row[at].parse::<usize>().unwrap());
        let text = render(&format!("terms {} --count {}", row[0], last - first + 1)).text() + &"\n".repeat(blank_lines);
        let hash: String = Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hash, row[4], "{}", row[0]);
    }
}

#[test]
fn terms_take_a_layout_a_rule_and_a_start() {
    assert_eq!(render("terms --layout ulam --rule mines --start 41 --count 3").text(), "41 -1\n42 0\n43 -1\n");
    assert_eq!(render("terms a326409 --from 2 --count 3 --format data").text(), "-1, -1, 3\n");
    assert_eq!(render("terms A326409").text().lines().count(), 100);
    assert_eq!(render("terms A326409 --count 0").text(), "");
    // 10^18 + 3 and 10^18 + 9 are prime.
    let far = render("terms A326409 --from 1e18 --count 10").text();
    let mines: Vec<_> = far.lines().filter_map(|line| line.strip_suffix(" -1")).collect();
    assert_eq!(mines, ["1000000000000000003", "1000000000000000009"]);
}

#[test]
fn entries_are_drawn_as_they_are_printed() {
    for (entry, rows) in [
        ("A056011 --size 4x2", "1,3,4,10 2,5,9,12"),
        ("A060736 --size 4x2", "1,4,9,16 2,3,8,15"),
        ("A163357 --size 4x2", "0,1,14,15 3,2,13,12"),
        ("A163336 --size 4x2", "0,5,6,47 1,4,7,46"),
        ("A274528 --size 4x3", "0,2,1,5 1,3,4,0 2,0,5,1"),
        ("A269526 --size 4x2", "1,3,2,6 2,4,5,1"),
        ("A274650 --size 3", "0,, 1,2, 3,0,1"),
        ("A274640 --size 3", "2,4,3 3,1,2 4,5,6"),
        ("A308896 --size 5", "4,1,3,2,0 5,2,1,0,3 6,3,0,1,2 7,0,2,3,1 0,4,5,6,7"),
        ("A003987 --size 5x2", "0,1,2,3,4 1,0,3,2,5"),
        ("A136627 --size 1", "4"),
    ] {
        assert_eq!(render(&format!("--oeis {entry} --format csv -")).text().trim().replace('\n', " "), rows);
    }
    assert!(
        render("--oeis A274820 --scale 2 -").picture()
            == render("--layout hex --rule greedy --rings 200 --scale 2 -").picture()
    );
}

#[test]
fn each_entry_is_listed_and_has_a_picture_or_points_to_its_terms() {
    let (list, mut drawn) = (render("list").text(), 0);
    for a_number in published().map(|row| row[0]) {
        assert!(list.lines().any(|line| line.trim().starts_with(a_number) && line.ends_with(')')), "{a_number}");
        match render(&format!("--oeis {a_number} --size 9 -")) {
            run if run.code == Some(0) => drawn += usize::from(run.picture().colours().len() > 1),
            run => run.fails(2, &format!("render terms {a_number}")),
        }
    }
    assert_eq!(drawn, 44);
}

#[test]
fn text_boards_are_those_of_the_entries() {
    let hilbert = render("--size 8 --path --format txt -").text();
    let rows = ["2   3---*---3   *---2---*   1", "|   |       |   |       |   |", "*---*   3---*   2---2   1---1"];
    assert_eq!(hilbert.lines().take(3).collect::<Vec<_>>(), rows);
    assert_eq!(render("--oeis A326407 --size 5x3 --format txt -").text(), "2 2 1 . .\n* * 2 2 1\n* 5 * 3 *\n");
    assert_eq!(render("--size 4x1 --origin 0,2 --path --labels number --format txt -").text(), "15--14   9--10\n");
    let spiral = r"    5 - 3 - 4
   /         \
  3   1 - 2   0
 /   /     \   \
4   2   0 - 1   3
 \   \         /
  5   1 - 2 - 0
   \
    3 - 4 - 6
";
    assert_eq!(render("--oeis A274820 --rings 2 --path --format txt -").text(), spiral);
}

#[test]
fn the_hilbert_map_prints_exact_fractions() {
    assert_eq!(render("hilbert-map 1/7").text(), "26/63 19/63\n");
    assert_eq!(render("hilbert-map 1").text(), "1 0\n");
    assert_eq!(render("hilbert-map 0.5").text(), "1/2 1/2\n");
    assert_eq!(render("hilbert-map --inverse 1/2 1/2^2").text(), "5/48 7/48 41/48 43/48\n");
    for (wrong, saying) in [
        ("3/2", "t is greater than 1"),
        ("-1/2", "t is negative"),
        ("1/0", "the denominator is 0"),
        ("x", "not a number"),
        ("--inverse 1/2 -1", "y is negative"),
        ("1/1000000000000000003", "limit of 2000000 steps"),
    ] {
        render(&format!("hilbert-map {wrong}")).fails(2, saying);
    }
}

#[test]
fn the_dots_start_at_the_bottom_left() {
    // H(0), H(1/2) and H(1) are the two bottom corners and the centre.
    let picture = render("hilbert-map --dots 2 --scale 600 -").picture();
    let is_inked = |x: usize, y: usize| picture.at(picture.width * x / 4, picture.height * y / 4)[0] < 128;
    assert_eq!([is_inked(1, 3), is_inked(3, 3), is_inked(1, 1), is_inked(3, 1)], [true, true, false, false]);
}
