//! The greedy rules as a source. They walk once, when a region is prepared.

use std::ops::Range;

use super::{Consume, Source, Tile, in_parallel};
use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::layout::{Layout, Numbering, Region};
use crate::observer::Observer;
use crate::rule::{Greedy, Rivals};
use crate::value::Terms;
use crate::{memory, parallel};

/// The least integer from `least` that no earlier rival holds.
pub struct Least {
    numbering: Numbering,
    rivals: Rivals,
    least: u32,
    /// The values of the prepared window, row by row.
    table: Vec<u32>,
}

impl Least {
    pub fn new(numbering: Numbering, rivals: Rivals, least: u32) -> Self {
        Self { numbering, rivals, least, table: Vec::new() }
    }

    /// Each new cell of the hexagonal spiral touches two earlier ones that touch each other. So the three values
    /// that `greedy-touch` starts with force the one pattern (q − r) mod 3, and no walk is needed.
    fn three_colouring(&self) -> Option<impl Fn(Cell) -> u64 + Sync> {
        let colour = |cell: Cell| {
            let Cell { x: q, y: r } = if self.numbering.transposed { cell.transposed() } else { cell };
            (q - r).rem_euclid(3) as u64 + u64::from(self.least)
        };
        (self.rivals == Rivals::Touching && self.numbering.layout == Layout::Hex).then_some(colour)
    }

    fn walker(&self, cells: u64) -> Result<Greedy> {
        Greedy::new(self.numbering, self.rivals, self.least, cells)
    }
}

impl Source for Least {
    fn stretch(&self, indices: Range<u64>, observer: &dyn Observer, consume: Consume) -> Result<()> {
        if let Some(colour) = self.three_colouring() {
            let batch = |indices: Range<u64>| Ok(Terms::of_naturals(indices.map(|at| colour(self.numbering.cell(at)))));
            return in_parallel(indices, batch, consume);
        }
        let mut greedy = self.walker(indices.end)?;
        greedy.skip_to(indices.start, observer)?;
        parallel::cut(indices, Greedy::STRIDE).try_for_each(|batch| {
            let mut values = Vec::new();
            greedy.advance(batch.end, |_, _, value| values.push(value.into()));
            consume(Terms::of_naturals(values))
        })
    }

    fn tile(&self, Region { window, .. }: Region, tile: Window, _: &dyn Observer) -> Result<Tile> {
        let held = |cell| if window.contains(cell) { self.table[window.slot(cell)].into() } else { 0 };
        Ok(Tile::Terms(match self.three_colouring() {
            Some(colour) => Terms::of_naturals(tile.cells().map(colour)),
            None => Terms::of_naturals(tile.cells().map(held)),
        }))
    }

    fn check(&self, region: Region) -> Result<()> {
        let highest = region.highest(0).unwrap_or(0);
        self.numbering.check_index(highest, "these cells")?;
        if self.three_colouring().is_some() {
            return Ok(());
        }
        Greedy::check(highest + 1)?;
        Greedy::check(region.window.area() as u64 * 3 / 4)
    }

    fn prepare(&mut self, region: Region, observer: &dyn Observer) -> Result<()> {
        if self.three_colouring().is_some() {
            return Ok(());
        }
        let (window, cells) = (region.window, region.highest(0).unwrap_or(0) + 1);
        self.table = memory::zeroed(window.area(), "the greedy rule")?;
        self.walker(cells)?.run(cells, observer, |_, cell, value| {
            if window.contains(cell) {
                self.table[window.slot(cell)] = value;
            }
        })
    }
}
