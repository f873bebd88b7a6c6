//! The numbers along a colour bar.

use super::text::Text;
use crate::palette::Scale;
use crate::value::{Decimal, Integer};

const MOST_STEPS: u64 = 7;

/// The most digits that are ever written out.
pub const LONGEST_PLAIN: usize = 19;

/// Ticks keep this share of the bar between them.
const CLOSEST: f64 = 0.075;

/// Each tick's point on the scale, and its text. The ends say so where `present` values lie beyond them.
pub fn ticks(scale: Scale, present: Option<(Integer, Integer)>) -> Vec<(f64, Text)> {
    let (least, greatest) = present.unwrap_or((scale.low, scale.high));
    let (low_log, high_log) = (scale.low.signed_log(), scale.high.signed_log());
    let top = low_log.abs().max(high_log.abs());
    // One notation serves the whole bar. Powers of ten cannot tell close ticks apart.
    let is_narrow = high_log - low_log < 0.3;
    let plain = if top < 6.0 || is_narrow { LONGEST_PLAIN } else { 1 };
    let end = |point: f64, value: Integer, sign: &str, is_passed: bool| {
        let mut text = short(value, plain);
        text.body.insert_str(0, if is_passed { sign } else { "" });
        (point, text)
    };
    let mut ticks =
        vec![end(0.0, scale.low, "≤ ", least < scale.low), end(1.0, scale.high, "≥ ", greatest > scale.high)];
    let mut offer = |value: Integer| {
        let point = scale.point(value);
        if ticks.iter().all(|(other, _)| (point - other).abs() >= CLOSEST) {
            ticks.push((point, short(value, plain)));
        }
    };
    offer(Integer::Small(0));
    let mut offer_round = |lead: i32, zeros: usize| {
        for round in [lead, -lead].map(|lead| lead.to_string() + &"0".repeat(zeros)) {
            match round.parse() {
                Ok(small) => offer(Integer::Small(small)),
                Err(_) => offer(Integer::Long(&Decimal::new(round))),
            }
        }
    };
    if scale.is_log() && high_log - low_log > 1.0 {
        let decades = (high_log - low_log) as u64;
        for &lead in if decades < 3 { &[1, 5, 2][..] } else { &[1] } {
            (0..=top as usize).step_by(round_step(decades) as usize).for_each(|zeros| offer_round(lead, zeros));
        }
    } else if let Some((low, steps)) = scale.steps() {
        let step = round_step(steps);
        let first = step - Integer::Small(low).residue(step);
        (first..steps).step_by(step as usize).for_each(|above| offer(Integer::Small(low.wrapping_add_unsigned(above))));
    } else {
        let step = round_step(10f64.powf(top.fract() + 1.0) as u64);
        (step..100).step_by(step as usize).for_each(|lead| offer_round(lead as i32, top as usize - 1));
    }
    ticks
}

/// The least of 1, 2, 5, 10, 20, … that crosses the span in few steps.
fn round_step(span: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|&step| span / step < MOST_STEPS).unwrap_or(span)
}

/// A number as it is, or past `plain` digits in a power of ten.
pub fn short(value: Integer, plain: usize) -> Text {
    let printed = value.to_string();
    let (sign, digits) = printed.split_at(value.is_negative().into());
    if digits.len() <= plain {
        return Text::plain(printed);
    }
    let significant = digits.trim_end_matches('0');
    let is_round = significant.len() <= 3;
    let mantissa = match significant.split_at(1) {
        ("1", "") => String::new(),
        (unit, "") => format!("{unit}×"),
        (unit, decimals) if is_round => format!("{unit}.{decimals}×"),
        (unit, decimals) => format!("{unit}.{}…×", &decimals[..2]),
    };
    Text { body: format!("{sign}{mantissa}10"), exponent: (digits.len() - 1).to_string() }
}
