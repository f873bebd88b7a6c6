//! Spirals around the origin. Ring 0 is one cell, and all its other legs are empty.

use super::diagonal::{triangular, triangular_root};
use super::outline::Outline;
use super::shells::{Leg, Shells};
use super::walk::Framing;
use crate::grid::{HEX_STEPS, Lattice, Lines, cell};

pub struct SquareSpiral;

impl Shells for SquareSpiral {
    const OUTLINE: Outline = Outline::PLANE;
    const FRAMING: Framing = Framing::Centred;
    const SIDES: &'static [Lines] = &[Lines::new(1, 0), Lines::new(0, -1), Lines::new(-1, 0), Lines::new(0, 1)];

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
    const OUTLINE: Outline = Outline::PLANE;
    const FRAMING: Framing = Framing::Rings;
    const SIDES: &'static [Lines] = &[
        Lines::new(1, 1),
        Lines::new(0, 1),
        Lines::new(-1, 0),
        Lines::new(-1, -1),
        Lines::new(0, -1),
        Lines::new(1, 0),
    ];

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

pub struct DiamondSpiral;

impl Shells for DiamondSpiral {
    const OUTLINE: Outline = Outline::PLANE;
    const FRAMING: Framing = Framing::Centred;
    const SIDES: &'static [Lines] = &[Lines::new(1, 1), Lines::new(1, -1), Lines::new(-1, -1), Lines::new(-1, 1)];

    fn cells_before(ring: u128) -> u128 {
        if ring == 0 { 0 } else { 4 * triangular(ring - 1) + 1 }
    }

    fn shell_of(index: u128) -> u128 {
        if index == 0 { 0 } else { triangular_root((index - 1) / 4) + 1 }
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [
            Leg { from: cell(1, k - 1), step: cell(1, -1), len: k },
            Leg { from: cell(k - 1, -1), step: cell(-1, -1), len: k },
            Leg { from: cell(-1, 1 - k), step: cell(-1, 1), len: k },
            Leg { from: cell((1 - k).min(0), k.min(1)), step: cell(1, 1), len: k.max(1) },
        ]
    }
}

pub struct PyramidSpiral;

impl Shells for PyramidSpiral {
    const OUTLINE: Outline = Outline::PLANE;
    const FRAMING: Framing = Framing::Centred;
    const SIDES: &'static [Lines] = &[Lines::new(1, -1), Lines::new(-1, -1), Lines::new(0, 1)];
    const LEG_END: u64 = 3;

    fn cells_before(ring: u128) -> u128 {
        SquareSpiral::cells_before(ring)
    }

    fn shell_of(index: u128) -> u128 {
        SquareSpiral::shell_of(index)
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [
            Leg { from: cell(2 * k - 1, k - 1), step: cell(-1, -1), len: 2 * k },
            Leg { from: cell(-1, 1 - k), step: cell(-1, 1), len: (2 * k - 1).max(0) },
            Leg { from: cell(-2 * k, k), step: cell(1, 0), len: 4 * k + 1 },
        ]
    }
}

pub struct TriangleSpiral;

impl Shells for TriangleSpiral {
    const LATTICE: Lattice = Lattice::Hex;
    const OUTLINE: Outline = Outline::PLANE;
    const FRAMING: Framing = Framing::Rings;
    const SIDES: &'static [Lines] = &[Lines::new(1, 1), Lines::new(-1, 0), Lines::new(0, -1)];

    fn cells_before(ring: u128) -> u128 {
        if ring == 0 { 0 } else { 9 * triangular(ring - 1) + 1 }
    }

    fn shell_of(index: u128) -> u128 {
        if index == 0 { 0 } else { triangular_root((index - 1) / 9) + 1 }
    }

    fn legs(&self, k: i64) -> impl IntoIterator<Item = Leg> {
        [
            Leg { from: cell(2 * k - 1, 1 - k), step: HEX_STEPS[2], len: (3 * k - 1).max(0) },
            Leg { from: cell(-k, 2 * k), step: HEX_STEPS[4], len: 3 * k },
            Leg { from: cell(-k, -k), step: HEX_STEPS[0], len: 3 * k + 1 },
        ]
    }
}
