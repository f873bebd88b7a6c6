//! The greatest common divisor in less than quadratic time; `num-bigint`'s takes minutes on millions of bits.
//!
//! The first quotients of Euclid's algorithm depend only on the leading bits, so they are found from those and applied
//! all at once. A wrong quotient costs only time: every step has determinant ±1, and so keeps the divisor.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

/// A shortcut that sheds fewer bits is slower than plain division.
const LEAST_GAIN: u64 = 16;

/// Numbers below 2^WORD_BITS, and their cofactors, fit an `i128`.
const WORD_BITS: u64 = 126;

/// Two multipliers that combine a pair of numbers into a new one.
type Cofactors = [BigInt; 2];

pub fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    // Nothing reads these cofactors, and zeros cost nothing to carry along.
    let rows = [a, b].map(|value| Row { value: value.clone().into(), cofactors: Cofactors::default() });
    let [divisor, _] = shrink(rows, 0);
    divisor.value.into_parts().1
}

/// A remainder, and how it is made of the two numbers that the algorithm began with.
struct Row {
    value: BigInt,
    cofactors: Cofactors,
}

impl Row {
    /// |u·a + v·b|.
    fn combine([u, v]: &Cofactors, [a, b]: &[Self; 2]) -> Self {
        let value = u * &a.value + v * &b.value;
        let cofactors = [0, 1].map(|i| u * &a.cofactors[i] + v * &b.cofactors[i]);
        if value.is_negative() {
            Self { value: -value, cofactors: cofactors.map(|c| -c) }
        } else {
            Self { value, cofactors }
        }
    }
}

/// Runs Euclid's algorithm until the second, smaller row has at most `target` bits.
fn shrink(rows: [Row; 2], target: u64) -> [Row; 2] {
    let mut rows = larger_first(rows);
    while rows[1].value.bits() > target {
        if let Some(smaller) = shortcut(&rows, target) {
            rows = smaller;
        } else {
            rows = divide(rows);
        }
    }
    rows
}

fn larger_first([a, b]: [Row; 2]) -> [Row; 2] {
    if a.value < b.value { [b, a] } else { [a, b] }
}

/// One step of Euclid's algorithm.
fn divide([a, b]: [Row; 2]) -> [Row; 2] {
    let (quotient, value) = a.value.div_rem(&b.value);
    let cofactors = [0, 1].map(|i| &a.cofactors[i] - &quotient * &b.cofactors[i]);
    [b, Row { value, cofactors }]
}

/// Many steps at once, unless they make no progress. It recurses on at most half the bits, so never deeply.
fn shortcut(rows: &[Row; 2], target: u64) -> Option<[Row; 2]> {
    let bits = rows[0].value.bits();
    let gain = (bits - target).min((bits / 4).max(WORD_BITS / 2)).min(bits / 2);
    if gain < LEAST_GAIN || rows[1].value.bits() <= bits - gain + LEAST_GAIN / 2 {
        return None;
    }
    let leading = rows.each_ref().map(|row| &row.value >> (bits - 2 * gain));
    let next = larger_first(halving_steps(leading, gain).map(|cofactors| Row::combine(&cofactors, rows)));
    (next[0].value < rows[0].value).then_some(next)
}

/// The cofactors that take a ≥ b down until the smaller has at most `target` bits.
fn halving_steps([a, b]: [BigInt; 2], target: u64) -> [Cofactors; 2] {
    if let (true, Some(a), Some(b)) = (a.bits() <= WORD_BITS, a.to_i128(), b.to_i128()) {
        let (mut larger, mut smaller) = ([a, 1, 0], [b, 0, 1]);
        while smaller[0] >> target != 0 {
            let quotient = larger[0] / smaller[0];
            (larger, smaller) = (smaller, [0, 1, 2].map(|i| larger[i] - quotient * smaller[i]));
        }
        return [larger, smaller].map(|[_, u, v]| [u.into(), v.into()]);
    }
    let rows = [(a, [1, 0]), (b, [0, 1])].map(|(value, unit)| Row { value, cofactors: unit.map(BigInt::from) });
    shrink(rows, target).map(|row| row.cofactors)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random(rng: &mut fastrand::Rng) -> BigUint {
        let scale = rng.u32(0..10);
        // Runs of zeros and ones give huge quotients, and leading bits that mislead.
        let sparse = rng.bool();
        let words = (0..rng.usize(0..1 << scale)).map(|_| if sparse { u32::MAX * rng.u32(0..2) } else { rng.u32(..) });
        BigUint::new(words.collect())
    }

    #[test]
    fn agrees_with_the_plain_algorithm() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let common = random(&mut rng) + 1u8;
            let (a, b) = (random(&mut rng) * &common, random(&mut rng) * &common);
            assert_eq!(gcd(&a, &b), a.gcd(&b));
            assert_eq!(gcd(&a, &(&a + &common)), common);
        }
    }
}
