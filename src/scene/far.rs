//! Long cell numbers, written as `N+619`.

use super::Number;

/// No shorter number is written from a base.
const SHORTEST: usize = 8;

/// A round number N near all those shown.
#[derive(Clone, Copy)]
pub struct Far(Option<u64>);

impl Far {
    /// Numbers are written in full.
    pub const NEAR: Self = Self(None);

    pub fn of(lowest: u64, highest: u64) -> Self {
        let digits = |number: u64| number.checked_ilog10().map_or(1, |log| log + 1);
        let units = (digits(highest - lowest)..digits(highest)).map(|places| 10u64.pow(places));
        let bases = units.flat_map(|unit| [highest, lowest].map(|number| number / unit * unit));
        // In halves of a character: a minus sign costs more than a digit, and a base that is short to write saves two.
        let cost = |&base: &u64| {
            let is_long = base.to_string().trim_end_matches('0').len() > 3;
            2 * Self(Some(base)).longest(lowest, highest) + 3 * usize::from(base > lowest) + 4 * usize::from(is_long)
        };
        let far = Self(bases.rev().min_by_key(cost));
        let full = digits(highest) as usize;
        if full >= SHORTEST && far.longest(lowest, highest) < full { far } else { Self::NEAR }
    }

    pub fn write(self, n: u64) -> String {
        match self.0.map(|base| i128::from(n) - i128::from(base)) {
            None => n.to_string(),
            Some(0) => "N".to_owned(),
            Some(offset) => format!("N{offset:+}"),
        }
    }

    /// The most characters in a number between these.
    pub fn longest(self, lowest: u64, highest: u64) -> usize {
        self.write(lowest).len().max(self.write(highest).len())
    }

    pub fn statement(self) -> Option<Number> {
        self.0.map(|base| Number::statement('N', &base.to_string()))
    }
}
