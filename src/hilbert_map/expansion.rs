//! Rationals in [0, 1] as repeating binary fractions.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::cycle::cycle_too_long;
use super::gcd::gcd;
use super::unit_fraction::UnitFraction;
use crate::error::Result;

/// The binary fraction 0.`head` `block` `block` …, with `head_len` bits in `head` and `period` bits in `block`.
#[derive(Clone, Debug)]
pub struct Expansion {
    head: BigUint,
    head_len: u64,
    block: BigUint,
    period: u64,
}

impl Expansion {
    /// All zeros, for [`Self::set_bit`] to fill in. `period` is at least 1.
    pub fn zeros(head_len: u64, period: u64) -> Self {
        Self { head: BigUint::ZERO, head_len, block: BigUint::ZERO, period }
    }

    /// The expansion that ends in zeros, where there is a choice.
    pub fn of(fraction: UnitFraction<'_>, max_period: u64) -> Result<Self> {
        let UnitFraction { numerator, denominator } = fraction;
        if numerator == denominator {
            return Ok(Self { block: BigUint::one(), ..Self::zeros(0, 1) });
        }
        let head_len = denominator.trailing_zeros().unwrap_or(0);
        let odd = denominator >> head_len;
        let (reciprocal_block, period) = repeating_block(&odd, max_period).ok_or_else(cycle_too_long)?;
        let (head, remainder) = numerator.div_rem(&odd);
        Ok(Self { head, head_len, block: remainder * reciprocal_block, period })
    }

    /// This expansion and, if the number has one, the other: 0.1000… is also 0.0111….
    pub fn with_twin(self) -> Vec<Self> {
        if !self.block.is_zero() || self.head.is_zero() {
            return vec![self];
        }
        let twin = Self { head: &self.head - 1u8, block: ones(self.period), ..self };
        vec![self, twin]
    }

    pub fn head_len(&self) -> u64 {
        self.head_len
    }

    pub fn period(&self) -> u64 {
        self.period
    }

    /// The bit `index` places after the point, counting from 0.
    pub fn bit(&self, index: u64) -> bool {
        match index.checked_sub(self.head_len) {
            None => self.head.bit(self.head_len - 1 - index),
            Some(offset) => self.block.bit(self.period - 1 - offset % self.period),
        }
    }

    pub fn set_bit(&mut self, index: u64, bit: bool) {
        match index.checked_sub(self.head_len) {
            None => self.head.set_bit(self.head_len - 1 - index, bit),
            Some(offset) => self.block.set_bit(self.period - 1 - offset % self.period, bit),
        }
    }

    /// The number, in lowest terms.
    pub fn value(&self) -> BigRational {
        // The tail is block / (2^period − 1). Once that is reduced, the head can only add common factors of 2.
        let all_ones = ones(self.period);
        let common = gcd(&all_ones, &self.block);
        let odd = all_ones / &common;
        let numerator = &self.head * &odd + &self.block / common;
        let twos = numerator.trailing_zeros().map_or(self.head_len, |zeros| zeros.min(self.head_len));
        BigRational::new_raw((numerator >> twos).into(), (odd << (self.head_len - twos)).into())
    }
}

fn ones(count: u64) -> BigUint {
    (BigUint::one() << count) - 1u8
}

/// The block that repeats in the binary expansion of 1/`odd`, and its length, unless that passes `max_period`.
///
/// The expansion opens with one zero fewer than `odd` has bits, and only the remainder 1 gives so long a run. So the
/// period shows in the digits of a few long divisions, far sooner than by following the remainders one by one.
fn repeating_block(odd: &BigUint, max_period: u64) -> Option<(BigUint, u64)> {
    if odd.is_one() {
        return Some((BigUint::one(), 1));
    }
    let opening_zeros = odd.bits() - 1;
    if opening_zeros >= max_period {
        return None;
    }
    let last_place = max_period + opening_zeros;
    let (mut digits, mut remainder) = (BigUint::ZERO, BigUint::one() << opening_zeros);
    let (mut places, mut run) = (opening_zeros, 0);
    while places < last_place {
        let more = (2 * places).min(last_place - places);
        let (next_digits, next_remainder) = (remainder << more).div_rem(odd);
        (digits, remainder, places) = (digits << more | next_digits, next_remainder, places + more);
        for unread in (0..more).rev() {
            run = if digits.bit(unread) { 0 } else { run + 1 };
            if run == opening_zeros {
                return Some((digits >> (unread + run), places - unread - run));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_is_the_order_of_two_and_the_limit_is_exact() {
        for odd in (1..1200u64).step_by(2) {
            let powers = std::iter::successors(Some(2 % odd), |power| Some(power * 2 % odd));
            let order = 1 + powers.take_while(|&power| power != 1 % odd).count() as u64;
            assert_eq!(repeating_block(&odd.into(), order), Some((ones(order) / odd, order)), "1/{odd}");
            assert!(odd == 1 || repeating_block(&odd.into(), order - 1).is_none(), "1/{odd}");
        }
    }
}
