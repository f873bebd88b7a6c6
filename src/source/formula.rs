//! A formula on a board: as the value of each cell, or as a condition on it.

use std::ops::Range;

use super::arithmetic::by_rows;
use super::held::Held;
use super::{BATCH, Consume, Source, Tile, in_parallel};
use crate::error::{Error, Result};
use crate::formula::{Cells, Formula, Role};
use crate::grid::Window;
use crate::layout::{Numbering, Order, Region};
use crate::observer::{self, Observer};
use crate::rule::MineTest;
use crate::value::{Terms, Value};
use crate::{limits, parallel};

/// A figure asks for each value twice, to find the range and to draw. Up to this many cells they are kept instead.
const HELD_CELLS: usize = 1 << 23;

struct Placed {
    numbering: Numbering,
    formula: Formula,
    modulus: Option<u64>,
}

impl Placed {
    fn new(numbering: Numbering, text: &str, role: Role, steps: Option<u64>) -> Result<Self> {
        let formula = Formula::new(text, role, steps)?;
        if formula.uses_place() && numbering.layout.spiral().is_some() {
            return Err(Error::usage(format!(
                "the points of {} lie on no grid, so a formula there has no x and y; write it in n",
                numbering.layout
            )));
        }
        Ok(Self { numbering, formula, modulus: None })
    }

    /// The formula at rising runs of indices. `values` are theirs, where the formula looks at them.
    fn at(&self, indices: &[Range<u64>], values: &Terms, observer: &dyn Observer) -> Result<Terms> {
        let Self { numbering, formula, modulus } = self;
        let runs: Vec<_> =
            indices.iter().map(|run| numbering.number_at(run.start)..numbering.number_at(run.end)).collect();
        let places = |numbers: Range<u64>, places: &mut _| {
            numbering.list_places(numbers.start - numbering.start..numbers.end - numbering.start, places);
        };
        formula.evaluate(&Cells { runs: &runs, places: &places, values, modulus: *modulus }, observer)
    }
}

pub struct Computed {
    placed: Placed,
    held: Option<Held>,
}

impl Computed {
    /// `modulus` is what the caller will reduce the values by.
    pub fn new(numbering: Numbering, text: &str, steps: Option<u64>, modulus: Option<u64>) -> Result<Self> {
        Ok(Self { placed: Placed { modulus, ..Placed::new(numbering, text, Role::Value, steps)? }, held: None })
    }

    fn at(&self, indices: &[Range<u64>], observer: &dyn Observer) -> Result<Terms> {
        self.placed.at(indices, &Terms::default(), observer)
    }

    /// A tile in the order of n, which takes any formula and names the first cell with a fault.
    pub(super) fn by_walk(&self, region: Region, tile: Window, observer: &dyn Observer) -> Result<Tile> {
        let order = region.order(tile);
        Ok(Tile::scattered(self.at(&order.runs, observer)?, &order.slots, tile.area()))
    }
}

impl Source for Computed {
    fn stretch(&self, indices: Range<u64>, observer: &dyn Observer, consume: Consume) -> Result<()> {
        let batch = |indices| self.at(&[indices], observer);
        if self.placed.formula.is_recurrence() {
            return parallel::cut(indices, BATCH).try_for_each(|indices| consume(batch(indices)?));
        }
        in_parallel(indices, batch, consume)
    }

    fn tile(&self, region: Region, tile: Window, observer: &dyn Observer) -> Result<Tile> {
        if let Some(held) = &self.held {
            return held.tile(tile);
        }
        observer::go_on(observer)?;
        let by_rows = by_rows(&self.placed.formula, region, tile);
        by_rows.map_or_else(|| self.by_walk(region, tile, observer), |narrow| Ok(Tile::Narrow(narrow)))
    }

    fn prepare(&mut self, region: Region, observer: &dyn Observer) -> Result<()> {
        let (area, values_of) = (region.window.area(), |order: &Order| self.at(&order.runs, observer));
        self.held = match self.placed.formula.is_recurrence() {
            true if area <= limits::TERMS => Some(Held::in_order(region, observer, values_of)?),
            false if area <= HELD_CELLS => {
                Some(Held::by_tiles(region, observer, |tile| self.tile(region, tile, observer))?)
            }
            _ => None,
        };
        Ok(())
    }
}

pub struct Condition(Placed);

impl Condition {
    pub fn new(numbering: Numbering, text: &str, role: Role, steps: Option<u64>) -> Result<Self> {
        Placed::new(numbering, text, role, steps).map(Self)
    }

    pub fn uses_value(&self) -> bool {
        self.0.formula.uses_value()
    }

    /// 1 for each index at which it holds, and else 0.
    pub fn holds(&self, indices: &[Range<u64>], values: &Terms, observer: &dyn Observer) -> Result<Vec<u8>> {
        let truth = |value| u8::from(matches!(value, Value::Number(_)) && value != Value::small(0));
        Ok(self.0.at(indices, values, observer)?.values().map(truth).collect())
    }
}

impl MineTest for Condition {
    fn mines(&self, indices: &[Range<u64>], observer: &dyn Observer) -> Result<Vec<u8>> {
        self.holds(indices, &Terms::default(), observer)
    }
}
