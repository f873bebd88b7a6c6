//! Spirals around the origin. Ring 0 is the one cell that its first leg holds.

use super::Extent;
use super::shells::{Leg, Shells};
use crate::grid::{HEX_STEPS, Lattice, Lines, cell};

pub struct SquareSpiral;

impl Shells for SquareSpiral {
    const EXTENT: Extent = Extent::Plane;
    const BOUNDED_BY: &'static [Lines] = &[Lines::COLUMNS, Lines::ROWS];

    fn cells_before(ring: u128) -> u128 {
        (2 * ring).saturating_sub(1).pow(2)
    }

    fn shell_of(index: u128) -> u128 {
        index.isqrt().div_ceil(2)
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [
            Leg { from: cell(k, (k - 1).max(0)), step: cell(0, -1), len: (2 * k).max(1) },
            Leg { from: cell(k - 1, -k), step: cell(-1, 0), len: 2 * k },
            Leg { from: cell(-k, 1 - k), step: cell(0, 1), len: 2 * k },
            Leg { from: cell(1 - k, k), step: cell(1, 0), len: 2 * k },
        ]
    }
}

pub struct HexSpiral;

impl Shells for HexSpiral {
    const LATTICE: Lattice = Lattice::Hex;
    const EXTENT: Extent = Extent::Plane;
    const BOUNDED_BY: &'static [Lines] = Lattice::Hex.lines();

    fn cells_before(ring: u128) -> u128 {
        if ring == 0 { 0 } else { 3 * ring * (ring - 1) + 1 }
    }

    fn shell_of(index: u128) -> u128 {
        if index == 0 { 0 } else { ((12 * index - 3).isqrt() + 3) / 6 }
    }

    /// Each leg ends on a corner of the ring.
    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        std::array::from_fn::<_, 6, _>(|side| {
            let (step, len) = (HEX_STEPS[(side + 1) % 6], if side == 0 { k.max(1) } else { k });
            Leg { from: HEX_STEPS[side] * k - step * (len - 1), step, len }
        })
    }
}
