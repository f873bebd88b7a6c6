//! A picture with each pixel as a square of them.

use crate::error::Result;
use crate::grid::{Window, cell};
use crate::raster::{Depth, Pixels};

pub struct Enlarged<'a> {
    pub source: Box<dyn Pixels + 'a>,
    pub factor: usize,
}

impl Pixels for Enlarged<'_> {
    fn bounds(&self) -> Window {
        let source = self.source.bounds();
        Window::sized(source.width() * self.factor, source.height() * self.factor)
    }

    fn depth(&self) -> Depth {
        self.source.depth()
    }

    fn shrinkage(&self) -> usize {
        self.source.shrinkage().div_ceil(self.factor)
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        let (factor, channels) = (self.factor as i64, self.depth().channels());
        let under = |x: i64, y: i64| cell(x / factor, y / factor);
        let needed = Window::of(under(area.left, area.top)).hull(Window::of(under(area.right - 1, area.bottom - 1)));
        let source = self.source.tile(needed)?;
        Ok(area
            .cells()
            .flat_map(|at| &source[needed.slot(under(at.x, at.y)) * channels..][..channels])
            .copied()
            .collect())
    }
}
