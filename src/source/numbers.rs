//! Each cell's own number.

use std::ops::Range;

use super::{Consume, Source, Tile, in_parallel};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::{Board, Region};
use crate::observer::Observer;
use crate::value::Terms;

pub struct Numbers(pub Board);

impl Source for Numbers {
    fn stretch(&self, indices: Range<u64>, _: &dyn Observer, consume: Consume) -> Result<()> {
        in_parallel(indices, |batch| Ok(Terms::of_naturals(batch.map(|index| self.0.number_at(index)))), consume)
    }

    fn tile(&self, region: Region, tile: Window, _: &dyn Observer) -> Result<Tile> {
        let mut terms = Terms::off_board(tile.area());
        self.0.each_cell_in(tile.intersection(region.window), |index, cell| {
            terms.set_natural(tile.slot(cell), self.0.number_at(index));
        });
        Ok(Tile::Terms(terms))
    }
}
