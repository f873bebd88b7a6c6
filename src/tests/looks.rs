//! Palettes, printed sizes, and what the files say about themselves.

use crate::support::{Desk, Picture, Rgb, chunks, distance, feed, render};

const PALETTES: [&str; 10] = [
    "gray",
    "spectrum",
    "viridis",
    "cividis",
    "magma",
    "classic",
    "diverging",
    "cyclic",
    "distinct",
    "#000000,#ff0000",
];

/// The colours of the numbers 1 to 5.
fn ramp(options: &str) -> Vec<Rgb> {
    render(&format!("--layout triangle --rule number --size 5x1 --origin 0,4 --start 0 {options} -")).picture().pixels
}

#[test]
fn a_ramp_spans_the_values_present_unless_told_otherwise() {
    let reds = |options: &str| {
        ramp(&format!("--palette #000000,#c80000 {options}")).iter().map(|pixel| pixel[0]).collect::<Vec<_>>()
    };
    assert_eq!(reds(""), [0, 50, 100, 150, 200]);
    assert_eq!(reds("--reverse"), [200, 150, 100, 50, 0]);
    assert_eq!(reds("--range 11:13"), [0, 0, 100, 200, 200]);
    assert_eq!(reds("--range -6:14"), [160, 170, 180, 190, 200]);
    assert_eq!(reds("--mod 3"), [100, 200, 0, 100, 200]);
    let viridis = ramp("");
    assert_eq!((viridis[0], viridis[4]), ([68, 1, 84], [253, 231, 37]));
    assert_eq!(ramp("--palette gray").iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), [255, 191, 128, 64, 0]);
}

#[test]
fn diverging_colours_have_zero_in_the_middle() {
    let colours = feed("--layout rows:4 --input - --palette diverging -", "-2, 0, 2, 8").picture().pixels;
    let ([blue, zero, red, _], whole) = (*colours.first_chunk().unwrap(), "--range -8:8");
    assert!(blue[2] > blue[0] + 20 && red[0] > red[2] + 20 && zero.iter().all(|&channel| channel > 235));
    assert_eq!(
        feed(&format!("--layout rows:4 --input - --palette diverging {whole} -"), "-2, 0, 2, 8").picture().pixels,
        colours
    );
}

#[test]
fn cyclic_colours_meet_yet_each_residue_has_its_own() {
    let ends = ramp("--palette cyclic");
    assert!(ends[0] == ends[4] && ends[0] != ends[2]);
    for modulus in [2, 7, 360, 4096] {
        let picture =
            render(&format!("--layout rows:64 --rule number --start 0 --mod {modulus} --palette cyclic -")).picture();
        assert_eq!(picture.colours().len(), modulus);
        assert!(modulus < 360 || distance(picture.pixels[0], picture.pixels[modulus - 1]) < 9);
    }
}

#[test]
fn distinct_colours_tell_any_twenty_values_apart() {
    let list = |terms: Vec<String>| feed("--layout rows:20 --input - --palette distinct -", terms.join(", "));
    let small = list((0..20).map(|term| term.to_string()).collect()).picture();
    assert!(
        small
            .pixels
            .iter()
            .enumerate()
            .all(|(at, &one)| small.pixels[..at].iter().all(|&other| distance(one, other) > 30))
    );
    assert!(list((0..20).map(|zeros| format!("1{}", "00".repeat(zeros))).collect()).says_nothing().picture() == small);
    list((0..21).map(|term| term.to_string()).collect()).fails(2, "--mod 20");
    render("--size 9 --rule number --palette distinct --mod 20 -").bytes();
}

#[test]
fn mines_are_black_and_nothing_else_is() {
    let mines = |look: &str| {
        render(&format!("--size 64 {look} -")).picture().pixels.iter().map(|&pixel| pixel == [0; 3]).collect::<Vec<_>>()
    };
    for palette in PALETTES {
        for more in ["", "--reverse", "--log", "--range 1:2", "--mod 2"] {
            assert!(mines(&format!("--palette {palette} {more}")) == mines(""), "{palette} {more}");
        }
    }
}

#[test]
fn a_gray_figure_stays_gray_and_plain() {
    for look in [
        "",
        "--legend",
        "--style board --path --mark 5 --legend",
        "--layout hex --labels number",
        "--shrink 2",
        "--origin -3,-3",
    ] {
        let png = render(&format!("--size 12 {look} -")).bytes();
        assert_eq!(chunks(&png, "IHDR")[0][9], 0, "{look}");
        assert!(["PLTE", "tRNS", "gAMA", "sRGB", "pHYs", "tIME"].iter().all(|kind| chunks(&png, kind).is_empty()));
        let eps = render(&format!("--size 12 {look} --format eps -")).text();
        assert!(!eps.contains(" rg ") && !eps.contains(" RG ") && !eps.contains("DeviceRGB"), "{look}");
    }
}

#[test]
fn the_background_is_all_that_has_no_value() {
    let corner = |options: &str| feed(&format!("--layout triangle --input - {options} -"), "1, 2").picture().pixels;
    assert_eq!([corner("")[1], corner("")[3]], [[255; 3], [238; 3]]);
    assert_eq!([1, 3].map(|at| corner("--background #102030")[at]), [[16, 32, 48]; 2]);
}

