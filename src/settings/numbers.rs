//! Numbers on the command line, read exactly and never through a float.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Zero};

/// The digits that a power may have. It keeps `9^9^9`-like slips from taking minutes.
const POWER_DIGITS: u64 = 100_000;

const FORMS: &str = "write it like 1000000, 1_000_000, 1e6 or 2^20";

fn digits(text: &str) -> Option<BigInt> {
    let is_number = text.split('_').all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    is_number.then(|| text.replace('_', "").parse().ok())?
}

fn power(base: BigInt, exponent: &BigInt) -> Result<BigInt, String> {
    let digits_each = base.to_string().parse::<f64>().map_or(f64::INFINITY, f64::log10).max(0.1);
    match u64::try_from(exponent) {
        Ok(exponent) if exponent as f64 * digits_each <= POWER_DIGITS as f64 => Ok(base.pow(exponent)),
        _ => Err(format!("the power passes the limit of {POWER_DIGITS} digits; give a smaller number")),
    }
}

fn split_sign(text: &str) -> (i32, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// A decimal such as `1.5e6`, or a power such as `2^63-1`, as a numerator and a denominator.
fn decimal(text: &str) -> Result<(BigInt, BigInt), String> {
    let whole = |text: &str| digits(text).ok_or_else(|| format!("not a number; {FORMS}"));
    let signed = |text: &str| whole(split_sign(text).1).map(|magnitude| magnitude * split_sign(text).0);
    let (sign, text) = split_sign(text.trim());
    if let Some((base, rest)) = text.split_once('^') {
        let (exponent, added) = rest.find(['+', '-']).map_or((rest, "0"), |at| rest.split_at(at));
        return Ok((power(whole(base)?, &whole(exponent)?)? * sign + signed(added)?, 1.into()));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let numerator = whole(&format!("{units}{decimals}"))? * sign;
    let exponent = signed(exponent)? - decimals.replace('_', "").len();
    let shift = power(10.into(), &exponent.magnitude().clone().into())?;
    Ok(if exponent < BigInt::ZERO { (numerator, shift) } else { (numerator * shift, 1.into()) })
}

pub fn integer(text: &str) -> Result<BigInt, String> {
    let (numerator, denominator) = decimal(text)?;
    if (&numerator % &denominator).is_zero() {
        Ok(numerator / denominator)
    } else {
        Err(format!("not a whole number; {FORMS}"))
    }
}

pub fn count(text: &str) -> Result<u64, String> {
    match integer(text)? {
        negative if negative < BigInt::ZERO => Err("it cannot be negative".to_owned()),
        count => count.try_into().map_err(|_| "it passes the limit of 2^63 - 1; give a smaller number".to_owned()),
    }
}

pub fn fraction(text: &str) -> Result<BigRational, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let part = |text| decimal(text).map_err(|cause| cause.replace(FORMS, "write it like 1/7, 0.25 or 1/2^10"));
    let ((a, b), (c, d)) = (part(above)?, part(below)?);
    if c.is_zero() { Err("the denominator is 0".to_owned()) } else { Ok(BigRational::new(a * d, b * c)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_in_every_form() {
        for text in ["1048576", "1_048_576", "1.048576e6", "2^20", "4^10", "10485760E-1", "+1048576"] {
            assert_eq!(count(text), Ok(1 << 20), "{text}");
        }
        assert_eq!(count("9007199254740993"), Ok((1 << 53) + 1));
        assert_eq!(count("9.007199254740993e15"), Ok((1 << 53) + 1));
        assert_eq!(count("2^63-1"), Ok(i64::MAX as u64));
        assert_eq!(integer("-2^63"), Ok(i64::MIN.into()));
    }

    #[test]
    fn wrong_counts_are_refused() {
        for text in
            ["", "1.5", "1e-1", "-1", "2^64", "1e999999999999", "1^1e9", "_1", "1__0", "1,000", "0x10", "2^", "e3", "."]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn fractions_come_in_lowest_terms() {
        for text in ["1/4", "0.25", ".25", "25e-2", "1/2^2", "0.5/2", "-3/-12"] {
            assert_eq!(fraction(text).unwrap().to_string(), "1/4", "{text}");
        }
        for text in ["1/0", "1/2/3", "half", "1/", "NaN"] {
            assert!(fraction(text).is_err(), "{text}");
        }
    }
}
