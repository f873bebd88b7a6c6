//! The files as the programs of a journal and its readers take them.

use crate::support::{Desk, Picture, distance, has};

const FIGURES: [&str; 9] = [
    "--size 20 --scale 12",
    "--size 101x90 --scale 8",
    "--size 70 --scale 8 --palette viridis --legend",
    "--oeis A274820 --rings 12 --scale 24 --legend",
    "--oeis A274820 --rings 40 --scale 12",
    "--oeis A326407 --style board --size 8 --scale 64 --palette classic --legend",
    "--oeis A274820 --style board --rings 3 --path --mark 0",
    "--layout triangle --size 7 --labels number --path --background #ffeedd",
    "hilbert-map --dots 48 --scale 600",
];

/// Draws each figure through `draw`, which makes `seen.png` at one pixel a point, and compares it with the PNG.
fn check(format: &str, draw: impl Fn(&Desk)) {
    for figure in FIGURES {
        let desk = Desk::new();
        desk.render(&format!("{figure} figure.{format}")).bytes();
        draw(&desk);
        let (seen, own) = (Picture::decode(&desk.read("seen.png")), desk.render(&format!("{figure} -")).picture());
        // A PNG rounds the lines of a legend to whole pixels, which may move its right edge by one.
        let slack = usize::from(figure.contains("--legend"));
        assert!(seen.width.abs_diff(own.width) <= slack && seen.height == own.height, "{figure}");
        let width = seen.width.min(own.width);
        let [seen, own] = [seen, own].map(|whole| Picture::from_fn(width, whole.height, |x, y| whole.at(x, y)));

        // Readers differ at edges, so a pixel must be right only where all within two of it are alike.
        let mut flat = 0;
        for (x, y) in (2..own.height - 2).flat_map(|y| (2..own.width - 2).map(move |x| (x, y))) {
            if (0..25).all(|near| own.at(x + near % 5 - 2, y + near / 5 - 2) == own.at(x, y)) {
                assert!(distance(seen.at(x, y), own.at(x, y)) <= 1, "{figure}: {:?} at {x}, {y}", seen.at(x, y));
                flat += 1;
            }
        }
        assert!(flat > own.pixels.len() / 5, "{figure}");
        // Text and lines are thinner than that, so see too that no dark pixel has gone missing.
        let is_near_ink = |at: usize| {
            let (reach, side) = (1 + slack, 3 + 2 * slack);
            let around = (0..side * side).filter_map(|near| {
                seen.pixels.get((at + near % side + near / side * own.width).checked_sub(reach * (own.width + 1))?)
            });
            around.into_iter().any(|pixel| pixel.iter().all(|&channel| channel < 160))
        };
        assert!((0..own.pixels.len()).filter(|&at| own.pixels[at] == [0; 3]).all(is_near_ink), "{figure}");
    }
}

#[test]
fn librsvg_draws_the_svg() {
    if has("rsvg-convert") {
        check("svg", |desk| drop(desk.run("rsvg-convert", "figure.svg -o seen.png").says_nothing().bytes()));
    }
}

#[test]
fn poppler_draws_the_pdf() {
    if has("pdftoppm") {
        check("pdf", |desk| {
            drop(desk.run("pdftoppm", "-r 72 -png -singlefile figure.pdf seen").says_nothing().bytes())
        });
    }
}

#[test]
fn ghostscript_draws_the_eps_and_the_pdf() {
    if has("gs") {
        for format in ["eps", "pdf"] {
            let line = format!("-q -dSAFER -dEPSCrop -r72 -sDEVICE=png16m -o seen.png figure.{format}");
            check(format, |desk| assert_eq!(desk.run("gs", &line).says_nothing().text(), ""));
        }
    }
}

#[test]
fn qpdf_and_pngcheck_pass_the_files() {
    for (program, check, format) in [("qpdf", "--check", "pdf"), ("pngcheck", "-q", "png")] {
        for figure in
            FIGURES.into_iter().chain(["--size 1024 --width 84mm"]).take(if has(program) { usize::MAX } else { 0 })
        {
            let desk = Desk::new();
            desk.render(&format!("{figure} figure.{format}")).bytes();
            desk.run(program, &format!("{check} figure.{format}")).says_nothing().bytes();
        }
    }
}

#[test]
fn a_pdf_is_its_printed_size_and_needs_no_font() {
    if has("pdfinfo") && has("pdffonts") {
        let desk = Desk::new();
        desk.render("--style board --width 3in figure.pdf").bytes();
        assert!(desk.run("pdfinfo", "figure.pdf").text().contains("216 x 216 pts"));
        assert_eq!(desk.run("pdffonts", "figure.pdf").text().lines().count(), 2);
    }
}

#[test]
fn tiff_and_webp_carry_their_resolution() {
    let desk = Desk::new();
    if has("tiffinfo") {
        desk.render("--size 100 --width 2in figure.tif").bytes();
        assert!(desk.run("tiffinfo", "figure.tif").says_nothing().text().contains("Resolution: 300, 300 pixels/inch"));
    }
    if has("webpmux") && has("tiffdump") {
        desk.render("--size 100 --dpi 254 figure.webp").bytes();
        desk.run("webpmux", "-get exif figure.webp -o exif.tif").bytes();
        assert!(desk.run("tiffdump", "exif.tif").text().contains("XResolution (282) RATIONAL (5) 1<254>"));
    }
}
