//! Integers of any length. Long ones stay in decimal, so that reading, printing and reducing them take linear time.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// An integer outside the range of `i64`: an optional `-`, then digits without a leading zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal(Arc<str>);

impl Decimal {
    pub fn new(canonical: impl Into<Arc<str>>) -> Self {
        let text = canonical.into();
        debug_assert!(text.parse::<i64>().is_err() && !text.trim_start_matches('-').starts_with('0'));
        Self(text)
    }

    fn is_negative(&self) -> bool {
        self.0.starts_with('-')
    }

    #[inline(never)]
    fn compare(&self, other: &Self) -> Ordering {
        let by_magnitude = (self.digits().len(), self.digits()).cmp(&(other.digits().len(), other.digits()));
        let by_sign = other.is_negative().cmp(&self.is_negative());
        by_sign.then(if self.is_negative() { by_magnitude.reverse() } else { by_magnitude })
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

/// An [`Integer`] that borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owned {
    Small(i64),
    Long(Decimal),
}

impl Owned {
    #[inline]
    pub fn get(&self) -> Integer<'_> {
        match self {
            Self::Small(number) => Integer::Small(*number),
            Self::Long(decimal) => Integer::Long(decimal),
        }
    }
}

impl From<Integer<'_>> for Owned {
    fn from(number: Integer) -> Self {
        match number {
            Integer::Small(number) => Self::Small(number),
            Integer::Long(decimal) => Self::Long(decimal.clone()),
        }
    }
}

impl Integer<'_> {
    pub fn is_negative(self) -> bool {
        match self {
            Self::Small(number) => number < 0,
            Self::Long(decimal) => decimal.is_negative(),
        }
    }

    /// The characters that it takes to print.
    pub fn printed_len(self) -> usize {
        self.with_digits(<[u8]>::len) + usize::from(self.is_negative())
    }

    fn with_digits<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Small(number) => read(itoa::Buffer::new().format(number.unsigned_abs()).as_bytes()),
            Self::Long(decimal) => read(decimal.digits()),
        }
    }

    /// The remainder from 0 to `modulus` − 1, for a modulus below 2⁶³.
    pub fn residue(self, modulus: u64) -> u64 {
        let digits = match self {
            Self::Small(number) => return number.rem_euclid(modulus as i64) as u64,
            Self::Long(decimal) => decimal.digits(),
        };
        let magnitude = digits.chunks(18).fold(0, |residue, chunk| {
            (residue * 10u128.pow(chunk.len() as u32) + u128::from(parse(chunk))) % u128::from(modulus)
        }) as u64;
        if self.is_negative() { (modulus - magnitude) % modulus } else { magnitude }
    }

    /// log₁₀(1 + |n|), with the sign of n.
    pub fn signed_log(self) -> f64 {
        let log = match self {
            Self::Small(number) => (number.unsigned_abs() as f64 + 1.0).log10(),
            Self::Long(decimal) => {
                let (leading, rest) = decimal.digits().split_at(18);
                (parse(leading) as f64).log10() + rest.len() as f64
            }
        };
        if self.is_negative() { -log } else { log }
    }

    /// `self − other` as m·10ᵉ, to the precision of a float however many leading digits cancel.
    pub fn difference(self, other: Self) -> (f64, i32) {
        if let (Self::Small(a), Self::Small(b)) = (self, other) {
            return ((i128::from(a) - i128::from(b)) as f64, 0);
        }
        let digit = |number: Self, digits: &[u8], place: usize| {
            let digit = digits.len().checked_sub(place + 1).map_or(0, |at| i128::from(digits[at] - b'0'));
            if number.is_negative() { -digit } else { digit }
        };
        self.with_digits(|a| {
            other.with_digits(|b| {
                let (mut leading, mut places) = (0i128, a.len().max(b.len()));
                while places > 0 && leading.abs() < 1 << 64 {
                    places -= 1;
                    leading = 10 * leading + digit(self, a, places) - digit(other, b, places);
                }
                (leading as f64, places as i32)
            })
        })
    }
}

impl Ord for Integer<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let away_from_zero = |long: &Decimal| if long.is_negative() { Ordering::Less } else { Ordering::Greater };
        match (*self, *other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(&b),
            (Self::Long(a), Self::Small(_)) => away_from_zero(a),
            (Self::Small(_), Self::Long(b)) => away_from_zero(b).reverse(),
            (Self::Long(a), Self::Long(b)) => a.compare(b),
        }
    }
}

impl PartialOrd for Integer<'_> {
    #[inline]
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

/// At most 18 digits.
fn parse(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'))
}
