//! What the vector formats do on their own: the record, and images on their way in.

use std::io;

use crate::encode::embedded::Embedded;
use crate::encode::{Compression, Format, Page, recall, write_picture, write_tex};
use crate::error::Result;
use crate::grid::{Window, cell};
use crate::raster::{Depth, Pixels};
use crate::scene::{Canvas, Scene};

struct Pattern(Window, Depth);

impl Pixels for Pattern {
    fn bounds(&self) -> Window {
        self.0
    }

    fn depth(&self) -> Depth {
        self.1
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        assert_eq!(area.intersection(self.0), area);
        Ok(area
            .cells()
            .flat_map(|at| (0..self.1.channels() as i64).map(move |k| (at.x * 7 + at.y * 31 + k * 90) as u8))
            .collect())
    }
}

impl Scene for Pattern {
    fn bounds(&self) -> Window {
        self.0
    }

    fn is_gray(&self) -> bool {
        self.1 == Depth::Gray8
    }

    fn draw(&self, _: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
        canvas.image(self, self.0)
    }
}

/// As SVG, PDF, EPS, TeX and the picture that goes with it.
fn files(record: &str) -> [Vec<u8>; 5] {
    let scene = Pattern(Window::sized(2, 2), Depth::Gray8);
    let page = Page { pixel_points: None, record, compression: Compression::Fast, indexed: false, observer: &() };
    let mut files: [Vec<u8>; 5] = Default::default();
    for (format, file) in [Format::Svg, Format::Pdf, Format::Eps].into_iter().zip(&mut files) {
        write_picture(&scene, format, page, file).unwrap();
    }
    let [.., tex, picture] = &mut files;
    write_tex(&scene, page, "p.pdf", picture, tex).unwrap();
    files
}

#[test]
fn any_text_in_a_record_is_recalled() {
    let pieces =
        r"< & &amp; ]]> -- % \ \\ \040 ( ) ) { $ , é π 𝔽 </desc> /Subject %%+ %%EOF ^^M".split(' ').chain([" "; 3]);
    let (pieces, mut random) = (Vec::from_iter(pieces), fastrand::Rng::with_seed(5));
    for round in 0..200 {
        let chosen = pieces.iter().filter(|piece| round % 2 == 0 || piece.is_ascii()).collect::<Vec<_>>();
        let title: String = (0..random.usize(..round + 2)).map(|_| *chosen[random.usize(..chosen.len())]).collect();
        let record = format!("render --title '{title}' --note $'1:a\\nb' {}", "x".repeat(3 * round + 1));
        let files = files(&record);
        files.iter().for_each(|file| assert_eq!(recall("f", &file[..]).unwrap(), record));
        assert!(files[2].is_ascii() && files[2].split(|&byte| byte == b'\n').all(|line| line.len() <= 255));
        let from_windows = String::from_utf8_lossy(&files[3]).replace(" \n", "\n").replace('\n', "\r\n");
        assert_eq!(recall("f", from_windows.as_bytes()).unwrap(), record);
    }
}

#[test]
fn a_file_cut_short_gives_its_whole_record_or_none() {
    let record = format!("render --title 'π' --mark {}", "12345,".repeat(90));
    for file in files(&record) {
        let recalled: Vec<_> = (0..file.len()).filter_map(|len| recall("f", &file[..len]).ok()).collect();
        assert!(!recalled.is_empty() && recalled.iter().all(|line| *line == record));
    }
}

#[test]
fn only_one_plain_command_is_recalled() {
    for rest in [
        "; ls",
        "$(ls)",
        "`ls`",
        "> f",
        "| ls",
        "'open",
        "\"$HOME\"",
        "\\",
        "*",
        r"$'\'; ls #'",
        "'\u{9b}'",
        "'\u{2028}'",
    ] {
        for file in files(&format!("render --size 3 {rest}")) {
            assert!(recall("f", &file[..]).unwrap_err().to_string().contains("more than one plain command"), "{rest}");
        }
    }
    let message = |file: &mut dyn io::Read| recall("f", file).unwrap_err().to_string();
    assert!(message(&mut &files("ls")[0][..]).contains("records no command"));
    assert!(message(&mut io::repeat(b'%')).contains("records no command"));
    assert!(message(&mut io::repeat(0)).contains("is not a png"));
    assert!(message(&mut io::empty()).contains("is empty"));
}

#[test]
fn an_enlarged_image_repeats_each_pixel() {
    let mut random = fastrand::Rng::with_seed(9);
    for (width, height, factor) in [(1, 9, 16), (100, 70, 12), (512, 512, 4), (513, 512, 1), (5000, 2, 1)] {
        let source = Pattern(Window::sized(width, height), Depth::Rgb);
        let image = Embedded::new(&source);
        assert_eq!(image.bounds(), Window::sized(width * factor, height * factor));
        let corner = cell(random.i64(0..image.bounds().right), random.i64(0..image.bounds().bottom));
        let area = Window::new(corner, 41, 37).intersection(image.bounds());
        let slow = area
            .cells()
            .flat_map(|at| source.tile(Window::of(cell(at.x / factor as i64, at.y / factor as i64))).unwrap());
        assert_eq!(image.tile(area).unwrap(), slow.collect::<Vec<_>>());
    }
}
