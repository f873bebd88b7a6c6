//! The Hilbert map in floating point, for drawing.

use super::orientation::Orientation;

/// Base-4 digits of t that count. Each halves the error.
const DIGITS: u32 = 44;

/// H(`k`/`n`) to within 2⁻⁴⁴, in a time that depends on neither. Any `k` from `n` up gives H(1).
pub(crate) fn approximate_point(k: u64, n: u64) -> (f64, f64) {
    if k >= n {
        return (1.0, 0.0);
    }
    // Two divisions, since k · 4^DIGITS need not fit 128 bits.
    let (scaled, n) = (u128::from(k) << DIGITS, u128::from(n));
    let digits = ((scaled / n) << DIGITS) | (((scaled % n) << DIGITS) / n);

    let (mut x, mut y, mut orientation) = (0u64, 0u64, Orientation::UPRIGHT);
    for place in (0..DIGITS).rev() {
        let digit = (digits >> (2 * place)) as u8 & 3;
        let (x_bit, y_bit) = orientation.quarter(digit);
        (x, y) = (2 * x + u64::from(x_bit), 2 * y + u64::from(y_bit));
        orientation = orientation.within(digit);
    }
    // Taking the corner where the curve enters the last square makes short binary fractions exact.
    let (right, top) = orientation.quarter(0);
    let side = (1u64 << DIGITS) as f64;
    ((x + u64::from(right)) as f64 / side, (y + u64::from(top)) as f64 / side)
}
