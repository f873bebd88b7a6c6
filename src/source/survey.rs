//! One pass over a field, to learn which values it holds before any is given a colour or a column.

use super::{Field, Tile};
use crate::error::Result;
use crate::grid::Window;
use crate::observer::{Observer, Stage};
use crate::parallel;
use crate::rule::Code;
use crate::value::{Integer, Owned, Value};

/// Up to this many different values are listed.
const LISTED: usize = 20;

pub struct Survey {
    extremes: Option<(Owned, Owned)>,
    /// Rising, and cut off one past `LISTED`.
    distinct: Vec<Owned>,
    /// How many cells of each kind there are.
    pub numbers: u64,
    pub mines: u64,
    pub unknown: u64,
    /// The length of all the values beyond 64 bits together.
    pub long_digits: usize,
}

impl Survey {
    pub const EMPTY: Self =
        Self { extremes: None, distinct: Vec::new(), numbers: 0, mines: 0, unknown: 0, long_digits: 0 };

    pub fn of(field: &Field, observer: &dyn Observer) -> Result<Self> {
        let window = field.region().window;
        let stage = Stage::new(observer, "surveying", window.area() as u64);
        let survey_tile = |tile: Window| -> Result<Self> {
            let mut survey = Self::EMPTY;
            match field.tile(tile, observer)? {
                Tile::Codes(codes) => {
                    let tallies = field.meanings().values().zip(Code::tally(&codes));
                    tallies.filter(|&(_, count)| count > 0).for_each(|(value, count)| survey.add(value, count));
                }
                Tile::Terms(terms) => terms.values().for_each(|value| survey.add(value, 1)),
            }
            stage.advance(tile.area() as u64);
            Ok(survey)
        };
        let mut whole = Self::EMPTY;
        // In order, so that a fault names the same cell with any number of threads.
        parallel::stream(window.tiles(), 0, survey_tile, |part| part.map(|part| whole.merge(&part)))?;
        Ok(whole)
    }

    /// The least and greatest value.
    pub fn extremes(&self) -> Option<(Integer<'_>, Integer<'_>)> {
        self.extremes.as_ref().map(|(low, high)| (low.get(), high.get()))
    }

    /// Every value present, rising, where there are no more than `most`, which is at most 20.
    pub fn few(&self, most: usize) -> Option<Vec<Integer<'_>>> {
        (self.distinct.len() <= most.min(LISTED)).then(|| self.distinct.iter().map(Owned::get).collect())
    }

    /// The characters in the longest value.
    pub fn longest(&self) -> usize {
        self.extremes().map_or(1, |(low, high)| low.printed_len().max(high.printed_len()))
    }

    #[inline(always)]
    fn add(&mut self, value: Value, count: u64) {
        match value {
            Value::OffBoard => {}
            Value::Unknown => self.unknown += count,
            Value::Mine => self.mines += count,
            Value::Number(number) => {
                if let Integer::Long(decimal) = number {
                    self.long_digits += decimal.digits().len();
                }
                self.numbers += count;
                self.stretch(number);
                self.list(number);
            }
        }
    }

    #[inline(always)]
    fn stretch(&mut self, number: Integer) {
        let (low, high) = self.extremes.get_or_insert_with(|| (number.into(), number.into()));
        if number < low.get() {
            *low = number.into();
        } else if number > high.get() {
            *high = number.into();
        }
    }

    #[inline(always)]
    fn list(&mut self, number: Integer) {
        if self.distinct.len() <= LISTED
            && let Err(place) = self.distinct.binary_search_by(|listed| listed.get().cmp(&number))
        {
            self.distinct.insert(place, number.into());
        }
    }

    fn merge(&mut self, other: &Self) {
        other.extremes().into_iter().flat_map(<[_; 2]>::from).for_each(|number| self.stretch(number));
        other.distinct.iter().for_each(|number| self.list(number.get()));
        self.numbers += other.numbers;
        self.mines += other.mines;
        self.unknown += other.unknown;
        self.long_digits += other.long_digits;
    }
}
