//! SVG 1.1.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

use super::{Page, Pair, Short, png};
use crate::grid::{Cell, Window};
use crate::palette::{Rgb, hex_code};
use crate::raster::Pixels;
use crate::scene::{Canvas, Cap, Disc, Outline, Pen, Point, Scene, Segment, Symbol};
use crate::text::{Line, Placement};

pub fn write(scene: &dyn Scene, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (scene.bounds().width(), scene.bounds().height());
    let length = |pixels: usize| match page.dots_per_inch() {
        Some(dpi) => format!("{}mm", Short(pixels as f64 / dpi * 25.4)),
        None => pixels.to_string(),
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
    writeln!(out, r#"width="{}" height="{}" viewBox="0 0 {width} {height}">"#, length(width), length(height))?;
    writeln!(out, "<desc>{}</desc>", page.record)?;
    scene.draw(scene.bounds(), &mut Svg { out, page, defined: HashSet::new(), clips: 0 })?;
    writeln!(out, "</svg>")
}

struct Svg<'a> {
    out: &'a mut dyn Write,
    page: Page<'a>,
    defined: HashSet<Symbol>,
    clips: usize,
}

struct PathData<'a>(&'a Outline);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.iter().try_for_each(|segment| match segment {
            Segment::Move(to) => write!(f, "M{}", Pair(*to)),
            Segment::Line(to) => write!(f, "L{}", Pair(*to)),
            Segment::Cubic(first, second, to) => write!(f, "C{} {} {}", Pair(*first), Pair(*second), Pair(*to)),
            Segment::Close => f.write_str("Z"),
        })
    }
}

impl Canvas for Svg<'_> {
    fn is_vector(&self) -> bool {
        true
    }

    fn image(&mut self, pixels: &dyn Pixels, area: Window) -> io::Result<()> {
        let (x, y, width, height) = (area.left, area.top, area.width(), area.height());
        write!(self.out, r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" "#)?;
        // Renderers of SVG 1.1 read the attribute, and browsers the style.
        write!(self.out, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
        write!(self.out, r#"xlink:href="data:image/png;base64,"#)?;
        let mut base64 = EncoderWriter::new(&mut *self.out, &STANDARD);
        png::write(pixels, Page { pixel_points: None, record: "", ..self.page }, &mut base64)?;
        writeln!(base64.finish()?, r#""/>"#)
    }

    fn fill(&mut self, outline: &Outline, colour: Rgb) -> io::Result<()> {
        writeln!(self.out, r#"<path d="{}" fill="{}"/>"#, PathData(outline), hex_code(colour))
    }

    fn stroke(&mut self, outline: &Outline, pen: Pen) -> io::Result<()> {
        let ends = match pen.cap {
            Cap::Butt => "",
            Cap::Square => r#" stroke-linecap="square""#,

            Cap::Round => r#" stroke-linecap="round" stroke-linejoin="round""#,
        };
        let (data, colour, width) = (PathData(outline), hex_code(pen.colour), Short(pen.width));
        writeln!(self.out, r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"{ends}/>"#)
    }

    fn symbol(&mut self, symbol: Symbol, at: Point, size: f64, colour: Rgb) -> io::Result<()> {
        let name = symbol.name();
        if self.defined.insert(symbol) {
            writeln!(self.out, r#"<defs><path id="{name}" d="{}"/></defs>"#, PathData(symbol.outline()))?;
        }
        let (at, size, colour) = (Pair(at), Short(size), hex_code(colour));
        writeln!(self.out, r##"<use xlink:href="#{name}" transform="translate({at}) scale({size})" fill="{colour}"/>"##)
    }

    fn discs(&mut self, discs: &[Disc]) -> io::Result<()> {
        discs.iter().try_for_each(|disc| {
            let ([x, y, radius], colour) =
                ([disc.centre.x, disc.centre.y, disc.radius].map(Short), hex_code(disc.colour));
            writeln!(self.out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)
        })
    }

    fn text(&mut self, line: &Line, placement: Placement) -> io::Result<()> {
        line.outlines(placement).try_for_each(|outline| self.fill(&outline, placement.colour))
    }

    fn enter(&mut self, offset: Cell, clip: Option<Window>) -> io::Result<()> {
        write!(self.out, r#"<g transform="translate({} {})""#, offset.x, offset.y)?;
        let Some(clip) = clip else { return writeln!(self.out, ">") };
        self.clips += 1;
        let (id, edge) = (self.clips, Outline::around(clip, 0.0));
        writeln!(
            self.out,
            r#" clip-path="url(#clip{id})"><clipPath id="clip{id}"><path d="{}"/></clipPath>"#,
            PathData(&edge)
        )
    }

    fn leave(&mut self) -> io::Result<()> {
        writeln!(self.out, "</g>")
    }
}