#[test]
fn a_printed_raster_has_its_width_and_whole_cells() {
    for (options, millimetres, dpi) in
        [("--width 84mm", 84.0, 300.0), ("--width 3in --dpi 600", 76.2, 600.0), ("--width 144pt --legend", 50.8, 300.0)]
    {
        let png = render(&format!("--size 100 {options} -")).says_nothing().bytes();
        let (picture, per_metre) =
            (Picture::decode(&png), u32::from_be_bytes(*chunks(&png, "pHYs")[0].first_chunk().unwrap()));
        assert!((picture.width as f64 / f64::from(per_metre) * 1000.0 - millimetres).abs() < 0.01, "{options}");
        assert!(f64::from(per_metre) * 0.0254 > dpi - 0.02, "{options}");
    }
    assert!(render("--size 100 --width 84mm -").picture() == render("--size 100 --scale 10 -").picture());
    assert_eq!(chunks(&render("--size 9 --dpi 254 -").bytes(), "pHYs")[0], [0, 0, 39, 16, 0, 0, 39, 16, 1]);
    render("--size 100 --scale 1 --width 84mm -").warns("30 dots an inch");
    render("--size 64 --style board --width 84mm --format pdf -").warns("too small to read");
    render("--layout triangle --origin 9,0 --size 5 -").warns("on the board");
    render("--size 6000 -").warns("arXiv");
}

#[test]
fn printed_lines_are_at_least_half_a_point() {
    for look in [
        "--size 30 --style board --path --legend --mark 1",
        "--layout hex --rings 15 --style board",
        "--layout z-order --size 32 --path",
    ] {
        let eps = render(&format!("{look} --width 40mm --format eps -")).text();
        let words: Vec<_> = eps.split_whitespace().collect();
        let widths = words.windows(2).filter(|pair| pair[1] == "w").map(|pair| pair[0].parse::<f64>().unwrap());
        assert!(widths.reduce(f64::min).unwrap() >= 0.5, "{look}");
    }
}

#[test]
fn tiff_and_webp_hold_the_same_pixels() {
    for line in ["--size 301x77", "--oeis A274820 --rings 9 --legend --dpi 300", "hilbert-map --dots 48 --scale 200"] {
        let pixels = render(&format!("{line} -")).picture().pixels.into_flattened();
        for format in ["tiff", "webp"] {
            let image = image::load_from_memory(&render(&format!("{line} --format {format} -")).bytes()).unwrap();
            assert!(image.into_rgb8().into_raw() == pixels, "{line} {format}");
        }
    }
}

#[test]
fn a_large_plot_is_one_image_of_about_the_size_of_the_png() {
    for line in
        ["--size 1000", "--size 500 --legend --width 84mm", "--oeis A274820 --rings 100", "--size 4000 --shrink 8"]
    {
        let png = render(&format!("{line} -")).bytes().len();
        for format in ["svg", "pdf", "eps"] {
            assert!(render(&format!("{line} --format {format} -")).bytes().len() < 2 * png, "{line} {format}");
        }
    }
}

/// The command that a file records.
fn record(file: &[u8], format: &str) -> String {
    let text = String::from_utf8_lossy(file);
    let between = |from: &str, to: &str| text.split_once(from).unwrap().1.split_once(to).unwrap().0.to_owned();
    match format {
        "png" => String::from_utf8_lossy(chunks(file, "tEXt")[0].strip_prefix(b"Comment\0").unwrap()).into_owned(),
        "svg" => between("<desc>", "</desc>"),
        "pdf" => between("/Subject (", ")"),
        _ => between("%%Creator: ", "\n%%Language").replace("\n%%+ ", ""),
    }
}

#[test]
fn each_figure_records_the_command_that_redraws_it() {
    let (desk, marks) = (Desk::new(), (1..=200).map(|n| n.to_string()).collect::<Vec<_>>().join(","));
    desk.write("secret.txt", "2, 3, 5, 7, 11");
    for line in [
        "--size 40x30 --origin -5,-5 --transpose --start 41 --threads 2 --compress best",
        "--oeis A163357 --transpose --start 7 --size 9 --mod 5 --palette #123,navy --reverse --range -5:1e30 --log --legend",
        "--oeis A296339 --style board --labels number --path --background #ffeedd --width 3.3in --dpi 150",
        "--layout hex --rule greedy --size 40 --shrink 3",
        &format!("--layout ulam --rings 8 --scale 9 --mark {marks}"),
        "--layout peano --input secret.txt",
        "--rule mines --mines secret.txt --size 3",
        "hilbert-map --dots 12 --scale 99",
    ] {
        for format in ["png", "svg", "pdf", "eps"] {
            let file = desk.render(&format!("{line} --format {format} -")).bytes();
            let command = record(&file, format);
            assert!(!command.contains("secret") && !command.contains("threads"), "{command}");
            let again = format!("{} --format {format} -", command.strip_prefix("render ").unwrap());
            assert!(desk.feed(&again, &desk.read("secret.txt")).bytes() == file, "{command}");
        }
    }
}
