//! The user's own terms.

use std::ops::Range;
use std::sync::Arc;

use super::{Consume, Narrow, Source, Tile, in_parallel};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::Region;
use crate::observer::Observer;
use crate::value::Terms;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    pub terms: Arc<Terms>,
    /// The index of the cell that holds the first term.
    pub first: u64,
}

impl Listed {
    /// One past the index of the last term.
    pub fn end(&self) -> u64 {
        self.first + self.terms.len() as u64
    }

    fn place(&self, index: u64) -> usize {
        usize::try_from(index.wrapping_sub(self.first)).unwrap_or(usize::MAX)
    }
}

impl Source for Listed {
    fn stretch(&self, indices: Range<u64>, _: &dyn Observer, consume: Consume) -> Result<()> {
        in_parallel(indices, |batch| Ok(self.terms.gathered(batch.map(|index| self.place(index)))), consume)
    }

    fn tile(&self, region: Region, tile: Window, _: &dyn Observer) -> Result<Tile> {
        // The tiles past a short list cost no walk.
        if !(Region { end: self.end(), ..region }).meets(tile) {
            return Ok(Tile::Narrow(Narrow::unknown(tile.area())));
        }
        let (cells, mut places) = (tile.intersection(region.window), vec![usize::MAX; tile.area()]);
        region.numbering.each_cell_in(cells, |index, cell| places[tile.slot(cell)] = self.place(index));
        Ok(Tile::Terms(self.terms.gathered(places)))
    }
}
