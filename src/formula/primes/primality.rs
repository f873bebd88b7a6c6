//! Whether a number is prime: proven below 2⁶⁴, and by the Baillie-PSW test beyond.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::tables::{TABULATED, divisors, least_factor};
use crate::formula::fault::Outcome;
use crate::formula::meter::Meter;
use crate::formula::number::{Int, Residue};

#[inline]
pub fn is_prime_word(number: u64) -> bool {
    if number < TABULATED && number % 2 == 1 {
        return number > 1 && u64::from(least_factor(number as u32)) == number;
    }
    machine_prime::is_prime(number)
}

pub fn is_prime(number: &Int, meter: &Meter) -> Outcome<bool> {
    if number.sign() <= 0 {
        return Ok(false);
    }
    if let Some(word) = number.magnitude() {
        meter.spend(if word < TABULATED { 4 } else { number.bits() })?;
        return Ok(is_prime_word(word));
    }
    let big = number.big();
    if let Some(wide) = big.to_u128() {
        meter.spend(600)?;
        return Ok(machine_prime::is_prime_128(wide));
    }
    if !number.is_odd() {
        return Ok(false);
    }
    for divisor in divisors(1000) {
        meter.spend(30 + 4 * number.words())?;
        if (&*big % divisor.prime).is_zero() {
            return Ok(false);
        }
    }
    Ok(passes_miller_rabin(number, meter)? && passes_lucas(number, meter)?)
}

/// The strong test to base 2.
fn passes_miller_rabin(number: &Int, meter: &Meter) -> Outcome<bool> {
    let minus_one = number.sub(&Int::ONE, meter)?;
    let twos = minus_one.big().trailing_zeros().unwrap_or(0);
    let mut power =
        Residue::new(&Int::Small(2), number, meter)?.pow(&minus_one.shift(-(twos as i64), meter)?, meter)?;
    if power.value == Int::ONE {
        return Ok(true);
    }
    for _ in 0..twos {
        if power.value == minus_one {
            return Ok(true);
        }
        power = power.mul(&power, meter)?;
    }
    Ok(false)
}

/// The almost extra strong Lucas test, with Q = 1 and the least P that makes P² − 4 a non-residue.
fn passes_lucas(number: &Int, meter: &Meter) -> Outcome<bool> {
    if number.root(2, meter)?.pow(&Int::Small(2), meter)? == *number {
        return Ok(false);
    }
    let mut p = 3;
    while Int::Small(p * p - 4).kronecker(number, meter)? != -1 {
        p += 1;
    }
    let (p, two) = (Int::Small(p), Int::Small(2));
    let step = |a: &Int, b: &Int, less: &Int| a.mul(b, meter)?.sub(less, meter)?.rem(number, meter);
    let index: BigInt = &*number.big() + 1;
    let twos = index.trailing_zeros().unwrap_or(0);
    let (mut v, mut next) = (two.clone(), p.clone());
    for bit in (twos..index.bits()).rev() {
        let between = step(&v, &next, &p)?;
        (v, next) = if index.bit(bit) { (between, step(&next, &next, &two)?) } else { (step(&v, &v, &two)?, between) };
    }
    if v == two || v.add(&two, meter)? == *number {
        return Ok(true);
    }
    for _ in 1..twos {
        if v.sign() == 0 {
            return Ok(true);
        }
        v = step(&v, &v, &two)?;
    }
    Ok(false)
}

/// The first prime from `number` on.
pub fn next_prime(number: &Int, meter: &Meter) -> Outcome<Int> {
    if *number <= Int::Small(2) { Ok(Int::Small(2)) } else { search(number, 1, meter) }
}

/// The last prime up to `number`, or 0.
pub fn previous_prime(number: &Int, meter: &Meter) -> Outcome<Int> {
    match number.small() {
        Some(2) => Ok(Int::Small(2)),
        _ if *number < Int::Small(2) => Ok(Int::ZERO),
        _ => search(number, -1, meter),
    }
}

fn search(start: &Int, direction: i64, meter: &Meter) -> Outcome<Int> {
    let mut candidate = if start.is_odd() { start.clone() } else { start.add(&Int::Small(direction), meter)? };
    while !is_prime(&candidate, meter)? {
        candidate = candidate.add(&Int::Small(2 * direction), meter)?;
    }
    Ok(candidate)
}
