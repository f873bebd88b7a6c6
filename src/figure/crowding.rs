//! Tells when to hint at --log or --range.

use crate::palette::Scale;
use crate::value::Terms;

/// Whether a few far values leave most of the terms in one sliver of the ramp.
pub fn is_crowded(terms: &Terms, modulus: Option<u64>, scale: Scale) -> bool {
    const SAMPLES: usize = 500;
    const SLIVER: f64 = 1.0 / 128.0;
    let sample = terms.gathered((0..terms.len()).step_by((terms.len() / SAMPLES) | 1)).reduced(modulus);
    let mut points: Vec<f64> = sample.iter().map(|number| scale.point(number)).collect();
    points.sort_by(f64::total_cmp);
    let is_wide = scale.steps().is_none_or(|(_, steps)| steps as f64 > 2.0 / SLIVER);
    let most = (points.len() * 2).div_ceil(3).max(2);
    is_wide && points.windows(most).any(|crowd| crowd[most - 1] - crowd[0] < SLIVER)
}
