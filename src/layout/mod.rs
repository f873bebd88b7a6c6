//! Where each number sits: n to cell and cell to n, exactly.

mod board;
mod curve;
mod diagonal;
mod fractals;
mod piece;
mod region;
mod shells;
mod spiral;
mod square;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use curve::Block;
pub(crate) use piece::{Piece, Shape};
pub(crate) use region::Region;

use std::ops::Range;

use crate::grid::{Cell, Lattice, Window, cell};
use crate::limits;
use crate::names::named_enum;

named_enum! {
    /// A way to place the numbers on a grid.
    ///
    /// Cells are (x, y), with x growing to the right and y downwards. On [`Hex`](Self::Hex) they are the axial
    /// (q, r), with q to the east and r to the north-east.
    ///
    /// ```
    /// use seqgrid::Layout;
    ///
    /// let layout: Layout = "Square_Maze".parse()?;
    /// assert_eq!(layout, Layout::SquareMaze);
    /// assert_eq!(layout.cell(5), Some((2, 0)));
    /// assert_eq!(layout.number(2, 0), Some(5));
    /// assert_eq!(layout.number(-1, 0), None);
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    Layout, "layout" {
        /// Antidiagonals, each from the top right down.
        Antidiagonal = "antidiagonal",
        /// Antidiagonals, walked down and up in turn.
        TriangleMaze = "triangle-maze",
        /// Square shells, each along its bottom and then up its side.
        Square = "square",
        /// Square shells, walked forth and back in turn.
        SquareMaze = "square-maze",
        /// The infinite Hilbert curve, starting downwards.
        Hilbert = "hilbert",
        /// Ulam's square spiral, counter-clockwise.
        Ulam = "ulam",
        /// The hexagonal spiral, counter-clockwise.
        Hex = "hex",
        /// The infinite Peano curve, starting rightwards.
        Peano = "peano",
        /// The Z-order, which interleaves the bits of x and y.
        ZOrder = "z-order",
        /// The rows of a right triangle.
        Triangle = "triangle",
    }
}

impl Layout {
    fn walk(self) -> &'static dyn Walk {
        match self {
            Self::Antidiagonal => &diagonal::Antidiagonals { maze: false },
            Self::TriangleMaze => &diagonal::Antidiagonals { maze: true },
            Self::Square => &square::SquareShells { maze: false },
            Self::SquareMaze => &square::SquareShells { maze: true },
            Self::Hilbert => &fractals::HILBERT,
            Self::Ulam => &spiral::SquareSpiral,
            Self::Hex => &spiral::HexSpiral,
            Self::Peano => &fractals::PEANO,
            Self::ZOrder => &fractals::Z_ORDER,
            Self::Triangle => &diagonal::TriangleRows,
        }
    }

    /// The cell that holds `n` when the first holds 1. `None` for 0 and past 2⁶³ − 1.
    pub fn cell(self, n: u64) -> Option<(i64, i64)> {
        let found = (1..=limits::LAST_NUMBER).contains(&n).then(|| self.walk().cell(n - 1))?;
        Some((found.x, found.y))
    }

    /// The number in a cell when the first holds 1. `None` off the board and past 2⁶³ − 1.
    pub fn number(self, x: i64, y: i64) -> Option<u64> {
        let near = x.unsigned_abs().max(y.unsigned_abs()) <= limits::COORDINATE;
        near.then(|| Board::new(self).number(cell(x, y)))?.filter(|&n| n <= limits::LAST_NUMBER)
    }
}

/// The cells that a walk visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Plane,
    /// x, y ≥ 0.
    Quadrant,
    /// 0 ≤ x ≤ y.
    Triangle,
}

/// How finely a curve is cut into blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// As few blocks as can be: for finding out which numbers a window holds.
    Coarse,
    /// Blocks that can list their cells.
    Fine,
}

/// A path that visits each cell of its extent once. Its steps are *indices*, from 0; those past `u64` saturate.
trait Walk: Sync {
    fn lattice(&self) -> Lattice;

    fn extent(&self) -> Extent;

    /// `cell` is on the board.
    fn index(&self, cell: Cell) -> u64;

    fn cell(&self, index: u64) -> Cell;

    /// The highest index in a window with x, y ≥ 0 (unless the extent is the plane), or `None` off the board.
    fn highest(&self, window: Window) -> Option<u64>;

    /// Pieces that hold each cell of such a window once, by rising index. Small blocks may overhang it.
    fn cover(&'static self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece));

    /// Pieces of at most `longest` cells that hold exactly these indices, rising.
    fn follow(&'static self, indices: Range<u64>, longest: u64, visit: &mut dyn FnMut(Piece));
}

fn saturate(index: u128) -> u64 {
    u64::try_from(index).unwrap_or(u64::MAX)
}
