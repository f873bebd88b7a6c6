//! From the options of the Hilbert map's picture to its scene.

use rayon::prelude::*;

use super::options::Options;
use crate::encode::{Format, Page};
use crate::error::Result;
use crate::hilbert_map::approximate_point;
use crate::observer::Observer;
use crate::palette::WHITE;
use crate::scene::{Dots, Scene};

pub fn compose<T>(
    options: &Options,
    steps: u64,
    format: Format,
    observer: &dyn Observer,
    draw: impl FnOnce(&dyn Scene, Page) -> T,
) -> Result<T> {
    let fit =
        options.fit(Dots::readable_scale(steps), format, |scale, hairline| Dots::bounds(steps, scale, hairline))?;
    options.advise(&fit, format, observer)?;
    let points = (0..=steps).into_par_iter().map(|step| approximate_point(step, steps)).collect();
    let dots = Dots::new(points, fit.scale, fit.hairline, options.background.unwrap_or(WHITE));
    Ok(draw(&dots, options.page(&fit, &options.record(None), observer)))
}
