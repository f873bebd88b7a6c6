//! Arithmetic modulo an odd number that is to be factored.

use num_bigint::BigInt;

use crate::formula::number::Int;

pub trait Ring {
    type Element: Clone;

    /// What a product costs.
    fn steps(&self) -> u64;
    fn element(&self, small: u64) -> Self::Element;
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// A number that shares the same factors with the modulus.
    fn lift(&self, a: &Self::Element) -> Int;
}

/// A modulus between 2⁶⁴ and 2¹²⁸, in Montgomery's form.
pub struct Wide {
    modulus: u128,
    inverse: u128,
}

impl Wide {
    pub fn new(modulus: u128) -> Self {
        Self { modulus, inverse: machine_prime::mul_inv2_128(modulus) }
    }
}

impl Ring for Wide {
    type Element = u128;

    fn steps(&self) -> u64 {
        6
    }

    fn element(&self, small: u64) -> u128 {
        machine_prime::to_mont_128(small.into(), self.modulus)
    }

    fn add(&self, a: &u128, b: &u128) -> u128 {
        self.sub(a, &(self.modulus - b))
    }

    fn sub(&self, a: &u128, b: &u128) -> u128 {
        a.wrapping_sub(*b).wrapping_add(if a < b { self.modulus } else { 0 })
    }

    fn mul(&self, a: &u128, b: &u128) -> u128 {
        machine_prime::mont_prod_128(*a, *b, self.inverse, self.modulus)
    }

    fn lift(&self, a: &u128) -> Int {
        BigInt::from(*a).into()
    }
}

/// Any modulus. Only products are reduced.
pub struct Long(pub BigInt);

impl Ring for Long {
    type Element = BigInt;

    fn steps(&self) -> u64 {
        let words = self.0.bits() / 64 + 1;
        150 + 2 * words * words
    }

    fn element(&self, small: u64) -> BigInt {
        small.into()
    }

    fn add(&self, a: &BigInt, b: &BigInt) -> BigInt {
        a + b
    }

    fn sub(&self, a: &BigInt, b: &BigInt) -> BigInt {
        a - b
    }

    fn mul(&self, a: &BigInt, b: &BigInt) -> BigInt {
        a * b % &self.0
    }

    fn lift(&self, a: &BigInt) -> Int {
        a.clone().into()
    }
}
