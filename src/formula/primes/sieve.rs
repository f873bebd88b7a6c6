//! Functions of the prime factors, for many numbers at once. Runs of consecutive numbers are sieved.

use super::factor::{factor_word, some_prime};
use super::primality::is_prime_word;
use super::tables::{LAST_DIVISOR, TABULATED, divisors};

/// Below this, σ(n) fits a word, as it is less than 7n.
const SIGMA_FITS: i64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sieved {
    Numdiv,
    Sigma,
    Eulerphi,
    Moebius,
    Omega,
    Bigomega,
    Issquarefree,
    Core,
}

impl Sieved {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "numdiv" => Self::Numdiv,
            "sigma" => Self::Sigma,
            "eulerphi" => Self::Eulerphi,
            "moebius" => Self::Moebius,
            "omega" => Self::Omega,
            "bigomega" => Self::Bigomega,
            "issquarefree" => Self::Issquarefree,
            "core" => Self::Core,
            _ => return None,
        })
    }

    /// Whether [`Self::fill`] gives the function's value for this number.
    #[inline]
    pub fn covers(self, number: i64) -> bool {
        number > 0 && (self != Self::Sigma || number < SIGMA_FITS)
    }

    /// The values for the numbers that it covers, and whether that is all. Those not `wanted` may be left out.
    pub fn fill(self, numbers: &[i64], wanted: &[i64], values: &mut [i64]) -> bool {
        let job = Job { function: self, numbers, wanted, values };
        match self {
            Self::Numdiv => job.run(1, |value, _, exponent| value * i64::from(exponent + 1)),
            Self::Sigma => job.run(1, |value, p, exponent| value * (1..exponent).fold(p + 1, |sum, _| sum * p + 1)),
            Self::Eulerphi => job.run(1, |value, p, exponent| value * (1..exponent).fold(p - 1, |all, _| all * p)),
            Self::Moebius => job.run(1, |value, _, exponent| if exponent == 1 { -value } else { 0 }),
            Self::Omega => job.run(0, |value, _, _| value + 1),
            Self::Bigomega => job.run(0, |value, _, exponent| value + i64::from(exponent)),
            Self::Issquarefree => job.run(1, |value, _, exponent| value & i64::from(exponent == 1)),
            Self::Core => job.run(1, |value, p, exponent| if exponent % 2 == 1 { value * p } else { value }),
        }
    }
}

struct Job<'a> {
    function: Sieved,
    numbers: &'a [i64],
    wanted: &'a [i64],
    values: &'a mut [i64],
}

impl Job<'_> {
    /// `absorb` takes a prime and its exponent into the value so far, which starts as `empty`.
    fn run(self, empty: i64, absorb: impl Fn(i64, i64, u32) -> i64 + Copy) -> bool {
        let (mut start, mut rests, mut covers_all) = (0, Vec::new(), true);
        let covers = |number| self.function.covers(number);
        for run in self.numbers.chunk_by(|&a, &b| a.checked_add(1) == Some(b) && covers(a) && covers(b)) {
            let places = start..start + run.len();
            start = places.end;
            covers_all &= covers(run[0]);
            let (values, wanted) = (&mut self.values[places.clone()], &self.wanted[places]);
            if let Some(reach) = reach(run) {
                sieve(run[0] as u64, reach, values, &mut rests, empty, absorb);
                if (reach + 1).pow(2) > run[run.len() - 1] as u64 {
                    for (value, &rest) in values.iter_mut().zip(&rests) {
                        // Without a branch, which could not be predicted.
                        *value = [*value, absorb(*value, rest as i64, 1)][usize::from(rest > 1)];
                    }
                } else {
                    for ((value, &rest), _) in values.iter_mut().zip(&rests).zip(wanted).filter(|(_, on)| **on != 0) {
                        *value = absorb_rest(self.function, *value, rest, reach, absorb);
                    }
                }
                continue;
            }
            for ((value, &number), &wanted) in values.iter_mut().zip(run).zip(wanted) {
                *value = empty;
                if wanted != 0 && covers(number) {
                    factor_word(number as u64, |prime, exponent| *value = absorb(*value, prime as i64, exponent));
                }
            }
        }
        covers_all
    }
}

/// Up to which prime a run is best sieved, if at all. Each prime costs a division, however short the run.
#[inline]
fn reach(run: &[i64]) -> Option<u64> {
    if run.len() < 4 {
        return None;
    }
    let (last, length) = (run[run.len() - 1] as u64, run.len() as u64);
    let (square_root, cube_root) = (last.isqrt(), num_integer::Roots::cbrt(&last));
    if last < TABULATED {
        (square_root <= 40 * length).then_some(square_root)
    } else if square_root <= LAST_DIVISOR.min(300 * length) {
        Some(square_root)
    } else {
        (cube_root <= 10_000 * length).then_some(cube_root.max(length))
    }
}

/// Takes the primes up to `reach` out of the numbers from `first` on, and leaves what remains of each in `rests`.
fn sieve(
    first: u64,
    reach: u64,
    values: &mut [i64],
    rests: &mut Vec<u64>,
    empty: i64,
    absorb: impl Fn(i64, i64, u32) -> i64,
) {
    rests.clear();
    rests.extend((first..).zip(values.iter_mut()).map(|(number, value)| {
        let twos = number.trailing_zeros();
        *value = if twos == 0 { empty } else { absorb(empty, 2, twos) };
        number >> twos
    }));
    let rests = &mut rests[..values.len()];
    for divisor in divisors(reach) {
        let prime = divisor.prime;
        let before =
            u32::try_from(first - 1).map_or_else(|_| (first - 1) % prime, |short| (short % prime as u32).into());
        let mut place = (prime - 1 - before) as usize;
        while place < values.len() {
            let (mut rest, mut exponent) = (divisor.divide_multiple(rests[place]), 1);
            while let Some(quotient) = divisor.divide(rest) {
                (rest, exponent) = (quotient, exponent + 1);
            }
            rests[place] = rest;
            values[place] = absorb(values[place], prime as i64, exponent);
            place += prime as usize;
        }
    }
}

/// After a sieve to the cube root, what remains is 1, a prime, a square of one, or a product of two.
fn absorb_rest(function: Sieved, value: i64, rest: u64, reach: u64, absorb: impl Fn(i64, i64, u32) -> i64) -> i64 {
    use Sieved::*;
    if rest == 1 || (value == 0 && matches!(function, Moebius | Issquarefree)) {
        return value;
    }
    let root = rest.isqrt();
    if root * root == rest {
        absorb(value, root as i64, 2)
    } else if root <= reach || matches!(function, Issquarefree | Core) || is_prime_word(rest) {
        absorb(value, rest as i64, 1)
    } else {
        // Only these two ask which the primes are.
        let prime = if matches!(function, Sigma | Eulerphi) { some_prime(rest) } else { 1 };
        absorb(absorb(value, prime as i64, 1), (rest / prime) as i64, 1)
    }
}
