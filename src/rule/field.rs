//! A rule prepared on a region: immutable, and able to fill any tile from any thread.

use super::mines::{self, MineList, MineSet, Mines};
use super::{Code, Counting, Greedy, Recipe};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::Region;
use crate::memory;
use crate::observer::Observer;
use crate::value::{Terms, Value};

/// Where the values come from.
pub enum Source {
    Rule(Recipe),
    OwnMines(Counting, MineList),
    Terms(Terms),
}

pub struct Field {
    region: Region,
    modulus: Option<u64>,
    prepared: Prepared,
}

enum Prepared {
    Counts(Counting, Mines),
    /// The values of the region's window, row by row.
    Table(Vec<u32>),
    Numbers,
    Terms(Terms),
}

impl Recipe {
    /// Refuses a region that passes a limit, and returns the highest index that its values depend on.
    pub fn check_region(self, region: Region) -> Result<u64> {
        // A window off the board needs nothing, not even the cells beside it.
        let highest = region.highest(0).and(region.highest(self.margin())).unwrap_or(0);
        region
            .board
            .check_index(highest, if self.margin() > 0 { "these cells or their neighbours" } else { "these cells" })?;
        if let Self::Greedy { .. } = self {
            Greedy::check(highest + 1)?;
            Greedy::check(region.window.area() as u64 * 3 / 4)?;
        }
        Ok(highest)
    }
}

impl Field {
    pub fn prepare(region: Region, source: Source, modulus: Option<u64>, observer: &dyn Observer) -> Result<Self> {
        let (board, window) = (region.board, region.window);
        let recipe = match source {
            Source::Rule(recipe) => recipe,
            Source::OwnMines(counting, _) => Recipe::Count(counting),
            Source::Terms(_) => Recipe::Number,
        };
        let highest = recipe.check_region(region)?;
        let prepared = match source {
            Source::Terms(terms) => Prepared::Terms(terms),
            Source::OwnMines(counting, list) => {
                Prepared::Counts(counting, Mines { board, set: MineSet::Listed(list), highest })
            }
            Source::Rule(Recipe::Number) => Prepared::Numbers,
            Source::Rule(Recipe::Count(counting)) => {
                let primes = mines::plan(board, window.grown(recipe.margin()), highest).sieve(observer)?;
                Prepared::Counts(counting, Mines { board, set: MineSet::Primes(primes), highest })
            }
            Source::Rule(Recipe::Greedy { rivals, least }) => {
                let mut table = memory::zeroed(window.area(), "the greedy rule")?;
                Greedy::new(board, rivals, least, highest + 1)?.run(highest + 1, observer, |_, cell, value| {
                    if window.contains(cell) {
                        table[window.slot(cell)] = value;
                    }
                });
                Prepared::Table(table)
            }
        };
        Ok(Self { region, modulus, prepared })
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn counting(&self) -> Option<Counting> {
        match self.prepared {
            Prepared::Counts(counting, _) => Some(counting),
            _ => None,
        }
    }

    pub fn counts_primes(&self) -> bool {
        matches!(self.prepared, Prepared::Counts(_, Mines { set: MineSet::Primes(_), .. }))
    }

    pub fn shows_mines(&self) -> bool {
        self.counting().is_some_and(Counting::shows_mines)
    }

    /// The values of a tile, row by row. Cells outside the region are off the board.
    pub fn values(&self, tile: Window) -> Vec<Value<'_>> {
        let (Region { board, window }, mut values) = (self.region, Vec::new());
        let inside = tile.intersection(window);
        values.resize(tile.area(), Value::OffBoard);
        match &self.prepared {
            Prepared::Counts(..) => {
                let meanings = self.meanings();
                let codes = self.codes(tile).unwrap_or_default();
                values.iter_mut().zip(codes).for_each(|(value, code)| *value = meanings[usize::from(code)]);
                return values;
            }
            Prepared::Table(table) => {
                inside.cells().for_each(|cell| values[tile.slot(cell)] = Value::small(table[window.slot(cell)].into()));
            }
            Prepared::Numbers => board.each_cell_in(inside, |index, cell| {
                values[tile.slot(cell)] = Value::small(board.number_at(index) as i64);
            }),
            Prepared::Terms(terms) => board.each_cell_in(inside, |index, cell| {
                values[tile.slot(cell)] = terms.get(index as usize).map_or(Value::Unknown, Value::Number);
            }),
        }
        self.region.blank_outside(tile, &mut values, Value::OffBoard);
        if self.modulus.is_some() {
            values.iter_mut().for_each(|value| *value = self.reduce(*value));
        }
        values
    }

    /// The same as [`values`](Self::values) in a byte a cell, where the rule counts mines.
    pub fn codes(&self, tile: Window) -> Option<Vec<u8>> {
        let Prepared::Counts(counting, mines) = &self.prepared else { return None };
        let mut codes = counting.tile(mines, tile);
        self.region.blank_outside(tile, &mut codes, Code::OFF_BOARD);
        Some(codes)
    }

    /// The value of each code.
    pub fn meanings(&self) -> [Value<'static>; Code::COUNT] {
        std::array::from_fn(|code| self.reduce(Code::value(code as u8)))
    }

    fn reduce<'a>(&self, value: Value<'a>) -> Value<'a> {
        match (value, self.modulus) {
            (Value::Number(number), Some(modulus)) => Value::small(number.residue(modulus) as i64),
            _ => value,
        }
    }
}
