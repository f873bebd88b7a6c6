//! What an author would want to know about a figure's finished size. Each way out works when it is followed.

use super::print::{DEFAULT_DPI, Fit, THINNEST_LINE};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::limits;
use crate::observer::Observer;
use crate::scene::{Framed, Sheet, Sizing, Style};
use crate::settings::Options;
use crate::units::{POINTS_IN_A_MILLIMETRE, POINTS_IN_AN_INCH};

/// Smaller text cannot be read, whether in points or in pixels.
const SMALLEST_TEXT: f64 = 5.0;

/// From here on arXiv warns of a PNG, and any other picture takes long.
const ARXIV_PIXELS: usize = 34_000_000;
const MANY_PIXELS: usize = 1 << 28;

/// Above this, Ghostscript's `/prepress` resamples an image.
const RESAMPLED_DPI: f64 = 450.0;

pub fn on_resolution(options: &Options, fit: &Fit, format: Format, observer: &dyn Observer) -> Result<()> {
    let reached = fit.pixel_points.map_or(f64::INFINITY, |points| POINTS_IN_AN_INCH / points + 1e-6);
    if options.indexed && fit.pixel_points.is_some() && reached > RESAMPLED_DPI + 1.0 {
        observer.warning(&format!(
            "Ghostscript drops pixels from an indexed picture of {reached:.0} dots an inch, which can change its tone; \
             for a journal, leave out --indexed"
        ));
    }
    if reached >= options.dpi.unwrap_or(DEFAULT_DPI) as f64 {
        return Ok(());
    }
    let way_out = if options.shrink.is_some() { "leave out --shrink" } else { "leave out --scale" };
    let message =
        format!("{} pixels at this --width are only {reached:.0} dots an inch; {way_out}", fit.bounds.width());
    match options.dpi {
        Some(dpi) => return Err(Error::usage(format!("{message} to reach --dpi {dpi}"))),
        None if !format.is_vector() => observer.warning(&format!("{message} to reach {DEFAULT_DPI}")),
        None => {}
    }
    Ok(())
}

fn most_pixels(format: Format) -> usize {
    if format == Format::Png { ARXIV_PIXELS } else { MANY_PIXELS }
}

pub fn has_many_pixels(fit: &Fit, format: Format) -> bool {
    !format.is_vector() && fit.bounds.area() > most_pixels(format)
}

pub fn on_pixels(options: &Options, fit: &Fit, format: Format, observer: &dyn Observer) {
    if !has_many_pixels(fit, format) {
        return;
    }
    // A legend may yet add to it.
    let room = if options.has_legend() { 0.6 } else { 0.98 } * most_pixels(format) as f64;
    // A thin strip keeps its height, which is that of its text.
    let is_strip = fit.bounds.width().max(fit.bounds.height()) > 64 * fit.bounds.width().min(fit.bounds.height());
    let excess = (fit.bounds.area() as f64 / room).powf(if is_strip { 1.0 } else { 0.5 });
    let is_plain = options.style() == Style::Plot && !options.is_decorated(format) && options.walk.is_none();
    let is_for_print = options.width.is_some() && options.scale.is_none() && options.shrink.is_none() && fit.scale > 1;
    let dpi = fit.pixel_points.map_or(0.0, |points| POINTS_IN_AN_INCH / points);
    let way_out = match (fit.scale as f64 / excess) as usize {
        _ if is_for_print && dpi < 2.0 * options.dpi.unwrap_or(DEFAULT_DPI) as f64 => {
            "a lower --dpi or --width".to_owned()
        }
        scale @ 1.. if options.scale.is_some() && (is_plain || scale >= 16) => format!("--scale {scale}"),
        _ if is_plain && fit.is_of_cells => {
            let factor = (options.shrink.unwrap_or(1) as f64 * excess / fit.scale as f64).ceil();
            format!("--shrink {factor}{}", if options.scale.is_some() { " in place of --scale" } else { "" })
        }
        _ if fit.is_of_cells => fewer_cells(options).to_owned(),
        _ => "a smaller --scale".to_owned(),
    };
    observer.warning(&format!(
        "the picture has {} megapixels{}; {way_out} makes a smaller one",
        fit.bounds.area() / 1_000_000,
        if format == Format::Png { ", and arXiv warns above 34" } else { "" }
    ));
}

