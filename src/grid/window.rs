//! A rectangle of cells or of pixels.

use std::ops::Range;

use super::{Cell, cell};

/// The cells in a tile: one byte for each, and again for its mines, stays in a core's second-level cache.
const TILE_CELLS: usize = 1 << 17;

/// `right` and `bottom` are one past the last cell. An edge that would pass `i64` stops there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Window {
    pub fn new(corner: Cell, width: usize, height: usize) -> Self {
        let (right, bottom) =
            (corner.x.saturating_add_unsigned(width as u64), corner.y.saturating_add_unsigned(height as u64));
        Self { left: corner.x, top: corner.y, right, bottom }
    }

    pub fn sized(width: usize, height: usize) -> Self {
        Self::new(cell(0, 0), width, height)
    }

    pub fn of(cell: Cell) -> Self {
        Self::new(cell, 1, 1)
    }

    pub fn corner(self) -> Cell {
        cell(self.left, self.top)
    }

    pub fn columns(self) -> Range<i64> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }

    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top).max(0) as usize
    }

    pub fn area(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    pub fn corners(self) -> [Cell; 4] {
        let (right, bottom) = (self.right - 1, self.bottom - 1);
        [self.corner(), cell(right, self.top), cell(self.left, bottom), cell(right, bottom)]
    }

    /// Where a cell of the window comes, counting row by row.
    pub fn slot(self, cell: Cell) -> usize {
        ((cell.y - self.top) * (self.right - self.left) + (cell.x - self.left)) as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| cell(x, y)))
    }

    pub fn grown(self, by: i64) -> Self {
        Self {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: self.right.saturating_add(by),
            bottom: self.bottom.saturating_add(by),
        }
    }

    pub fn shifted(self, by: Cell) -> Self {
        Self::new(self.corner() + by, self.width(), self.height())
    }

    pub fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest window that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Cuts the window into tiles of at most this size, row by row.
    pub fn split(self, width: usize, height: usize) -> impl Iterator<Item = Self> + Send {
        self.rows().step_by(height).flat_map(move |top| {
            self.columns().step_by(width).map(move |left| Self::new(cell(left, top), width, height).intersection(self))
        })
    }

    /// The width of a cache-sized tile of this height.
    pub fn tile_width(height: usize) -> usize {
        (TILE_CELLS / height.max(1)).next_multiple_of(64).max(64)
    }

    /// The height of cache-sized tiles that are as square as the window allows: short runs of numbers cost more.
    pub fn tile_height(self) -> usize {
        (TILE_CELLS / self.width().max(1)).max(256).min(self.height().max(1))
    }

    pub fn tiles(self) -> impl Iterator<Item = Self> + Send {
        self.split(Self::tile_width(self.tile_height()), self.tile_height())
    }
}
