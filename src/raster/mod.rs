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

use crate::grid::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Gray in which every level is a multiple of 17.
    Gray4,
    Gray8,
    Rgb,
}

impl Depth {
    pub fn channels(self) -> usize {
        if self == Self::Rgb { 3 } else { 1 }
    }

    pub fn bits(self) -> u8 {
        if self == Self::Gray4 { 4 } else { 8 }
    }

    /// The depth that holds blends of these colours.
    pub fn widened(self) -> Self {
        if self == Self::Gray4 { Self::Gray8 } else { self }
    }

    /// The bytes in a row of this many pixels, packed.
    pub fn row_bytes(self, width: usize) -> usize {
        (width * self.channels() * usize::from(self.bits())).div_ceil(8)
    }
}

pub trait Pixels: Sync {
    /// From (0, 0).
    fn bounds(&self) -> Window;

    fn depth(&self) -> Depth;

    /// A part of the picture, row by row, with a whole byte for each channel at any depth.
    fn tile(&self, area: Window) -> Vec<u8>;

    /// Whether the pixels are a few colours in no order, so that searching for long repeats is time lost.
    fn is_noise(&self) -> bool {
        false
    }

    /// The cells along a pixel's side, where that is more than one.
    fn shrinkage(&self) -> usize {
        1
    }
}
