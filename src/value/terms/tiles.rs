//! Lists of values moved about as the cells of a tile.

use std::ops::Range;

use super::{BLANK, FIRST_PLAIN, Integer, LONG_TERM_OVERHEAD, MINE, OFF_BOARD, Terms, Value};
use crate::error::{Error, Result};
use crate::simd::vectorised;

impl Terms {
    pub fn off_board(len: usize) -> Self {
        Self { slots: vec![OFF_BOARD; len], ..Self::default() }
    }

    pub fn try_off_board(len: usize) -> Result<Self> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(len).map_err(|_| Error::out_of_memory("the values"))?;
        slots.resize(len, OFF_BOARD);
        Ok(Self { slots, ..Self::default() })
    }

    /// Of numbers below 2⁶³.
    pub fn of_naturals(numbers: impl IntoIterator<Item = u64>) -> Self {
        Self { slots: numbers.into_iter().map(|number| number as i64).collect(), ..Self::default() }
    }

    pub fn of_values<'a>(values: impl IntoIterator<Item = Value<'a>>) -> Self {
        let mut terms = Self::default();
        terms.slots = values.into_iter().map(|value| terms.slot_for(value)).collect();
        terms
    }

    /// Of marks that stand for a cell off the board, for one with no value, or for a number that [`map_plain`] gave.
    ///
    /// [`map_plain`]: Self::map_plain
    pub fn of_plain(
        marks: impl Iterator<Item = u32>,
        off_board: u32,
        unknown: u32,
        number: impl Fn(u32) -> i64,
    ) -> Self {
        let slot = |mark| match mark {
            _ if mark == off_board => OFF_BOARD,
            _ if mark == unknown => BLANK,
            _ => number(mark),
        };
        Self { slots: marks.map(slot).collect(), ..Self::default() }
    }

    /// Whether a word takes no more than its slot.
    pub fn is_plain(number: i64) -> bool {
        number >= FIRST_PLAIN
    }

    /// The least and greatest number, or 0 for both. `None` unless the list is plain: without a mine, and without a
    /// term that takes more than its slot.
    pub fn plain_extremes(&self) -> Option<(i64, i64)> {
        if let Some(extremes) = self.close_extremes() {
            return Some(extremes);
        }
        let (least, greatest, is_plain) = vectorised!(_ => {
            let (mut least, mut greatest, mut odd) = (i64::MAX, i64::MIN, 0);
            for &slot in &self.slots {
                least = least.min(if slot >= FIRST_PLAIN { slot } else { i64::MAX });
                greatest = greatest.max(slot);
                odd |= i64::from((slot < OFF_BOARD) | (slot == MINE));
            }
            (least, greatest, odd == 0)
        });
        is_plain.then_some(if greatest < FIRST_PLAIN { (0, 0) } else { (least, greatest) })
    }

    /// The same where all are numbers of 32 bits, of which processors have the least and greatest in one step.
    fn close_extremes(&self) -> Option<(i64, i64)> {
        let (mut least, mut greatest) = (i32::MAX, i32::MIN);
        for batch in self.slots.chunks(1 << 10) {
            let (low, high, beyond) = vectorised!(_ => {
                batch.iter().fold((least, greatest, 0), |(low, high, beyond), &slot| {
                    (low.min(slot as i32), high.max(slot as i32), beyond | slot.wrapping_add(1 << 31))
                })
            });
            (least, greatest) = (beyond >> 32 == 0).then_some((low, high))?;
        }
        (least <= greatest).then_some((least.into(), greatest.into()))
    }

    /// A mark for each value of a plain list.
    #[inline(always)]
    pub fn map_plain(&self, off_board: u32, unknown: u32, number: impl Fn(i64) -> u32) -> impl Iterator<Item = u32> {
        self.slots.iter().map(move |&slot| {
            let other = if slot == BLANK { unknown } else { off_board };
            std::hint::select_unpredictable(slot >= FIRST_PLAIN, number(slot), other)
        })
    }

    /// Refuses lists whose long terms pass their limit together.
    pub fn check_together<'a>(lists: impl Iterator<Item = &'a Self>) -> Result<()> {
        Self { long_bytes: lists.map(|list| list.long_bytes).sum(), ..Self::default() }.check_long_bytes()
    }

    /// For a number below 2⁶³.
    #[inline]
    pub fn set_natural(&mut self, place: usize, number: u64) {
        self.slots[place] = number as i64;
    }

    pub fn take_off_board(&mut self, places: Range<usize>) {
        self.slots[places].fill(OFF_BOARD);
    }

    pub fn count_mines_as(&mut self, term: i32) {
        self.slots.iter_mut().filter(|slot| **slot == MINE).for_each(|slot| *slot = term.into());
    }

    /// The values at these places. There is none past the end.
    pub fn gathered(&self, places: impl IntoIterator<Item = usize>) -> Self {
        let places = places.into_iter();
        if self.long.is_empty() && self.lowest.is_empty() {
            let mut slots = Vec::with_capacity(places.size_hint().0);
            places.for_each(|place| slots.push(self.slots.get(place).copied().unwrap_or(BLANK)));
            return Self { slots, ..Self::default() };
        }
        Self::of_values(places.map(|place| self.value(place)))
    }

    /// The values that these codes stand for.
    pub fn decoded(&self, codes: &[u8]) -> Self {
        self.gathered(codes.iter().map(|&code| code.into()))
    }

    /// Each value at its place in a list of this length, whose other places are off the board.
    pub fn scattered(self, places: &[u32], len: usize) -> Self {
        let mut slots = vec![OFF_BOARD; len];
        self.slots.iter().zip(places).for_each(|(&slot, &place)| slots[place as usize] = slot);
        Self { slots, ..self }
    }

    /// Puts the values of another list at these places.
    pub fn adopt(&mut self, other: Self, places: impl IntoIterator<Item = usize>) -> Result<()> {
        let mut slots = other.slots.iter();
        places.into_iter().for_each(|place| {
            self.slots[place] = match slots.next() {
                Some(&slot) if slot < OFF_BOARD => self.slot_for(other.resolve(slot)),
                slot => slot.copied().unwrap_or(BLANK),
            };
        });
        self.check_long_bytes()
    }

    /// Each number replaced by its remainder.
    pub fn reduced(mut self, modulus: Option<u64>) -> Self {
        let Some(modulus) = modulus else { return self };
        let mut slots = std::mem::take(&mut self.slots);
        for slot in &mut slots {
            if let Value::Number(number) = self.resolve(*slot) {
                *slot = number.residue(modulus) as i64;
            }
        }
        Self { slots, ..Self::default() }
    }

    fn slot_for(&mut self, value: Value) -> i64 {
        match value {
            Value::OffBoard => OFF_BOARD,
            Value::Unknown => BLANK,
            Value::Mine => MINE,
            Value::Number(Integer::Small(number)) if number > MINE => number,
            Value::Number(Integer::Small(number)) => {
                self.lowest.push(number);
                i64::MIN + 2 * self.lowest.len() as i64 - 1
            }
            Value::Number(Integer::Long(decimal)) => {
                self.long_bytes += decimal.digits().len() + LONG_TERM_OVERHEAD;
                self.long.push(decimal.clone());
                i64::MIN + 2 * (self.long.len() as i64 - 1)
            }
        }
    }
}
