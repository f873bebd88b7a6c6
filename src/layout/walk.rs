//! What a layout states, and all that follows from it.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::outline::Outline;
use super::piece::{Block, Piece, Shape};
use crate::grid::{Cell, Lattice, Lines, Window};

/// No cell beyond this window has an index below `u64::MAX`, on a walk that spreads in two dimensions.
pub const NEAR: Window = Window { left: -1 << 41, top: -1 << 41, right: 1 << 41, bottom: 1 << 41 };

/// How `--size` and its default turn into a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// From (0, 0), rightwards and down.
    Corner,
    /// About (0, 0), on squares.
    Centred,
    /// Rows of this width, from (0, 0).
    Strip(u64),
    /// N rows, 2N − 1 wide, below (0, 0).
    Pyramid,
    /// Rings of hexagons about (0, 0).
    Rings,
    /// The first N rows of a triangle of hexagons.
    Triangle,
    /// Rings of hexagons, but by default a whole number of the curve's islands.
    Island,
    /// No cells at all.
    Points,
}

/// How finely a walk is cut into pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// As few as can be, for finding out which numbers a window holds. They may span other indices too.
    Coarse,
    /// Pieces that can list their cells.
    Fine,
}

/// A path that visits no cell twice. Its steps are *indices*, from 0; those past `u64` saturate.
///
/// The first three methods are all that a layout needs. The others look at one cell after another, unless it knows
/// better. `tests/contract.rs` checks what each promises.
pub trait Walk {
    fn lattice(&self) -> Lattice;

    fn cell(&self, index: u64) -> Cell;

    /// `None` off the board. Any cell may be asked for.
    fn index(&self, cell: Cell) -> Option<u64>;

    fn framing(&self) -> Framing {
        match self.lattice() {
            Lattice::Square => Framing::Corner,
            Lattice::Hex => Framing::Rings,
        }
    }

    /// Promises that the board is exactly this convex shape. Windows are then clipped to its level and upright edges.
    fn outline(&self) -> Option<Outline> {
        None
    }

    /// Promises that each cell of the window is on the board. It is for a board with no outline, and may say no when
    /// in doubt.
    fn fills(&self, _window: Window) -> bool {
        false
    }

    /// Promises that along each line of `follow`, but for this many cells at either end, the neighbour in each
    /// direction runs through consecutive indices, up or down, or is off the board throughout.
    fn leg_end(&self) -> Option<u64> {
        None
    }

    /// The highest index in a window that is not empty, or `None` where it is off the board.
    fn highest(&self, window: Window) -> Option<u64> {
        window.cells().filter_map(|cell| self.index(cell)).max()
    }

    /// Pieces that hold each cell of such a window once, by rising index. Small blocks may overhang it, and cells
    /// whose index saturates may be left out.
    fn cover(&self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        let cells = window.cells().filter_map(|cell| Some((self.index(cell)?, cell)));
        if grain == Grain::Fine {
            let mut cells: Vec<_> = cells.collect();
            cells.sort_unstable_by_key(|&(index, _)| index);
            return cells.into_iter().for_each(|(index, cell)| visit(Piece::single(index, cell)));
        }
        let (first, last) = cells.fold((u64::MAX, 0), |(first, last), (index, _)| (first.min(index), last.max(index)));
        if first <= last {
            let shape = Shape::Block(Block::new(window.width(), window.height(), None));
            visit(Piece { first, len: (last - first).saturating_add(1), anchor: window.corner(), shape });
        }
    }

    /// Pieces of at most `longest` cells that hold exactly these indices, rising. If that is no more than
    /// [`LISTED_CELLS`](super::piece::LISTED_CELLS), they can list their cells.
    fn follow(&self, indices: Range<u64>, _longest: u64, visit: &mut dyn FnMut(Piece)) {
        indices.for_each(|index| visit(Piece::single(index, self.cell(index))));
    }

    /// The first and last line that meet the first `count` cells, of which there is at least one. A walk whose
    /// blocks do not fill their bounds must say so itself.
    fn span(&self, count: u64, lines: Lines) -> (i64, i64) {
        let mut span = (i64::MAX, i64::MIN);
        self.follow(0..count, u64::MAX, &mut |piece| span = joined(span, piece.span(lines)));
        span
    }

    /// The highest index that touches any of these, which are not none, or 0.
    fn highest_neighbour(&self, indices: Range<u64>) -> u64 {
        // Blocks are split in the order of the best that they could give, until none could give more.
        let (mut highest, mut blocks) = (0, BinaryHeap::new());
        let mut next = Some((indices, u64::MAX));
        while let Some((indices, longest)) = next {
            self.follow(indices, longest, &mut |piece| match piece.shape {
                Shape::Block(_) if piece.len > 1 => {
                    let around = piece.bounds().grown(1);
                    let around = self.outline().map_or(around, |outline| outline.clip(around));
                    blocks.push((self.highest(around).unwrap_or(0), piece.first, piece.len));
                }
                _ => piece.for_each(|_, cell| highest = highest.max(highest_beside(self, cell))),
            });
            let best = blocks.pop().filter(|&(could_give, ..)| could_give > highest);
            next = best.map(|(_, first, len)| (first..first + len, len / 2));
        }
        highest
    }
}

/// The highest index that touches a cell, or 0.
pub fn highest_beside(walk: &(impl Walk + ?Sized), cell: Cell) -> u64 {
    walk.lattice().neighbours().iter().filter_map(|&step| walk.index(cell + step)).max().unwrap_or(0)
}

/// The span that holds two others.
pub fn joined(one: (i64, i64), other: (i64, i64)) -> (i64, i64) {
    (one.0.min(other.0), one.1.max(other.1))
}

pub fn saturate(index: u128) -> u64 {
    u64::try_from(index).unwrap_or(u64::MAX)
}
