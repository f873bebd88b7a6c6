//! Where a value lies between the two ends of the ramp.

use crate::value::Integer;

/// Between logarithms this close, floats run out of digits and the logarithm is straight anyway.
const NARROWEST_LOG: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Scale<'a> {
    pub low: Integer<'a>,
    pub high: Integer<'a>,
    span: Span,
}

#[derive(Clone, Copy, Debug)]
enum Span {
    /// m·10ᵉ.
    Linear(f64, i32),
    Log {
        from: f64,
        length: f64,
    },
}

impl<'a> Scale<'a> {
    pub fn new(low: Integer<'a>, high: Integer<'a>, log: bool) -> Self {
        let (from, length) = (low.signed_log(), high.signed_log() - low.signed_log());
        let (mantissa, exponent) = high.difference(low);
        let span =
            if log && length > NARROWEST_LOG { Span::Log { from, length } } else { Span::Linear(mantissa, exponent) };
        Self { low, high, span }
    }

    /// The same scale, with its ends borrowed from elsewhere.
    pub fn with_ends<'b>(self, low: Integer<'b>, high: Integer<'b>) -> Scale<'b> {
        Scale { low, high, span: self.span }
    }

    pub fn is_log(self) -> bool {
        matches!(self.span, Span::Log { .. })
    }

    /// From 0 to 1. Outliers clamp.
    pub fn point(self, value: Integer) -> f64 {
        if value <= self.low {
            return 0.0;
        }
        if value >= self.high {
            return 1.0;
        }
        let point = match self.span {
            Span::Log { from, length } => (value.signed_log() - from) / length,
            Span::Linear(mantissa, exponent) => match value.difference(self.low) {
                (above, places) if places == exponent => above / mantissa,
                (above, places) => above / mantissa * 10f64.powi(places - exponent),
            },
        };
        point.clamp(0.0, 1.0)
    }

    /// The lowest value and the number of steps to the highest, where both fit 64 bits.
    pub fn steps(self) -> Option<(i64, u64)> {
        match (self.low, self.high) {
            (Integer::Small(low), Integer::Small(high)) => Some((low, high.abs_diff(low))),
            _ => None,
        }
    }
}