/// The way to make all of the cells so many times as large in print.
fn enlarging(options: &Options, fit: &Fit, points_in_a_pixel: f64, times: f64) -> String {
    // Margins of whole pixels may take a little more of a wider figure.
    let points = 1.03 * times * points_in_a_pixel * fit.bounds.width() as f64;
    let fits_a_page = points * (fit.bounds.height() as f64 / fit.bounds.width() as f64).max(1.0) < limits::PAGE_POINTS;
    let or_wider = format!(
        ", or --width {:.0}mm{}",
        (points / POINTS_IN_A_MILLIMETRE).ceil(),
        if options.scale.is_some() { " and no --scale" } else { "" }
    );
    format!("use {}{}", fewer_cells(options), if fits_a_page { &or_wider } else { "" })
}

/// Warns of labels and lines that are too small to see. `label` is the size of the smallest in pixels.
pub fn on_cells(
    options: &Options,
    sheet: &Sheet,
    label: Option<f64>,
    fit: &Fit,
    format: Format,
    observer: &dyn Observer,
) {
    let printed = |pixels: f64, least: f64| fit.pixel_points.filter(|points| pixels * points < least - 1e-6);
    if let Some((em, points)) = label.and_then(|em| Some((em, printed(em, SMALLEST_TEXT)?))) {
        let way_out = enlarging(options, fit, points, SMALLEST_TEXT / (em * points));
        observer.warning(&format!(
            "the labels print at {:.1} pt, too small to read; {way_out}",
            (10.0 * em * points).floor() / 10.0
        ));
    } else if let Some(em) = label.filter(|&em| em < SMALLEST_TEXT && !format.is_vector()) {
        observer.warning(&format!("the labels are {em:.1} pixels high, too small to read; {}", finer(options)));
    } else if sheet.look.path || sheet.look.is_board() {
        let (lines, width) = if sheet.look.path { ("path", sheet.path_width()) } else { ("grid", sheet.grid_width()) };
        if let Some(points) = printed(width, THINNEST_LINE) {
            let way_out = enlarging(options, fit, points, (THINNEST_LINE / (width * points)).max(1.0));
            observer.warning(&format!(
                "the cells are so small that the {lines} prints at {:.2} pt, where journals ask for {THINNEST_LINE}; {way_out}",
                width * points
            ));
        } else if sheet.pitch < 3.0 && !format.is_vector() {
            observer.warning(&format!("the cells have too few pixels for the {lines} to be seen; {}", finer(options)));
        }
    }
}

fn fewer_cells(options: &Options) -> &'static str {
    match (options.size, options.rings, options.count) {
        (None, Some(_), _) => "fewer --rings",
        (None, None, Some(_)) => "a smaller --count",
        _ => "a smaller --size",
    }
}

fn finer(options: &Options) -> &'static str {
    if options.scale.is_some() { "leave out --scale" } else { "give a larger --scale" }
}

/// In millimetres, with some to spare.
fn wider(fit: &Fit, times: f64) -> f64 {
    let points = fit.pixel_points.map_or(Sizing::USUAL_WIDTH, |points| points * fit.bounds.width() as f64);
    (1.05 * times * points / POINTS_IN_A_MILLIMETRE).ceil()
}

/// `label` is the size in pixels of the smallest label in any inset.
pub fn on_insets(options: &Options, label: f64, framed: &Framed, fit: &Fit, observer: &dyn Observer) {
    let points = label / framed.em * framed.shrunk_to.unwrap_or(options.text_points());
    if points < SMALLEST_TEXT {
        observer.warning(&format!(
            "the labels of an inset print at {:.1} pt, too small to read; use a smaller SIZE in --inset N:SIZE, or --width {:.0}mm",
            (10.0 * points).floor() / 10.0,
            // Its cells are rounded up to whole pixels, which are smaller in a wider figure.
            wider(fit, 1.2 * SMALLEST_TEXT / points)
        ));
    }
}

pub fn on_text(options: &Options, framed: &Framed, fit: &Fit, format: Format, observer: &dyn Observer) {
    let asked = options.text_points();
    if let Some(points) = framed.shrunk_to {
        let size = (10.0 * points).floor() / 10.0;
        observer.warning(&format!(
            "the text does not fit at {asked} pt, so it is set at {size} pt; shorten it, or use --width {:.0}mm",
            wider(fit, asked / points)
        ));
    } else if framed.em < SMALLEST_TEXT && !format.is_vector() && options.dpi.is_some() && framed.has_text {
        let dpi = (2.0 * SMALLEST_TEXT / asked * POINTS_IN_AN_INCH).ceil();
        observer.warning(&format!("the text is {:.1} pixels high, too small to read; use --dpi {dpi}", framed.em));
    }
}
