//! Hilbert's continuous map H from [0, 1] onto the unit square, and its inverse, in exact rationals.
//!
//! H(0) = (0, 0), H(1/2) = (1/2, 1/2) and H(1) = (1, 0). Each base-4 digit of t picks a quarter of the square, which
//! fixes one binary digit of x and one of y. The digits of a rational fall into a cycle, so the answer's do too.
//!
//! Numbers may be of any size, but the cycle may have at most 2,000,000 steps. It is measured on the denominator as
//! given, so a fraction built with `BigRational::new_raw` should be in lowest terms.
//!
//! ```
//! use seqgrid::hilbert_map::{BigRational, point, preimages};
//!
//! let t: BigRational = "3/11".parse()?;
//! let (x, y) = point(&t)?;
//! assert!(preimages(&x, &y)?.contains(&t));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod approximate;
mod cycle;
mod expansion;
mod forward;
mod gcd;
mod inverse;
mod orientation;
#[cfg(test)]
mod tests;
mod unit_fraction;

/// A fraction of integers of any size, from the `num-rational` crate.
///
/// ```
/// use seqgrid::hilbert_map::BigRational;
///
/// assert_eq!(BigRational::new(2.into(), 14.into()).to_string(), "1/7");
/// ```
pub use num_rational::BigRational;

pub(crate) use approximate::approximate_point;
pub use forward::point;
pub use inverse::preimages;
