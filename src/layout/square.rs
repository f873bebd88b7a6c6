//! Square shells around a corner.

use super::outline::Outline;
use super::shells::{Leg, Shells};
use super::walk::Framing;
use crate::grid::{Lines, cell};

pub struct SquareShells {
    /// Whether the even ones are walked in reverse.
    pub maze: bool,
}

impl Shells for SquareShells {
    const OUTLINE: Outline = Outline::QUADRANT;
    const FRAMING: Framing = Framing::Corner;
    const SIDES: &'static [Lines] = &[Lines::COLUMNS, Lines::ROWS];

    fn cells_before(shell: u128) -> u128 {
        shell * shell
    }

    fn shell_of(index: u128) -> u128 {
        index.isqrt()
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        let right = Leg { from: cell(0, k), step: cell(1, 0), len: k + 1 };
        let up = Leg { from: cell(k, k - 1), step: cell(0, -1), len: k };
        if self.maze && k % 2 == 0 { [right.transposed(), up.transposed()] } else { [right, up] }
    }
}
