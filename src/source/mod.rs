//! Where values come from. A new source is one file here, and one line in `Sequence::source`.

mod arithmetic;
mod counts;
mod field;
mod formula;
mod greedy;
mod grid;
mod held;
mod highlight;
mod listed;
pub(crate) mod narrow;
mod numbers;
mod survey;
#[cfg(test)]
pub(crate) mod tests;
mod tile;

pub(crate) use counts::Counts;
pub(crate) use field::Field;
pub(crate) use formula::{Computed, Condition};
pub(crate) use greedy::Least;
pub(crate) use grid::Laid;
pub(crate) use highlight::{Highlight, Selection};
pub(crate) use listed::Listed;
pub(crate) use narrow::Narrow;
pub(crate) use numbers::Numbers;
pub(crate) use survey::Survey;
pub(crate) use tile::Tile;

use std::ops::Range;

use crate::error::Result;
use crate::grid::Window;
use crate::layout::Region;
use crate::observer::Observer;
use crate::parallel;
use crate::value::Terms;

/// Values along the walk are handed over in batches of at most this many.
const BATCH: u64 = 1 << 18;

pub type Consume<'a> = &'a mut dyn FnMut(Terms) -> Result<()>;

/// A way to give each cell of a board its value: in the order of n, or over any tile of a region.
pub trait Source: Send + Sync {
    /// Hands over the values of these indices in order, a batch at a time. There is at least one.
    fn stretch(&self, indices: Range<u64>, observer: &dyn Observer, consume: Consume) -> Result<()>;

    /// The values of a tile, from any thread. What stands in the cells outside the region does not matter.
    fn tile(&self, region: Region, tile: Window, observer: &dyn Observer) -> Result<Tile>;

    /// Refuses a region that passes a limit, without any work on it.
    fn check(&self, region: Region) -> Result<()> {
        region.numbering.check_index(region.highest(0).unwrap_or(0), "these cells")
    }

    /// The work that all tiles of a checked region share.
    fn prepare(&mut self, _region: Region, _observer: &dyn Observer) -> Result<()> {
        Ok(())
    }

    /// Whether every cell has a number, with no fault. A survey may then stop early.
    fn is_total(&self) -> bool {
        false
    }

    /// Itself, if its values are counts of mines. These have their own colours, and a faster census.
    fn as_counts(&self) -> Option<&Counts> {
        None
    }
}

/// A [`Source::stretch`] for values that need no earlier ones.
fn in_parallel(
    indices: Range<u64>,
    batch: impl Fn(Range<u64>) -> Result<Terms> + Sync,
    consume: Consume,
) -> Result<()> {
    parallel::stream(parallel::cut(indices, BATCH), 8 * BATCH as usize, batch, |terms| consume(terms?))
}
