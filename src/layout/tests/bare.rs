//! A layout that states only what it must, and keeps none of the other promises: it has holes, it jumps, and the
//! highest number of a window may lie anywhere in it.

use crate::grid::{Cell, Lattice, cell};
use crate::layout::walk::{Walk, saturate};

/// Every other antidiagonal, each in two passes over every other cell.
pub struct Scattered(pub Lattice);

impl Walk for Scattered {
    fn lattice(&self) -> Lattice {
        self.0
    }

    fn cell(&self, index: u64) -> Cell {
        let k = index.isqrt();
        let y = 2 * (index - k * k) % (2 * k + 1);
        cell((2 * k - y) as i64, y as i64)
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<u64> {
        let (x, y) = (u128::try_from(x).ok()?, u128::try_from(y).ok()?);
        let k = (x + y) / 2;
        (x % 2 == y % 2).then(|| saturate(k * k + y * (k + 1) % (2 * k + 1)))
    }
}
