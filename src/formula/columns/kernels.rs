//! The inner loops over columns.

use crate::formula::number::Operator::{self, *};

/// Whether every lane has its value. `constant` is what `b` holds, if that is the same throughout.
pub fn binary(operator: Operator, a: &[i64], b: &[i64], constant: Option<i64>, out: &mut [i64]) -> bool {
    if let (Quotient | FloorOfRatio | Remainder | Divide, Some(divisor @ 2..)) = (operator, constant) {
        let reciprocal = Reciprocal::new(divisor);
        let rest = |a: i64, quotient: i64| a.wrapping_sub(quotient.wrapping_mul(divisor));
        return match operator {
            Remainder if divisor & (divisor - 1) == 0 => each(a, b, out, |a, _| Some(a & (divisor - 1))),
            Remainder => each(a, b, out, |a, _| Some(rest(a, reciprocal.floor(a)))),
            Divide => each(a, b, out, |a, _| Some(reciprocal.floor(a)).filter(|&quotient| rest(a, quotient) == 0)),
            _ => each(a, b, out, |a, _| Some(reciprocal.floor(a))),
        };
    }
    // A loop of its own for each, so that the choice is not made in every lane.
    macro_rules! loops {
        ($($name:ident)*) => {
            match operator {
                $($name => each(a, b, out, |a, b| $name.on_words(a, b)),)*
                _ => each(a, b, out, |a, b| operator.on_words(a, b)),
            }
        };
    }
    loops!(Add Subtract Multiply Quotient Remainder Power ShiftLeft ShiftRight Equal NotEqual Less LessOrEqual Greater GreaterOrEqual Min Max BitAnd BitOr BitXor)
}

#[inline(always)]
fn each(a: &[i64], b: &[i64], out: &mut [i64], work: impl Fn(i64, i64) -> Option<i64>) -> bool {
    let mut is_complete = true;
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        let result = work(a, b);
        is_complete &= result.is_some();
        *out = result.unwrap_or(0);
    }
    is_complete
}

/// A mask holds 0 or 1.
pub fn select(mask: &[i64], yes: &[i64], no: &[i64], out: &mut [i64]) {
    for (((out, &mask), &yes), &no) in out.iter_mut().zip(mask).zip(yes).zip(no) {
        *out = no ^ ((yes ^ no) & mask.wrapping_neg());
    }
}

/// Divides by a product, after Granlund and Montgomery.
struct Reciprocal {
    factor: u64,
    shift: u32,
}

impl Reciprocal {
    /// For a divisor from 2 up.
    fn new(divisor: i64) -> Self {
        let shift = (divisor - 1).ilog2();
        Self { factor: (1u128 << (64 + shift)).div_ceil(divisor as u128) as u64, shift }
    }

    /// The floor of a/d is the complement of that of (−1 − a)/d.
    #[inline(always)]
    fn floor(&self, a: i64) -> i64 {
        let sign = a >> 63;
        let high = ((u128::from((a ^ sign) as u64) * u128::from(self.factor)) >> 64) as u64;
        (high >> self.shift) as i64 ^ sign
    }
}
