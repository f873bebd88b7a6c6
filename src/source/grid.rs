//! The user's values in rows, drawn as they lie.

use std::ops::Range;
use std::sync::Arc;

use super::{Consume, Source, Tile, in_parallel};
use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::layout::{Numbering, Region};
use crate::observer::Observer;
use crate::value::Terms;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Laid {
    pub numbering: Numbering,
    /// Where the values lie, in the user's x and y.
    pub window: Window,
    pub values: Arc<Terms>,
}

impl Laid {
    fn place(&self, cell: Cell) -> usize {
        let at = self.numbering.lattice().to_xy(cell);
        if self.window.contains(at) { self.window.slot(at) } else { usize::MAX }
    }
}

impl Source for Laid {
    fn stretch(&self, indices: Range<u64>, _: &dyn Observer, consume: Consume) -> Result<()> {
        let batch = |indices| {
            let mut places = Vec::new();
            self.numbering.each_cell_of(indices, |_, cell| places.push(self.place(cell)));
            Ok(self.values.gathered(places))
        };
        in_parallel(indices, batch, consume)
    }

    fn tile(&self, _: Region, tile: Window, _: &dyn Observer) -> Result<Tile> {
        Ok(Tile::Terms(self.values.gathered(tile.cells().map(|cell| self.place(cell)))))
    }
}
