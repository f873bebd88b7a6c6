//! A layout as the user has set it up: perhaps transposed, and numbered from any start.

use std::ops::Range;

use super::{Extent, Grain, Layout, Piece};
use crate::error::{Error, Result};
use crate::grid::{Cell, Lattice, Window, cell};
use crate::limits;

/// Lines and blocks of this many cells can be listed on any layout.
const LISTED_CELLS: u64 = 4096;

/// Beyond any cell that has a number, and far from overflow.
const ENDLESS: i64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub layout: Layout,
    pub transposed: bool,
    /// The number in the cell of index 0.
    pub start: u64,
}

impl Board {
    pub const fn new(layout: Layout) -> Self {
        Self { layout, transposed: false, start: 1 }
    }

    pub fn lattice(self) -> Lattice {
        self.layout.walk().lattice()
    }

    pub fn is_hex(self) -> bool {
        self.lattice() == Lattice::Hex
    }

    /// Whether the walk winds around its first cell.
    pub fn is_centred(self) -> bool {
        self.layout.walk().extent() == Extent::Plane
    }

    /// The columns of row `y` that are on the board.
    pub fn columns(self, y: i64) -> Range<i64> {
        match self.layout.walk().extent() {
            Extent::Plane => -ENDLESS..ENDLESS,
            _ if y < 0 => 0..0,
            Extent::Quadrant => 0..ENDLESS,
            Extent::Triangle if self.transposed => y..ENDLESS,
            Extent::Triangle => 0..y + 1,
        }
    }

    pub fn index(self, cell: Cell) -> Option<u64> {
        let on_board = self.columns(cell.y).contains(&cell.x);
        on_board.then(|| self.layout.walk().index(if self.transposed { cell.transposed() } else { cell }))
    }

    pub fn number(self, cell: Cell) -> Option<u64> {
        self.index(cell).map(|index| self.number_at(index))
    }

    pub fn number_at(self, index: u64) -> u64 {
        index.saturating_add(self.start)
    }

    pub fn cell(self, index: u64) -> Cell {
        let cell = self.layout.walk().cell(index);
        if self.transposed { cell.transposed() } else { cell }
    }

    /// The highest index in the window, or `None` where it is off the board.
    pub fn highest(self, window: Window) -> Option<u64> {
        self.layout.walk().highest(self.as_walked(window)?)
    }

    /// Pieces that hold each cell of the window once, by rising index. Small blocks may overhang it.
    pub fn cover(self, window: Window, mut visit: impl FnMut(Piece)) {
        self.cover_with(window, Grain::Fine, &mut visit);
    }

    /// As [`cover`](Self::cover), in as few pieces as can be. They cannot list their cells.
    pub fn cover_coarsely(self, window: Window, mut visit: impl FnMut(Piece)) {
        self.cover_with(window, Grain::Coarse, &mut visit);
    }

    fn cover_with(self, window: Window, grain: Grain, visit: &mut impl FnMut(Piece)) {
        if let Some(window) = self.as_walked(window) {
            self.layout.walk().cover(window, grain, &mut |piece| visit(self.as_shown(piece)));
        }
    }

    /// Visits the index and cell of each cell in the window that is on the board, by rising index.
    pub fn each_cell_in(self, window: Window, mut visit: impl FnMut(u64, Cell)) {
        self.cover(window, |piece| {
            piece.for_each(|index, cell| {
                if window.contains(cell) {
                    visit(index, cell);
                }
            });
        });
    }

    /// Pieces of at most `longest` cells that hold exactly these indices, rising.
    pub fn follow(self, indices: Range<u64>, longest: u64, mut visit: impl FnMut(Piece)) {
        self.layout.walk().follow(indices, longest, &mut |piece| visit(self.as_shown(piece)));
    }

    /// Visits these indices in order, with their cells.
    pub fn each_cell_of(self, indices: Range<u64>, mut visit: impl FnMut(u64, Cell)) {
        self.follow(indices, LISTED_CELLS, |piece| piece.for_each(&mut visit));
    }

    /// The smallest window that holds the first `count` cells, and at least the very first.
    pub fn bounds(self, count: u64) -> Window {
        let mut bounds = Window::of(cell(0, 0));
        self.follow(0..count, u64::MAX, |piece| bounds = bounds.hull(piece.bounds()));
        bounds
    }

    /// Refuses an index whose number is too large. `subject` completes "the numbers of …".
    pub fn check_index(self, index: u64, subject: &str) -> Result<()> {
        if self.number_at(index) > limits::LAST_NUMBER {
            return Err(Error::limit(format!(
                "the numbers of {subject} pass the limit of 2^63 - 1 = {}; ask for cells with smaller numbers",
                limits::LAST_NUMBER
            )));
        }
        Ok(())
    }

    /// The window in the walk's own coordinates, less what lies outside its quadrant.
    fn as_walked(self, window: Window) -> Option<Window> {
        let mut window = if self.transposed { window.transposed() } else { window };
        if !self.is_centred() {
            (window.left, window.top) = (window.left.max(0), window.top.max(0));
        }
        (!window.is_empty()).then_some(window)
    }

    fn as_shown(self, piece: Piece) -> Piece {
        if self.transposed { piece.transposed() } else { piece }
    }
}
