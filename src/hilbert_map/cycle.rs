//! Where a descent through ever smaller quarters begins to repeat.

use super::orientation::Orientation;
use crate::error::{Error, Result};
use crate::limits::HILBERT_CYCLE;

/// The steps until both the digits and the orientation come round, for digits that repeat with `period` after `head`
/// steps. `descend` gives the orientation after the step with the given index.
///
/// A step permutes the four orientations, so this takes at most four periods.
pub fn cycle_steps(head: u64, period: u64, descend: impl Fn(Orientation, u64) -> Orientation) -> Result<u64> {
    let entry = (0..head).fold(Orientation::UPRIGHT, &descend);
    let mut orientation = entry;
    for laps in 1..=HILBERT_CYCLE / period {
        orientation = (head..head + period).fold(orientation, &descend);
        if orientation == entry {
            return Ok(laps * period);
        }
    }
    Err(cycle_too_long())
}

pub fn cycle_too_long() -> Error {
    Error::limit(format!(
        "the digits fall into a cycle longer than the Hilbert map's limit of {HILBERT_CYCLE} steps; \
         use a nearby fraction whose denominator is smaller, or a power of 2"
    ))
}
