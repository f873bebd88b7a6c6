//! Tells when to hint at --log or --range.

use crate::grid::Window;
use crate::palette::Scale;
use crate::rule::Field;
use crate::value::Value;

/// Whether a few far values leave most of the first `count` cells in one sliver of the ramp.
pub fn is_crowded(field: &Field, count: usize, scale: Scale) -> bool {
    const SAMPLES: usize = 500;
    const SLIVER: f64 = 1.0 / 128.0;
    let sample = |index: usize| match field.values(Window::of(field.region().board.cell(index as u64)))[0] {
        Value::Number(number) => Some(scale.point(number)),
        _ => None,
    };
    let mut points: Vec<f64> = (0..count).step_by((count / SAMPLES) | 1).filter_map(sample).collect();
    points.sort_by(f64::total_cmp);
    let is_wide = scale.steps().is_none_or(|(_, steps)| steps as f64 > 2.0 / SLIVER);
    let most = (points.len() * 2).div_ceil(3).max(2);
    is_wide && points.windows(most).any(|crowd| crowd[most - 1] - crowd[0] < SLIVER)
}
