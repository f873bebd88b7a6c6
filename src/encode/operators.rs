//! A scene as PDF page operators. EPS defines the same operators in its prolog, so both formats draw from this.

use std::io::{self, Write};

use super::{Page, Pair, Short, deflate};
use crate::grid::{Cell, Window};
use crate::palette::{Rgb, is_gray};
use crate::raster::{Depth, Pixels};
use crate::scene::{Canvas, Cap, Disc, Outline, Pen, Point, Scene, Segment, Symbol, point};
use crate::text::{Line, Placement};

pub struct Image {
    /// Where in the content it is drawn, onto the unit square.
    pub place: usize,
    pub bounds: Window,
    pub depth: Depth,
    /// A zlib stream of PNG rows.
    pub data: Vec<u8>,
}

pub struct Operators<'a> {
    /// The page in points. All coordinates are in points too, and so stay in the range that readers accept.
    pub size: Point,
    pub content: Vec<u8>,
    pub images: Vec<Image>,
    /// Those that the content draws by name.
    pub symbols: Vec<Symbol>,
    unit: f64,
    page: Page<'a>,
}

impl<'a> Operators<'a> {
    pub fn of(scene: &dyn Scene, page: Page<'a>) -> io::Result<Self> {
        let bounds = scene.bounds();
        let unit = Page::points_per_pixel(page.pixel_points, bounds);
        let size = point(bounds.width() as f64, bounds.height() as f64) * unit;
        let mut operators = Self { size, content: Vec::new(), images: Vec::new(), symbols: Vec::new(), unit, page };
        scene.draw(bounds, &mut operators)?;
        Ok(operators)
    }

    /// The operators that fill a symbol at its own size, in the current colour.
    pub fn of_symbol(symbol: Symbol) -> io::Result<Vec<u8>> {
        let mut content = Vec::new();
        trace(symbol.outline(), |at| point(at.x, -at.y), &mut content)?;
        writeln!(content, "f")?;
        Ok(content)
    }

    fn placer(&self) -> impl Fn(Point) -> Point + use<> {
        let (unit, top) = (self.unit, self.size.y);
        move |at| point(at.x * unit, top - at.y * unit)
    }

    /// A gray goes in as gray, so that it prints with black ink alone.
    fn set_colour(&mut self, colour: Rgb, [gray, rgb]: [&str; 2]) -> io::Result<()> {
        // Some readers round a channel and some cut it off; a quarter step up suits both.
        let [red, green, blue] = colour.map(|channel| match channel {
            0 | 255 => Short(f64::from(channel) / 255.0),
            _ => Short((f64::from(channel) + 0.25) / 255.0),
        });
        if is_gray(colour) {
            write!(self.content, "{red} {gray} ")
        } else {
            write!(self.content, "{red} {green} {blue} {rgb} ")
        }
    }
}

fn trace(outline: &Outline, place: impl Fn(Point) -> Point, content: &mut Vec<u8>) -> io::Result<()> {
    let at = |at: Point| Pair(place(at));
    outline.0.iter().try_for_each(|&segment| match segment {
        Segment::Move(to) => writeln!(content, "{} m", at(to)),
        Segment::Line(to) => writeln!(content, "{} l", at(to)),
        Segment::Cubic(first, second, to) => writeln!(content, "{} {} {} c", at(first), at(second), at(to)),
        Segment::Close => write!(content, "h "),
    })
}

impl Canvas for Operators<'_> {
    fn is_vector(&self) -> bool {
        true
    }

    fn image(&mut self, pixels: &dyn Pixels, area: Window) -> io::Result<()> {
        let [width, height] = [area.width(), area.height()].map(|side| Short(side as f64 * self.unit));
        let corner = Pair(self.placer()(point(area.left as f64, area.bottom as f64)));
        writeln!(self.content, "q {width} 0 0 {height} {corner} cm")?;
        let data = deflate::collect(pixels, self.page)?;
        self.images.push(Image { place: self.content.len(), bounds: pixels.bounds(), depth: pixels.depth(), data });
        writeln!(self.content, "Q")
    }

    fn fill(&mut self, outline: &Outline, colour: Rgb) -> io::Result<()> {
        self.set_colour(colour, ["g", "rg"])?;
        trace(outline, self.placer(), &mut self.content)?;
        writeln!(self.content, "f")
    }

    fn stroke(&mut self, outline: &Outline, pen: Pen) -> io::Result<()> {
        let (cap, join) = match pen.cap {
            Cap::Butt => (0, 0),

            Cap::Round => (1, 1),
            Cap::Square => (2, 0),
        };
        self.set_colour(pen.colour, ["G", "RG"])?;
        writeln!(self.content, "{} w {cap} J {join} j", Short(pen.width * self.unit))?;
        trace(outline, self.placer(), &mut self.content)?;
        writeln!(self.content, "S")
    }

    fn symbol(&mut self, symbol: Symbol, at: Point, size: f64, colour: Rgb) -> io::Result<()> {
        if !self.symbols.contains(&symbol) {
            self.symbols.push(symbol);
        }
        self.set_colour(colour, ["g", "rg"])?;
        // A size that rounds to zero would be a singular matrix, which is an error in PostScript.
        let (size, at) = (Short((size * self.unit).max(1e-4)), Pair(self.placer()(at)));
        writeln!(self.content, "q {size} 0 0 {size} {at} cm /{} Do Q", symbol.name())
    }

    /// A disc is a line of next to no length with round ends, which takes a quarter of the numbers that curves do.
    fn discs(&mut self, discs: &[Disc]) -> io::Result<()> {
        let place = self.placer();
        writeln!(self.content, "1 J")?;
        for alike in discs.chunk_by(|a, b| (a.radius, a.colour) == (b.radius, b.colour)) {
            // A line of no width would be drawn as the thinnest that shows.
            if alike[0].radius * self.unit < 1e-4 {
                continue;
            }
            self.set_colour(alike[0].colour, ["G", "RG"])?;
            writeln!(self.content, "{} w", Short(2.0 * alike[0].radius * self.unit))?;
            for centre in alike.iter().map(|disc| place(disc.centre)) {
                writeln!(self.content, "{} m {} l S", Pair(centre), Pair(centre + point(1e-3, 0.0)))?;
            }
        }
        Ok(())
    }

    fn text(&mut self, line: &Line, placement: Placement) -> io::Result<()> {
        line.outlines(placement).try_for_each(|outline| self.fill(&outline, placement.colour))
    }

    fn enter(&mut self, offset: Cell, clip: Option<Window>) -> io::Result<()> {
        writeln!(self.content, "q 1 0 0 1 {} cm", Pair(point(offset.x as f64, -offset.y as f64) * self.unit))?;
        let Some(clip) = clip else { return Ok(()) };
        trace(&Outline::around(clip, 0.0), self.placer(), &mut self.content)?;
        writeln!(self.content, "W n")
    }

    fn leave(&mut self) -> io::Result<()> {
        writeln!(self.content, "Q")
    }
}

impl Operators<'_> {
    /// Writes the content, and lets `draw` write what draws each image.
    pub fn splice(
        &self,
        out: &mut dyn Write,
        mut draw: impl FnMut(usize, &Image, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut written = 0;
        for (number, image) in self.images.iter().enumerate() {
            out.write_all(&self.content[written..image.place])?;
            draw(number, image, out)?;
            written = image.place;
        }
        out.write_all(&self.content[written..])
    }
}
