//! Layouts on points, and walks.

use std::f64::consts::TAU;

use crate::support::{Desk, Picture, Rgb, distance, feed, render};
use crate::trapped_knight;

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];

fn place(layout: &str, n: u64) -> (f64, f64) {
    let (n, golden) = (n as f64, (1.0 + 5f64.sqrt()) / 2.0);
    let (distance, angle) = match layout {
        "sacks" => (n.sqrt(), TAU * n.sqrt()),
        "vogel" => (n.sqrt(), TAU * n / (golden * golden)),
        _ => (n, n),
    };
    (distance * angle.cos(), -distance * angle.sin())
}

fn at(picture: &Picture, (x, y): (f64, f64), unit: f64) -> Rgb {
    let half = picture.width as f64 / 2.0;
    picture.at((half + x * unit) as usize, (half + y * unit) as usize)
}

#[test]
fn each_prime_has_a_dot_at_its_point() {
    for (layout, scale, unit) in [("sacks", 12, 12.0), ("vogel", 12, 12.0), ("polar", 1000, 1.0)] {
        let picture = render(&format!("--layout {layout} --count 400 --scale {scale} -")).says_nothing().picture();
        // The middle of the polar spiral is crowded.
        for n in if layout == "polar" { 150 } else { 1 }..=400 {
            let expected = if primal::is_prime(n) { BLACK } else { WHITE };
            assert_eq!(at(&picture, place(layout, n), unit), expected, "{layout} {n}");
        }
    }
}

#[test]
fn the_picture_just_holds_its_dots() {
    let picture = render("--layout sacks --count 400 --rule number --palette black,black -").picture();
    assert_eq!((picture.width, picture.height), (2048, 2048));
    assert_eq!((picture.at(2046, 1024), picture.at(2047, 900)), (BLACK, WHITE));
}

#[test]
fn the_table_has_a_line_for_each_number() {
    let table = render("--layout vogel --start 0 --count 50 --formula if(n%7,n^2,blank) --format csv -").text();
    assert!(table.starts_with("0,0.000000,0.000000,\n1,-0.737369,-0.675490,1\n") && table.lines().count() == 50);
    for (line, n) in table.lines().zip(0u64..) {
        let fields: Vec<_> = line.split(',').collect();
        let ((x, y), number) = (place("vogel", n), |field: usize| fields[field].parse::<f64>().unwrap());
        assert!(number(0) == n as f64 && (number(1) - x).abs() < 1e-6 && (number(2) - y).abs() < 1e-6, "{line}");
        assert_eq!(fields[3], if n % 7 == 0 { String::new() } else { (n * n).to_string() });
    }
    assert_eq!(feed("--layout polar --input - --format csv -", "7, 8").text().lines().count(), 2);
    render("--layout sacks --start 1e12 --count 2 -").fails(2, "limit");
}

#[test]
fn dots_too_small_to_draw_singly_keep_their_places_and_their_ink() {
    // At this scale a dot covers 0.36π of a pixel.
    let primes = "--formula if(isprime(n),1,blank) --palette black,black";
    let picture = render(&format!("--layout sacks --count 20000 --scale 1 {primes} -")).picture();
    let mut expected = vec![0.0; picture.pixels.len()];
    let half = picture.width as f64 / 2.0;
    for (x, y) in (1..=20_000).filter(|&n| primal::is_prime(n)).map(|n| place("sacks", n)) {
        for (column, row) in
            (0..picture.width).flat_map(|column| [0, 1].map(|below| (column, (half + y - 0.5) as usize + below)))
        {
            let near = |pixel: usize, at: f64| (1.0 - (pixel as f64 + 0.5 - half - at).abs()).max(0.0);
            if row < picture.height {
                expected[row * picture.width + column] += 0.18 * TAU * near(column, x) * near(row, y);
            }
        }
    }
    for (&pixel, cover) in picture.pixels.iter().zip(expected) {
        assert!(distance(pixel, [(255.0 * (1.0 - cover.min(1.0))).round() as u8; 3]) <= 1);
    }
}

#[test]
fn points_take_frames_in_every_format() {
    let desk = Desk::new();
    for format in ["png", "tiff", "webp", "svg", "pdf", "eps", "tex"] {
        let finish = "--title T --axes --legend --note 41:here --mark 9 --highlight issquare(n) --dot-size value";
        desk.render(&format!("--layout sacks --count 500 --scale 9 --formula numdiv(n) {finish} o.{format}"))
            .says_nothing()
            .bytes();
    }
    assert!(Picture::decode(&desk.read("o.png")).colours().contains(&[213, 94, 0]));
}

#[test]
fn a_walk_runs_through_its_cells_from_a_ring_to_a_square() {
    let picture = feed("--layout rows:3 --walk - --palette red,blue --scale 60 -", "1, 3, 9").says_nothing().picture();
    assert_eq!((picture.width, picture.height), (180, 180));
    let expected = [
        ((90, 30), [255, 0, 0]),
        ((150, 90), [0, 0, 255]),
        ((30, 30), WHITE),
        ((30, 12), BLACK),
        ((150, 150), BLACK),
        ((30, 150), WHITE),
    ];
    assert_eq!(expected.map(|((x, y), _)| picture.at(x, y)), expected.map(|(_, colour)| colour));
    let over_mines = feed("--layout rows:3 --rule mines --size 3 --walk - --scale 60 -", "1, 3").picture();
    assert_eq!(over_mines.at(30, 150), BLACK);
    feed("--layout ulam --size 3 --walk - -", "1, 2, 500").warns("1 cells of the walk").bytes();
    feed("--walk - -", "1, 0").fails(1, "term 2 of the walk");
}

#[test]
fn the_knight_is_trapped_where_the_oeis_says() {
    let tour: Vec<_> = trapped_knight::tour().collect();
    assert_eq!((&tour[..8], tour.len(), tour.last()), (&[1, 10, 3, 6, 9, 4, 7, 2][..], 2016, Some(&2084)));
}
