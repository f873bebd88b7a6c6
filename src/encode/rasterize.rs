//! A scene as pixels, a tile at a time.

use std::io;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::error::{Error, Result};
use crate::grid::{Cell, Window, cell};
use crate::palette::Rgb;
use crate::raster::{Depth, Pixels};
use crate::scene::{Canvas, Cap, Disc, Outline, Pen, Point, Scene, Segment, Symbol, point};
use crate::text::{Line, Placement};

pub struct Rasterized<'a>(pub &'a dyn Scene);

impl Pixels for Rasterized<'_> {
    fn bounds(&self) -> Window {
        self.0.bounds()
    }

    fn depth(&self) -> Depth {
        if self.0.is_gray() { Depth::Gray8 } else { Depth::Rgb }
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        let pixmap = Pixmap::new(area.width() as u32, area.height() as u32).expect("a tile is small and not empty");
        let mut tile = Tile { pixmap, area, outer: Vec::new() };
        self.0.draw(area, &mut tile).map_err(|cause| Error::io("cannot draw", &cause))?;
        // The scene is opaque, so premultiplied colours are the colours.
        let pixels = tile.pixmap.data().as_chunks::<4>().0.iter();
        Ok(match self.depth() {
            Depth::Rgb => Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue])).into_flattened(),
            _ => pixels.map(|&[gray, ..]| gray).collect(),
        })
    }
}

struct Tile {
    pixmap: Pixmap,
    area: Window,
    /// For each `enter`: its offset, the whole area from its origin, and the pixels that were set aside if it clipped them.
    outer: Vec<(Cell, Window, Option<Pixmap>)>,
}

/// Copies the pixels that two areas share.
fn copy(from: &Pixmap, from_area: Window, to: &mut Pixmap, to_area: Window) {
    let shared = from_area.intersection(to_area);
    for start in shared.rows().map(|y| cell(shared.left, y)).filter(|_| !shared.is_empty()) {
        let row = &from.pixels()[from_area.slot(start)..][..shared.width()];
        to.pixels_mut()[to_area.slot(start)..][..row.len()].copy_from_slice(row);
    }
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
        let source = pixels.tile(shown.shifted(area.corner() * -1))?;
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

    fn discs(&mut self, discs: &[Disc]) -> io::Result<()> {
        let (area, pixels) = (self.area, self.pixmap.data_mut().as_chunks_mut::<4>().0);
        for &Disc { centre, radius, colour: [red, green, blue] } in discs {
            // The edge fades over one pixel, which adds π/12 to the area. A smaller disc is a paler one of this size.
            let edge = (radius * radius - 1.0 / 12.0).max(0.25).sqrt();
            let strength = (3.0 * radius * radius).min(1.0) * 255.0;
            let span = |middle: f64| (middle - edge - 0.5).floor() as i64..(middle + edge + 0.5).ceil() as i64;
            let (across, down) = (span(centre.x), span(centre.y));
            for y in down.start.max(area.top)..down.end.min(area.bottom) {
                for x in across.start.max(area.left)..across.end.min(area.right) {
                    let away = point(x as f64 + 0.5, y as f64 + 0.5) - centre;
                    let cover = (edge + 0.5 - (away.x * away.x + away.y * away.y).sqrt()).clamp(0.0, 1.0);
                    let alpha = (cover * strength + 0.5) as u32;
                    for (old, new) in pixels[area.slot(cell(x, y))].iter_mut().zip([red, green, blue, u8::MAX]) {
                        *old = ((u32::from(new) * alpha + u32::from(*old) * (255 - alpha) + 127) / 255) as u8;
                    }
                }
            }
        }
        Ok(())
    }

    fn text(&mut self, line: &Line, placement: Placement) -> io::Result<()> {
        let (from, to) = line.corners(placement);
        if !from.line_meets(to, 1.0, self.area) {
            return Ok(());
        }
        line.outlines(placement).try_for_each(|outline| self.fill(&outline, placement.colour))
    }

    /// A clipped part is drawn on a pixmap of its own.
    fn enter(&mut self, offset: Cell, clip: Option<Window>) -> io::Result<()> {
        let whole = self.area.shifted(offset * -1);
        let shown = clip.map_or(whole, |clip| clip.intersection(whole));
        // Where nothing shows, one pixel outside the tile takes the drawing.
        self.area = if shown.is_empty() { Window::of(whole.corner() - cell(1, 1)) } else { shown };
        let set_aside = (self.area != whole).then(|| {
            let mut part = Pixmap::new(self.area.width() as u32, self.area.height() as u32).expect("it is not empty");
            copy(&self.pixmap, whole, &mut part, self.area);
            std::mem::replace(&mut self.pixmap, part)
        });
        self.outer.push((offset, whole, set_aside));
        Ok(())
    }

    fn leave(&mut self) -> io::Result<()> {
        let (offset, whole, set_aside) = self.outer.pop().expect("it follows an `enter`");
        if let Some(mut pixmap) = set_aside {
            copy(&self.pixmap, self.area, &mut pixmap, whole);
            self.pixmap = pixmap;
        }
        self.area = whole.shifted(offset);
        Ok(())
    }
}
