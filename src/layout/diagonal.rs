//! Walks whose shells are single lines of growing length.

use super::outline::Outline;
use super::shells::{Leg, Shells};
use super::walk::Framing;
use crate::grid::{Lattice, Lines, cell};

pub fn triangular(k: u128) -> u128 {
    k * (k + 1) / 2
}

pub fn triangular_root(index: u128) -> u128 {
    ((8 * index + 1).isqrt() - 1) / 2
}

pub struct Antidiagonals {
    /// Whether the even ones are walked upwards.
    pub maze: bool,
}

impl Shells for Antidiagonals {
    const OUTLINE: Outline = Outline::QUADRANT;
    const FRAMING: Framing = Framing::Corner;
    const SIDES: &'static [Lines] = &[Lines::ANTIDIAGONALS];

    fn cells_before(shell: u128) -> u128 {
        triangular(shell)
    }

    fn shell_of(index: u128) -> u128 {
        triangular_root(index)
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        let down = Leg { from: cell(k, 0), step: cell(-1, 1), len: k + 1 };
        [if self.maze && k % 2 == 0 { down.transposed() } else { down }]
    }
}

pub struct TriangleRows;

impl Shells for TriangleRows {
    const OUTLINE: Outline = Outline::wedge(cell(1, 0), cell(-1, 1));
    const FRAMING: Framing = Framing::Corner;
    const SIDES: &'static [Lines] = &[Lines::ROWS];

    fn cells_before(shell: u128) -> u128 {
        triangular(shell)
    }

    fn shell_of(index: u128) -> u128 {
        triangular_root(index)
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [Leg { from: cell(0, k), step: cell(1, 0), len: k + 1 }]
    }
}

pub struct PascalRows;

impl Shells for PascalRows {
    const LATTICE: Lattice = Lattice::Hex;
    const OUTLINE: Outline = Outline::wedge(cell(1, 0), cell(-1, -1));
    const FRAMING: Framing = Framing::Triangle;
    const SIDES: &'static [Lines] = &[Lines::new(0, -1)];

    fn cells_before(shell: u128) -> u128 {
        triangular(shell)
    }

    fn shell_of(index: u128) -> u128 {
        triangular_root(index)
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [Leg { from: cell(0, -k), step: cell(1, 0), len: k + 1 }]
    }
}

pub struct KlauberRows;

impl Shells for KlauberRows {
    const OUTLINE: Outline = Outline::wedge(cell(1, 1), cell(-1, 1));
    const FRAMING: Framing = Framing::Pyramid;
    const SIDES: &'static [Lines] = &[Lines::ROWS];

    fn cells_before(shell: u128) -> u128 {
        shell * shell
    }

    fn shell_of(index: u128) -> u128 {
        index.isqrt()
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [Leg { from: cell(-k, k), step: cell(1, 0), len: 2 * k + 1 }]
    }
}
