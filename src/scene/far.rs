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
        let places = digits(highest - lowest);
        let below = |number: u64, places: u32| 10u64.checked_pow(places).map_or(0, |unit| number / unit * unit);
        // A far rounder number among them is worth some minus signs.
        let rounder = Some(below(highest, places + 2)).filter(|&rounder| rounder >= lowest);
        let far = Self(Some(rounder.unwrap_or(below(lowest, places))));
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
