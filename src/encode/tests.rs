//! What the formats share.

mod vectors;

use super::*;

#[test]
fn short_numbers_have_no_exponent_or_negative_zero() {
    assert_eq!([1e-7, -1e-7, 0.5, 2.0 / 3.0].map(|number| Short(number).to_string()), ["0", "0", "0.5", "0.6667"]);
}
