//! Integers of any length. Long ones stay in decimal, so that reading, printing and reducing them take linear time.

use std::cmp::Ordering;
use std::fmt;

/// An integer outside the range of `i64`: an optional `-`, then digits without a leading zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal(Box<str>);

impl Decimal {
    pub fn new(canonical: impl Into<Box<str>>) -> Self {
        let text = canonical.into();
        debug_assert!(text.parse::<i64>().is_err() && !text.trim_start_matches('-').starts_with('0'));
        Self(text)
    }

    fn is_negative(&self) -> bool {
        self.0.starts_with('-')
    }

    pub fn digits(&self) -> &[u8] {
        self.0.trim_start_matches('-').as_bytes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer<'a> {
    Small(i64),
    Long(&'a Decimal),
}

impl Integer<'_> {
    pub fn is_negative(self) -> bool {
        match self {
            Self::Small(number) => number < 0,
            Self::Long(decimal) => decimal.is_negative(),
        }
    }
}

impl Ord for Integer<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_magnitude = |order: Ordering, negative: bool| if negative { order.reverse() } else { order };
        match (*self, *other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(&b),
            (Self::Long(a), Self::Small(_)) => by_magnitude(Ordering::Greater, a.is_negative()),
            (Self::Small(_), Self::Long(b)) => by_magnitude(Ordering::Less, b.is_negative()),
            (Self::Long(a), Self::Long(b)) => b.is_negative().cmp(&a.is_negative()).then_with(|| {
                let (left, right) = (a.digits(), b.digits());
                by_magnitude((left.len(), left).cmp(&(right.len(), right)), a.is_negative())
            }),
        }
    }
}

impl PartialOrd for Integer<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(number) => number.fmt(f),
            Self::Long(decimal) => f.pad(&decimal.0),
        }
    }
}
