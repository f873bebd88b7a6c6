//! Printed lengths. A point is 1/72 inch, as in PostScript.

pub const POINTS_IN_AN_INCH: f64 = 72.0;
pub const MILLIMETRES_IN_AN_INCH: f64 = 25.4;
pub const POINTS_IN_A_MILLIMETRE: f64 = POINTS_IN_AN_INCH / MILLIMETRES_IN_AN_INCH;

/// A length written with its unit.
pub fn millimetres(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("mm", 1.0), ("cm", 10.0), ("in", MILLIMETRES_IN_AN_INCH), ("pt", 1.0 / POINTS_IN_A_MILLIMETRE)];
    units.into_iter().find_map(|(unit, length)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * length))
}

/// Keeps 3.3in from being recorded as 83.82000000000001mm.
pub fn rounded(length: f64) -> f64 {
    (length * 1e6).round() / 1e6
}
