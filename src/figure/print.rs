//! Fits a figure to its printed size: the pixels a cell, and the thinnest line.

use crate::encode::{Compression, Format, Page};
use crate::error::{Error, Result};
use crate::grid::Window;
use crate::limits;
use crate::observer::Observer;
use crate::settings::Options;

const DEFAULT_DPI: u64 = 300;

/// Journals ask for no line thinner than this, in points.
const THINNEST_LINE: f64 = 0.5;

/// Smaller text cannot be read, whether in points or in pixels.
const SMALLEST_TEXT: f64 = 5.0;

/// From here on arXiv warns of a PNG.
const ARXIV_PIXELS: usize = 34_000_000;

pub struct Fit {
    pub scale: usize,
    /// The thinnest line, in whole pixels.
    pub hairline: f64,
    pub bounds: Window,
    pub pixel_points: Option<f64>,
}

impl Options {
    /// `measure` gives the figure's bounds for a scale and a hairline, and grows with both.
    pub fn fit(&self, readable_scale: usize, format: Format, measure: impl Fn(usize, f64) -> Window) -> Result<Fit> {
        let least_dpi = self.dpi.unwrap_or(DEFAULT_DPI);
        let wanted = self.width_mm().map_or(0.0, |width| width / 25.4 * least_dpi as f64 - 1e-6);
        let is_fine_enough = |bounds: Window| bounds.width() as f64 >= wanted;
        let scale = match self.scale {
            Some(scale) => scale as usize,
            None if self.shrink.is_some() => 1,
            None => least(readable_scale, |scale| is_fine_enough(measure(scale, 1.0))),
        };

        // A thicker line widens the margin, and so shrinks the pixels again, but by far less.
        let mut fit = Fit { scale, hairline: 1.0, bounds: measure(scale, 1.0), pixel_points: None };
        for _ in 0..16 {
            let by_width = self.width_mm().map(|width| width / 25.4 * 72.0 / fit.bounds.width() as f64);
            fit.pixel_points = by_width.or(self.dpi.map(|dpi| 72.0 / dpi as f64));
            let is_printed = format.is_vector() || fit.pixel_points.is_some();
            let needed = (THINNEST_LINE / Page::points_per_pixel(fit.pixel_points, fit.bounds) - 1e-9).ceil();
            if !is_printed || needed <= fit.hairline || needed > limits::SIDE as f64 {
                break;
            }
            (fit.hairline, fit.bounds) = (needed, measure(scale, needed));
        }

        if !format.is_vector() {
            format.check_pixels(fit.bounds)?;
        }
        let longer = fit.bounds.width().max(fit.bounds.height()) as f64;
        if format.is_vector() && fit.pixel_points.is_some_and(|points| longer * points > limits::PAGE_POINTS + 1e-6) {
            return Err(Error::limit(
                "the page passes the limit of 200in a side; give a smaller --width or a higher --dpi",
            ));
        }
        Ok(fit)
    }

    pub fn page<'a>(&self, pixel_points: Option<f64>, record: &'a str, observer: &'a dyn Observer) -> Page<'a> {
        Page { pixel_points, record, compression: self.compression.unwrap_or(Compression::Fast), observer }
    }

    /// Says what an author would want to know about the finished size.
    pub fn advise(&self, fit: &Fit, format: Format, observer: &dyn Observer) -> Result<()> {
        let reached = fit.pixel_points.map_or(f64::INFINITY, |points| 72.0 / points + 1e-6);
        if reached < self.dpi.unwrap_or(DEFAULT_DPI) as f64 {
            let way_out = if self.shrink.is_some() { "lower --shrink" } else { "leave out --scale" };
            let message =
                format!("{} pixels at this --width are only {reached:.0} dots an inch; {way_out}", fit.bounds.width());
            match self.dpi {
                Some(dpi) => return Err(Error::usage(format!("{message} to reach --dpi {dpi}"))),
                None if !format.is_vector() => observer.warning(&format!("{message} to reach {DEFAULT_DPI}")),
                None => {}
            }
        }
        if format == Format::Png && fit.bounds.area() > ARXIV_PIXELS {
            observer.warning(&format!(
                "the picture has {} megapixels, and arXiv warns above 34; --shrink makes a smaller one",
                fit.bounds.area() / 1_000_000
            ));
        }
        Ok(())
    }
}

/// Warns of labels that are too small to read. `em` is their size in pixels.
pub fn advise_on_labels(em: f64, fit: &Fit, format: Format, observer: &dyn Observer) {
    match fit.pixel_points.map(|points| em * points) {
        Some(points) if points < SMALLEST_TEXT => observer.warning(&format!(
            "the labels print at {points:.1} pt, too small to read; use a smaller --size, or a --width of {:.0}mm",
            (fit.bounds.width() as f64 / em * SMALLEST_TEXT / 72.0 * 25.4).ceil()
        )),
        _ if em < SMALLEST_TEXT && !format.is_vector() => {
            observer.warning(&format!("the labels are {em:.1} pixels high, too small to read; raise --scale"));
        }
        _ => {}
    }
}

/// The least number from `low` at which a rising condition holds, or one past the limit on a side.
fn least(mut low: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut high = if holds(low) { low } else { limits::SIDE + 1 };
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) { (low, middle) } else { (middle + 1, high) };
    }
    low
}
