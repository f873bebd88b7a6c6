//! Cells, windows, and the two lattices as data.

mod window;

pub use window::Window;

use std::ops::{Add, Mul, Sub};

/// A cell, or a step between cells. On squares y grows downwards; on hexagons (x, y) are the axial (q, r).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

pub const fn cell(x: i64, y: i64) -> Cell {
    Cell { x, y }
}

impl Cell {
    pub fn transposed(self) -> Self {
        cell(self.y, self.x)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        cell(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        cell(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        cell(self.x * times, self.y * times)
    }
}

/// A family of parallel lines, told apart by a·x + b·y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines(i64, i64);

impl Lines {
    pub const COLUMNS: Self = Self(1, 0);
    pub const ROWS: Self = Self(0, 1);
    pub const ANTIDIAGONALS: Self = Self(1, 1);
    pub const DIAGONALS: Self = Self(1, -1);

    pub const fn new(a: i64, b: i64) -> Self {
        Self(a, b)
    }

    pub fn transposed(self) -> Self {
        Self(self.1, self.0)
    }

    pub fn through(self, cell: Cell) -> i64 {
        self.0 * cell.x + self.1 * cell.y
    }

    /// The first and last line that meet the window.
    pub fn across(self, window: Window) -> (i64, i64) {
        let lines = window.corners().map(|corner| self.through(corner));
        lines.into_iter().fold((i64::MAX, i64::MIN), |(low, high), line| (low.min(line), high.max(line)))
    }
}

/// East, north-east, north-west, west, south-west and south-east.
pub const HEX_STEPS: [Cell; 6] = [cell(1, 0), cell(0, 1), cell(-1, 1), cell(-1, 0), cell(0, -1), cell(1, -1)];

const SQUARE_STEPS: [Cell; 8] =
    [cell(-1, -1), cell(0, -1), cell(1, -1), cell(-1, 0), cell(1, 0), cell(-1, 1), cell(0, 1), cell(1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    Hex,
}

impl Lattice {
    /// The steps to the touching cells.
    pub const fn neighbours(self) -> &'static [Cell] {
        match self {
            Self::Square => &SQUARE_STEPS,
            Self::Hex => &HEX_STEPS,
        }
    }

    /// The x and y that users know a cell by. On hexagons x = q and y = −r.
    pub fn to_xy(self, at: Cell) -> Cell {
        if self == Self::Hex { cell(at.x, at.y.saturating_neg()) } else { at }
    }

    /// The cell at a user's x and y.
    #[expect(clippy::wrong_self_convention, reason = "it undoes `to_xy`")]
    pub fn from_xy(self, at: Cell) -> Cell {
        self.to_xy(at)
    }

    pub const fn lines(self) -> &'static [Lines] {
        match self {
            Self::Square => &[Lines::COLUMNS, Lines::ROWS, Lines::ANTIDIAGONALS, Lines::DIAGONALS],
            Self::Hex => &[Lines::COLUMNS, Lines::ROWS, Lines::ANTIDIAGONALS],
        }
    }
}
