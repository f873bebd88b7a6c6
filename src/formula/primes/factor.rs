//! The prime factors of one number.

use num_traits::Zero;

use super::curves::find_factor;
use super::primality::{is_prime, is_prime_word};
use super::tables::{TABULATED, divisors, least_factor};
use crate::formula::fault::Outcome;
use crate::formula::meter::Meter;
use crate::formula::number::Int;

/// Rising primes, each with its exponent.
pub type Factors = Vec<(Int, u64)>;

/// How far a word, and a longer number, are divided by trial.
const SHORT_TRIAL: u64 = 1 << 11;
const LONG_TRIAL: u64 = 1 << 14;

/// Of the absolute value of a number that is not 0.
pub fn factor(number: &Int, meter: &Meter) -> Outcome<Factors> {
    let mut factors = Factors::with_capacity(8);
    if let Some(word) = number.magnitude() {
        meter.spend(word_steps(word))?;
        factor_word(word, |prime, exponent| factors.push((prime.into(), exponent.into())));
        return Ok(factors);
    }
    let (twos, mut rest) = number.abs(meter)?.without_twos(meter)?;
    factors.extend((twos > 0).then_some((Int::Small(2), twos)));
    for divisor in divisors(LONG_TRIAL) {
        if rest.magnitude().is_some() {
            break;
        }
        meter.spend(20 + 4 * rest.words())?;
        if (&*rest.big() % divisor.prime).is_zero() {
            let exponent;
            (exponent, rest) = rest.without(&divisor.prime.into(), meter)?;
            factors.push((divisor.prime.into(), exponent));
        }
    }
    let mut pending = vec![(rest, 1)];
    while let Some((part, times)) = pending.pop() {
        if part.magnitude().is_some() {
            factors.extend(factor(&part, meter)?.into_iter().map(|(prime, exponent)| (prime, exponent * times)));
        } else if let (root, exponent @ 2..) = perfect_power(&part, meter)? {
            pending.push((root, exponent * times));
        } else if is_prime(&part, meter)? {
            factors.push((part, times));
        } else {
            let divisor = find_factor(&part, meter)?;
            let (exponent, rest) = part.without(&divisor, meter)?;
            pending.extend([(rest, times), (divisor, exponent * times)]);
        }
    }
    factors.sort();
    factors.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    Ok(factors)
}

/// What factoring a word of this size costs on average.
pub fn word_steps(word: u64) -> u64 {
    if word < TABULATED { 40 } else { 200 + (1 << (word.ilog2() / 5)) }
}

/// Reports the primes of a positive word in rising order, with their exponents.
#[inline]
pub fn factor_word(word: u64, mut found: impl FnMut(u64, u32)) {
    let twos = word.trailing_zeros();
    if twos > 0 {
        found(2, twos);
    }
    let mut rest = word >> twos;
    if rest >= TABULATED {
        for divisor in divisors(SHORT_TRIAL) {
            let mut exponent = 0;
            while let Some(quotient) = divisor.divide(rest) {
                (rest, exponent) = (quotient, exponent + 1);
            }
            if exponent > 0 {
                found(divisor.prime, exponent);
                if rest < TABULATED {
                    break;
                }
            }
        }
    }
    if rest >= TABULATED {
        let mut primes = Vec::new();
        while rest > 1 {
            let prime = some_prime(rest);
            primes.push(prime);
            rest /= prime;
        }
        primes.sort_unstable();
        primes.chunk_by(|a, b| a == b).for_each(|equal| found(equal[0], equal.len() as u32));
    }
    let mut rest = rest as u32;
    while rest > 1 {
        let (prime, mut exponent) = (least_factor(rest), 0);
        while rest.is_multiple_of(prime) {
            (rest, exponent) = (rest / prime, exponent + 1);
        }
        found(prime.into(), exponent);
    }
}

/// A prime factor of an odd word above 1 that has no small ones.
pub fn some_prime(odd: u64) -> u64 {
    if odd < TABULATED {
        least_factor(odd as u32).into()
    } else if is_prime_word(odd) {
        odd
    } else if odd.isqrt().pow(2) == odd {
        some_prime(odd.isqrt())
    } else {
        machine_factor::get_factor(odd)
    }
}

/// A number above 1 as the highest power that it is: the root and the exponent.
pub fn perfect_power(number: &Int, meter: &Meter) -> Outcome<(Int, u64)> {
    let (mut base, mut exponent) = (number.clone(), 1);
    let (mut degree, mut twos) = (2, number.without_twos(meter)?.0);
    while degree < base.bits() {
        meter.spend(2)?;
        if twos % degree == 0 && is_prime_word(degree) {
            let root = base.root(degree, meter)?;
            if root.pow(&degree.into(), meter)? == base {
                (base, exponent, twos) = (root, exponent * degree, twos / degree);
                continue;
            }
        }
        degree += 1;
    }
    Ok((base, exponent))
}

impl Int {
    /// How often `divisor`, which is not 0 or ±1, divides this number, which is not 0; and what is left.
    pub fn without(&self, divisor: &Self, meter: &Meter) -> Outcome<(u64, Self)> {
        meter.spend(10)?;
        let (quotient, remainder) = self.div_rem(divisor, meter)?;
        if remainder.sign() != 0 {
            return Ok((0, self.clone()));
        }
        if quotient.bits() + 1 < 2 * divisor.bits() || quotient.bits() < 64 {
            return quotient.without(divisor, meter).map(|(times, rest)| (times + 1, rest));
        }
        // By squares, so that a high power takes few divisions.
        let (pairs, rest) = quotient.without(&divisor.mul(divisor, meter)?, meter)?;
        let (last, remainder) = rest.div_rem(divisor, meter)?;
        Ok(if remainder.sign() == 0 { (2 * pairs + 2, last) } else { (2 * pairs + 1, rest) })
    }
}
