//! The check that a rational lies in [0, 1].

use num_bigint::{BigUint, Sign};
use num_rational::BigRational;
use num_traits::Zero;

use crate::error::{Error, Result};

/// A rational that is known to lie in [0, 1].
#[derive(Clone, Copy)]
pub struct UnitFraction<'a> {
    pub numerator: &'a BigUint,
    pub denominator: &'a BigUint,
}

impl<'a> UnitFraction<'a> {
    /// The error gives `name` but not the value, which may have millions of digits.
    pub fn new(name: &str, value: &'a BigRational) -> Result<Self> {
        let (numerator, denominator) = (value.numer().magnitude(), value.denom().magnitude());
        let fault = if denominator.is_zero() {
            "has the denominator 0"
        } else if value.numer().sign() * value.denom().sign() == Sign::Minus {
            "is negative"
        } else if numerator > denominator {
            "is greater than 1"
        } else {
            return Ok(Self { numerator, denominator });
        };
        Err(Error::usage(format!("{name} {fault}; the Hilbert map takes numbers in [0, 1], such as 1/7")))
    }
}
