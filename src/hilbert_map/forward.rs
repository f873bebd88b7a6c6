//! From t to the point H(t).

use num_rational::BigRational;

use super::cycle::cycle_steps;
use super::expansion::Expansion;
use super::orientation::Orientation;
use super::unit_fraction::UnitFraction;
use crate::error::Error;
use crate::limits::HILBERT_CYCLE;

/// The point H(`t`), as (x, y) in lowest terms.
///
/// # Errors
///
/// [`Usage`](crate::ErrorKind::Usage) if `t` is outside [0, 1], and [`Limit`](crate::ErrorKind::Limit) if its cycle
/// has more than 2,000,000 steps. The cycle is the period of `t` in base 4, or twice that.
///
/// ```
/// let (x, y) = seqgrid::hilbert_map::point(&"1/7".parse()?)?;
/// assert_eq!(format!("{x} {y}"), "26/63 19/63");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn point(t: &BigRational) -> Result<(BigRational, BigRational), Error> {
    let t = Expansion::of(UnitFraction::new("t", t)?, 2 * HILBERT_CYCLE)?;
    let digit_at = |step: u64| 2 * u8::from(t.bit(2 * step)) + u8::from(t.bit(2 * step + 1));
    let head = t.head_len().div_ceil(2);
    let period = if t.period().is_multiple_of(2) { t.period() / 2 } else { t.period() };
    let cycle = cycle_steps(head, period, |orientation, step| orientation.within(digit_at(step)))?;

    let (mut x, mut y) = (Expansion::zeros(head, cycle), Expansion::zeros(head, cycle));
    let mut orientation = Orientation::UPRIGHT;
    for step in 0..head + cycle {
        let digit = digit_at(step);
        let (x_bit, y_bit) = orientation.quarter(digit);
        x.set_bit(step, x_bit);
        y.set_bit(step, y_bit);
        orientation = orientation.within(digit);
    }
    Ok((x.value(), y.value()))
}
