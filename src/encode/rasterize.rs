//! A scene as pixels, a tile at a time.

use std::io;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::grid::{Window, cell};
use crate::palette::Rgb;
use crate::raster::{Depth, Pixels};
use crate::scene::{Canvas, Cap, Outline, Pen, Point, Scene, Segment, Symbol, point};

pub struct Rasterized<'a>(pub &'a dyn Scene);

impl Pixels for Rasterized<'_> {
    fn bounds(&self) -> Window {
        self.0.bounds()
    }

    fn depth(&self) -> Depth {
        if self.0.is_gray() { Depth::Gray8 } else { Depth::Rgb }
    }

    fn tile(&self, area: Window) -> Vec<u8> {
        let pixmap = Pixmap::new(area.width() as u32, area.height() as u32).expect("a tile is small and not empty");
        let mut tile = Tile { pixmap, area };
        self.0.draw(area, &mut tile).expect("drawing in memory cannot fail");
        // The scene is opaque, so premultiplied colours are the colours.
        let pixels = tile.pixmap.data().as_chunks::<4>().0.iter();
        match self.depth() {
            Depth::Rgb => Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue])).into_flattened(),
            _ => pixels.map(|&[gray, ..]| gray).collect(),
        }
    }
}

struct Tile {
    pixmap: Pixmap,
    area: Window,
}

impl Tile {
    /// Moves to the tile in full precision: single floats cannot place a pixel of a huge picture.
    fn path(&self, outline: &Outline, origin: Point, size: f64) -> Option<Path> {
        let origin = origin - point(self.area.left as f64, self.area.top as f64);
        let place = |at: Point| ((origin.x + at.x * size) as f32, (origin.y + at.y * size) as f32);
        let mut path = PathBuilder::new();
        for &segment in &outline.0 {
            match segment {
                Segment::Move(to) => path.move_to(place(to).0, place(to).1),
                Segment::Line(to) => path.line_to(place(to).0, place(to).1),
                Segment::Cubic(first, second, to) => {
                    let [(x1, y1), (x2, y2), (x, y)] = [first, second, to].map(place);
                    path.cubic_to(x1, y1, x2, y2, x, y);
                }
                Segment::Close => path.close(),
            }
        }
        path.finish()
    }

    fn fill_path(&mut self, path: Option<Path>, [red, green, blue]: Rgb) -> io::Result<()> {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        Ok(())
    }
}

impl Canvas for Tile {
    fn is_vector(&self) -> bool {
        false
    }

    fn image(&mut self, pixels: &dyn Pixels, area: Window) -> io::Result<()> {
        let (shown, channels) = (area.intersection(self.area), pixels.depth().channels());
        if shown.is_empty() {
            return Ok(());
        }
        let source = pixels.tile(shown.shifted(area.corner() * -1));
        let target = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for (y, row) in shown.rows().zip(source.chunks_exact(shown.width() * channels)) {
            for (to, from) in target[self.area.slot(cell(shown.left, y))..].iter_mut().zip(row.chunks_exact(channels)) {
                *to = [from[0], from[channels / 2], from[channels - 1], u8::MAX];
            }
        }
        Ok(())
    }

    fn fill(&mut self, outline: &Outline, colour: Rgb) -> io::Result<()> {
        self.fill_path(self.path(outline, Point::default(), 1.0), colour)
    }

    fn stroke(&mut self, outline: &Outline, pen: Pen) -> io::Result<()> {
        let (line_cap, line_join) = match pen.cap {
            Cap::Butt => (LineCap::Butt, LineJoin::Miter),
            Cap::Square => (LineCap::Square, LineJoin::Miter),

            Cap::Round => (LineCap::Round, LineJoin::Round),
        };
        // Filling the stroke's outline gives thin lines their true weight, which the crate's hairlines lack.
        let stroke = Stroke { width: pen.width as f32, line_cap, line_join, ..Stroke::default() };
        self.fill_path(self.path(outline, Point::default(), 1.0).and_then(|path| path.stroke(&stroke, 1.0)), pen.colour)
    }

    fn symbol(&mut self, symbol: Symbol, at: Point, size: f64, colour: Rgb) -> io::Result<()> {
        if !at.line_meets(at, size, self.area) {
            return Ok(());
        }
        self.fill_path(self.path(symbol.outline(), at, size), colour)
    }
}
