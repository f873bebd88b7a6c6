//! Values to and from the integers of the library's interface.

use num_bigint::BigInt;

use super::{Integer, Terms, Value};
use crate::error::Result;

impl Value<'_> {
    /// The term of a sequence.
    pub fn to_big(self) -> Option<BigInt> {
        match self {
            Self::Mine => Some((-1).into()),
            Self::Number(Integer::Small(number)) => Some(number.into()),
            Self::Number(long) => long.to_string().parse().ok(),
            Self::OffBoard | Self::Unknown => None,
        }
    }
}

impl Terms {
    pub fn of_big(numbers: impl IntoIterator<Item = BigInt>) -> Result<Self> {
        let mut terms = Self::default();
        numbers.into_iter().try_for_each(|number| terms.push_big(&number))?;
        Ok(terms)
    }

    pub fn push_big(&mut self, number: &BigInt) -> Result<()> {
        match i64::try_from(number) {
            Ok(small) => self.push(small),
            Err(_) => self.push_decimal(&number.to_string()),
        }
    }
}
