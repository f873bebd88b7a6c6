//! From a point to every t that H takes there.

use num_integer::Integer;
use num_rational::BigRational;

use super::cycle::cycle_steps;
use super::expansion::Expansion;
use super::orientation::Orientation;
use super::unit_fraction::UnitFraction;
use crate::error::{Error, Result};
use crate::limits::HILBERT_CYCLE;

/// Every t with H(t) = (`x`, `y`), rising and in lowest terms. There are from one to four.
///
/// # Errors
///
/// [`Usage`](crate::ErrorKind::Usage) if `x` or `y` is outside [0, 1], and [`Limit`](crate::ErrorKind::Limit) if a
/// cycle has more than 2,000,000 steps. A cycle is one to four times the common period of `x` and `y` in base 2.
///
/// ```
/// let visits = seqgrid::hilbert_map::preimages(&"1/2".parse()?, &"1/4".parse()?)?;
/// let visits: Vec<String> = visits.iter().map(ToString::to_string).collect();
/// assert_eq!(visits, ["5/48", "7/48", "41/48", "43/48"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn preimages(x: &BigRational, y: &BigRational) -> Result<Vec<BigRational>, Error> {
    let (x, y) = (UnitFraction::new("x", x)?, UnitFraction::new("y", y)?);
    // A point on the border between quarters has a coordinate with two expansions, one for each side.
    let xs = Expansion::of(x, HILBERT_CYCLE)?.with_twin();
    let ys = Expansion::of(y, HILBERT_CYCLE)?.with_twin();
    let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y)));
    // Every descent meets the limit before any of them pays for reducing a fraction.
    let expansions = pairs.map(|(x, y)| descend(x, y)).collect::<Result<Vec<_>>>()?;

    let mut preimages: Vec<_> = expansions.iter().map(Expansion::value).collect();
    // `BigRational`'s own comparisons recurse along a continued fraction, which can overflow the stack.
    preimages.sort_by(|a, b| (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())));
    preimages.dedup_by(|a, b| a.numer() == b.numer() && a.denom() == b.denom());
    Ok(preimages)
}

/// The t that lies in all the nested quarters which the bits of `x` and `y` pick.
fn descend(x: &Expansion, y: &Expansion) -> Result<Expansion> {
    let digit_at = |orientation: Orientation, step| orientation.digit((x.bit(step), y.bit(step)));
    let head = x.head_len().max(y.head_len());
    let period = x.period().lcm(&y.period());
    let cycle = cycle_steps(head, period, |orientation, step| orientation.within(digit_at(orientation, step)))?;

    let mut t = Expansion::zeros(2 * head, 2 * cycle);
    let mut orientation = Orientation::UPRIGHT;
    for step in 0..head + cycle {
        let digit = digit_at(orientation, step);
        t.set_bit(2 * step, digit & 2 != 0);
        t.set_bit(2 * step + 1, digit & 1 != 0);
        orientation = orientation.within(digit);
    }
    Ok(t)
}
