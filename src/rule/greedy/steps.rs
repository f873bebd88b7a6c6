//! The values in the cells that are one of a few steps away.

use super::Taken;
use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::memory;

pub struct Stepping {
    /// Each step, as a distance in `grid`.
    offsets: Vec<isize>,
    /// The walk's bounds, with room to step out of them. A step off the left lands in the room of the row above.
    padded: Window,
    /// Each cell's value plus one, or 0 before its turn.
    grid: Vec<u8>,
}

impl Stepping {
    pub fn new(mut steps: Vec<Cell>, bounds: Window) -> Result<Self> {
        // Steps that always leave the bounds need no room.
        steps.retain(|step| step.x.abs() < bounds.width() as i64 && step.y.abs() < bounds.height() as i64);
        let (across, down) = steps.iter().fold((0, 0), |(x, y), step| (step.x.abs().max(x), step.y.abs().max(y)));
        let padded =
            Window { top: bounds.top - down - 1, right: bounds.right + across, bottom: bounds.bottom + down, ..bounds };
        let offsets = steps.iter().map(|step| (step.y * padded.width() as i64 + step.x) as isize).collect();
        Ok(Self { offsets, padded, grid: memory::zeroed(padded.area(), "the greedy rule")? })
    }
}

impl Taken for Stepping {
    #[inline]
    fn take(&mut self, cell: Cell) -> u32 {
        let slot = self.padded.slot(cell);
        let held = self.offsets.iter().fold(1u32, |held, &to| held | 1 << self.grid[slot.wrapping_add_signed(to)]);
        self.grid[slot] = held.trailing_ones() as u8;
        held.trailing_ones() - 1
    }
}
