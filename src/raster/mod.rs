//! Pictures that can make any rectangle of their pixels on demand, so that none is ever held whole.

mod hexagons;
mod paint;
mod shrunk;
mod squares;
mod strips;

pub use hexagons::{Hexagons, ROW_PITCH};
pub use paint::Paint;
pub use shrunk::Shrunk;
pub use squares::Squares;
pub use strips::{Strip, stream_strips};

use crate::error::Result;
use crate::grid::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Gray8,
    Rgb,
    /// With straight alpha.
    Rgba,
}

impl Depth {
    pub fn channels(self) -> usize {
        match self {
            Self::Gray8 => 1,
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }

    /// Ghostscript blackens gray of fewer bits when it downsamples.
    pub fn bits(self) -> u8 {
        8
    }

    /// The bytes in a row of this many pixels.
    pub fn row_bytes(self, width: usize) -> usize {
        width * self.channels()
    }
}

pub trait Pixels: Sync {
    /// From (0, 0).
    fn bounds(&self) -> Window;

    fn depth(&self) -> Depth;

    /// A part of the picture, row by row. It fails where a formula does, or the work is cancelled.
    fn tile(&self, area: Window) -> Result<Vec<u8>>;

    /// Whether the pixels are a few colours in no order, so that searching for long repeats is time lost.
    fn is_noise(&self) -> bool {
        false
    }

    /// The cells along a pixel's side, where that is more than one.
    fn shrinkage(&self) -> usize {
        1
    }
}
