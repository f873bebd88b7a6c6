//! An image as a vector file takes it: enlarged if it is small, and perhaps only a part of it or some of its channels.

use std::ops::Range;

use crate::error::Result;
use crate::grid::{Window, cell};
use crate::raster::{Depth, Pixels, Texture};

/// Poppler and librsvg smooth a stretched image whatever the file says, which blurs only the edges of enlarged pixels.
const SMALL_AREA: usize = 512 * 512;
const SMALL_SIDE: usize = 4096;
const FACTORS: (usize, usize) = (4, 16);

/// A column of 84 mm at 360 dots an inch: below the 450 from which a publisher's tools resample.
const WANTED_SIDE: usize = 1200;

#[derive(Clone)]
pub struct Embedded<'a> {
    source: &'a dyn Pixels,
    /// Of the source.
    part: Window,
    factor: usize,
    channels: Range<usize>,
}

impl<'a> Embedded<'a> {
    pub fn new(source: &'a dyn Pixels) -> Self {
        let bounds = source.bounds();
        let longer = bounds.width().max(bounds.height());
        let is_small = bounds.area() <= SMALL_AREA && longer <= SMALL_SIDE && source.shrinkage() == 1;
        Self {
            factor: if is_small { (WANTED_SIDE / longer).clamp(FACTORS.0, FACTORS.1) } else { 1 },
            ..Self::part(source, bounds)
        }
    }

    /// At its own size.
    pub fn part(source: &'a dyn Pixels, part: Window) -> Self {
        Self { source, part, factor: 1, channels: 0..source.depth().channels() }
    }

    /// The colours, and the alpha as an image of its own where there is one.
    pub fn without_alpha(self) -> (Self, Option<Self>) {
        let alpha = (self.depth() == Depth::Rgba).then(|| Self { channels: 3..4, ..self.clone() });
        (Self { channels: 0..self.channels.end.min(3), ..self }, alpha)
    }
}

impl Pixels for Embedded<'_> {
    fn bounds(&self) -> Window {
        Window::sized(self.part.width() * self.factor, self.part.height() * self.factor)
    }

    fn depth(&self) -> Depth {
        match self.channels.len() {
            1 => Depth::Gray8,
            3 => Depth::Rgb,
            _ => Depth::Rgba,
        }
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        let (factor, channels) = (self.factor as i64, self.source.depth().channels());
        let under = |x: i64, y: i64| self.part.corner() + cell(x / factor, y / factor);
        let needed = Window::of(under(area.left, area.top)).hull(Window::of(under(area.right - 1, area.bottom - 1)));
        let source = self.source.tile(needed)?;
        if factor == 1 && self.channels.len() == channels {
            return Ok(source);
        }
        let mut tile = Vec::with_capacity(area.area() * self.channels.len());
        for y in area.rows() {
            if y > area.top && y % factor != 0 {
                tile.extend_from_within(tile.len() - area.width() * self.channels.len()..);
                continue;
            }
            for x in area.left..area.right {
                tile.extend_from_slice(&source[needed.slot(under(x, y)) * channels..][self.channels.clone()]);
            }
        }
        Ok(tile)
    }

    fn texture(&self) -> Texture {
        if self.factor == 1 { self.source.texture() } else { Texture::Coarse }
    }

    fn shrinkage(&self) -> usize {
        self.source.shrinkage()
    }
}
