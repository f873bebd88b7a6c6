//! From a plot to the scene that a picture draws.

use rayon::prelude::*;

use super::cells::Cells;
use super::plot::Plot;
use super::points::Points;
use super::print::Fit;
use super::{Subject, advice};
use crate::encode::Format;
use crate::error::Result;
use crate::hilbert_map::approximate_point;
use crate::layout::Region;
use crate::observer::Observer;
use crate::palette::WHITE;
use crate::scene::{Dots, Labels, Scene};
use crate::settings::Options;
use crate::source::Survey;

pub struct Drawing<'a> {
    pub scene: Box<dyn Scene + 'a>,
    /// The printed size of a pixel, where the user gave a width or a resolution.
    pub pixel_points: Option<f64>,
}

/// Refuses what is wrong whatever the values are, before any work on them.
pub fn check(options: &Options, region: Region, format: Format) -> Result<()> {
    estimate(options, region, format).map(drop)
}

fn estimate(options: &Options, region: Region, format: Format) -> Result<Option<Fit>> {
    match region.numbering.layout.spiral() {
        Some(spiral) => Points::new(options, region, spiral, format)?.estimate(),
        None => Cells::new(options, region, format)?.estimate(),
    }
}

/// Says what the user would want to know before the values are computed.
pub fn warn_before_the_work(options: &Options, region: Region, format: Format, observer: &dyn Observer) {
    if let Ok(Some(fit)) = estimate(options, region, format) {
        advice::on_pixels(options, &fit, format, observer);
    }
}

pub fn compose<'a>(plot: &'a Plot, format: Format, observer: &'a dyn Observer) -> Result<Drawing<'a>> {
    match (&plot.subject, &plot.content) {
        (Subject::Cells(sequence), Some(content)) => {
            let (options, region) = (&plot.options, content.field.region());
            match region.numbering.layout.spiral() {
                Some(spiral) => Points::new(options, region, spiral, format)?.draw(sequence, content, observer),
                None => Cells::new(options, region, format)?.draw(sequence, content, observer),
            }
        }
        (&Subject::HilbertMap(steps), _) => of_the_map(&plot.options, steps, format, observer),
        (Subject::Cells(_), None) => unreachable!("a plot of cells has their content"),
    }
}

fn of_the_map(options: &Options, steps: u64, format: Format, observer: &dyn Observer) -> Result<Drawing<'static>> {
    let measure = |scale, hairline| Ok((Dots::bounds(steps, scale, hairline), ()));
    let (fit, ()) = options.fit(options.scale, Dots::readable_scale(steps), format, measure)?;
    advice::on_resolution(options, &fit, format, observer)?;
    advice::on_pixels(options, &fit, format, observer);
    let points = (0..=steps).into_par_iter().map(|step| approximate_point(step, steps)).collect();
    let background = (!options.is_transparent()).then(|| options.background().unwrap_or(WHITE));
    Ok(Drawing {
        scene: Box::new(Dots::new(points, fit.scale, fit.hairline, background)),
        pixel_points: fit.pixel_points,
    })
}

/// Written in full.
pub fn longest_label(labels: Labels, region: Region, survey: &Survey) -> usize {
    match labels {
        Labels::Value | Labels::Both => survey.longest(),
        Labels::Number => region.numbering.number_at(region.highest(0).unwrap_or(0)).to_string().len(),
        Labels::None => 1,
    }
}
