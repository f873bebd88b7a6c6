//! How the curve lies in a square, and in each quarter of it.

/// A quarter of a square, as the next binary digit of x and of y.
pub type Quarter = (bool, bool);

/// One of the four symmetries that take the whole curve to its part in a smaller square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    transposed: bool,
    half_turned: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { transposed: false, half_turned: false };

    /// The quarter that the curve fills while the next base-4 digit of t is `digit`.
    pub fn quarter(self, digit: u8) -> Quarter {
        self.apply((digit >= 2, digit == 1 || digit == 2))
    }

    /// The inverse of [`Self::quarter`].
    pub fn digit(self, quarter: Quarter) -> u8 {
        match self.apply(quarter) {
            (false, false) => 0,
            (false, true) => 1,
            (true, true) => 2,
            (true, false) => 3,
        }
    }

    /// The orientation within the quarter of `digit`.
    pub fn within(self, digit: u8) -> Self {
        Self { transposed: self.transposed ^ (digit == 0 || digit == 3), half_turned: self.half_turned ^ (digit == 3) }
    }

    /// Each of the four symmetries is its own inverse, so this serves both directions.
    fn apply(self, (x, y): Quarter) -> Quarter {
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        (x ^ self.half_turned, y ^ self.half_turned)
    }
}
