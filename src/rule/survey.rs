//! One pass over a field, to learn which values it holds before any is given a colour or a column.

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{Code, Field};
use crate::grid::Window;
use crate::observer::{Observer, Stage};
use crate::value::{Integer, Value};

/// Up to this many different values are listed.
const FEW: usize = 12;

#[derive(Default)]
pub struct Survey<'a> {
    /// The least and greatest value.
    pub extremes: Option<(Integer<'a>, Integer<'a>)>,
    /// Rising, and cut off one past `FEW`.
    distinct: Vec<Integer<'a>>,
    /// How many cells of each kind there are.
    pub numbers: u64,
    pub mines: u64,
    pub unknown: u64,
    /// The length of all the values beyond 64 bits together.
    pub long_digits: usize,
}

impl<'a> Survey<'a> {
    pub fn of(field: &'a Field, observer: &dyn Observer) -> Self {
        let window = field.region().window;
        let stage = Stage::new(observer, "surveying", window.area() as u64);
        let survey_tile = |tile: Window| {
            let mut survey = Self::default();
            match field.codes(tile) {
                Some(codes) => {
                    let tallies = field.meanings().into_iter().zip(Code::tally(&codes));
                    tallies.filter(|&(_, count)| count > 0).for_each(|(value, count)| survey.add(value, count));
                }
                None => field.values(tile).into_iter().for_each(|value| survey.add(value, 1)),
            }
            stage.advance(tile.area() as u64);
            survey
        };
        window.tiles().par_bridge().map(survey_tile).reduce(Self::default, Self::merge)
    }

    /// Every value present, rising, where there are only a few.
    pub fn few(&self) -> Option<&[Integer<'a>]> {
        (self.distinct.len() <= FEW).then_some(&self.distinct)
    }

    /// The characters in the longest value.
    pub fn longest(&self) -> usize {
        self.extremes.map_or(1, |(low, high)| low.printed_len().max(high.printed_len()))
    }

    #[inline(always)]
    fn add(&mut self, value: Value<'a>, count: u64) {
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
    fn stretch(&mut self, number: Integer<'a>) {
        let (low, high) = self.extremes.get_or_insert((number, number));
        if number < *low {
            *low = number;
        } else if number > *high {
            *high = number;
        }
    }

    #[inline(always)]
    fn list(&mut self, number: Integer<'a>) {
        if self.distinct.len() <= FEW
            && let Err(place) = self.distinct.binary_search(&number)
        {
            self.distinct.insert(place, number);
        }
    }

    fn merge(mut self, other: Self) -> Self {
        other.extremes.into_iter().flat_map(<[_; 2]>::from).for_each(|number| self.stretch(number));
        other.distinct.into_iter().for_each(|number| self.list(number));
        self.numbers += other.numbers;
        self.mines += other.mines;
        self.unknown += other.unknown;
        self.long_digits += other.long_digits;
        self
    }
}
