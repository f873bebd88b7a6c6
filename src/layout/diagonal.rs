//! Walks whose shell k is one line of k + 1 cells.

use super::Extent;
use super::shells::{Leg, Shells};
use crate::grid::{Lines, cell};

fn triangular(k: u128) -> u128 {
    k * (k + 1) / 2
}

fn triangular_root(index: u128) -> u128 {
    ((8 * index + 1).isqrt() - 1) / 2
}

pub struct Antidiagonals {
    /// Whether the even ones are walked upwards.
    pub maze: bool,
}

impl Shells for Antidiagonals {
    const EXTENT: Extent = Extent::Quadrant;
    const BOUNDED_BY: &'static [Lines] = &[Lines::ANTIDIAGONALS];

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
    const EXTENT: Extent = Extent::Triangle;
    const BOUNDED_BY: &'static [Lines] = &[Lines::ROWS];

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
