//! The curves, each as the order and turn of the smaller copies of itself that make it up.

use super::curve::{Curve, FLIP_X, FLIP_Y, SWAP};

pub static HILBERT: Curve = Curve::new(2, &[(0, 0, SWAP), (0, 1, 0), (1, 1, 0), (1, 0, SWAP | FLIP_X | FLIP_Y)]);

#[rustfmt::skip]
pub static PEANO: Curve = Curve::new(3, &[
    (0, 0, 0),      (1, 0, FLIP_Y),          (2, 0, 0),
    (2, 1, FLIP_X), (1, 1, FLIP_X | FLIP_Y), (0, 1, FLIP_X),
    (0, 2, 0),      (1, 2, FLIP_Y),          (2, 2, 0),
]);

pub static Z_ORDER: Curve = Curve::new(2, &[(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]);
