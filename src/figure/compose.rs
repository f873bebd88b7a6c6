//! From a plot to the scene that a picture draws.

use rayon::prelude::*;

use super::plot::{Content, Plot};
use super::print::{self, Fit};
use super::{Subject, crowding};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::hilbert_map::approximate_point;
use crate::layout::Region;
use crate::limits;
use crate::observer::Observer;
use crate::palette::{Colouring, Colours, WHITE};
use crate::raster::Paint;
use crate::scene::{CellScene, Dots, Labels, Legend, Look, Room, Scene, Sheet};
use crate::sequence::{Definition, Sequence};
use crate::settings::{Ends, Options};
use crate::source::Survey;
use crate::value::Terms;

pub struct Drawing<'a> {
    pub scene: Box<dyn Scene + 'a>,
    /// The printed size of a pixel, where the user gave a width or a resolution.
    pub pixel_points: Option<f64>,
}

/// Refuses what is wrong whatever the values are, before any work on them.
pub fn check(options: &Options, region: Region, format: Format) -> Result<()> {
    let look = look(options, region, format)?;
    let longest = longest_label(look.labels, region, &Survey::EMPTY);
    let (fit, _) = lay_out(options, region, &look, options.has_legend().then(Room::default), longest, format)?;
    if options.has_legend() { Ok(()) } else { options.advise(&fit, format, &()) }
}

/// Says what the user would want to know before the values are computed.
pub fn warn_before_the_work(_: &Options, _: Region, _: Format, _: &dyn Observer) {}

pub fn compose<'a>(plot: &'a Plot, format: Format, observer: &'a dyn Observer) -> Result<Drawing<'a>> {
    match (&plot.subject, &plot.content) {
        (Subject::Cells(sequence), Some(content)) => of_cells(&plot.options, sequence, content, format, observer),
        (&Subject::HilbertMap(steps), _) => of_the_map(&plot.options, steps, format, observer),
        (Subject::Cells(_), None) => unreachable!("a plot of cells has their content"),
    }
}

fn of_the_map(options: &Options, steps: u64, format: Format, observer: &dyn Observer) -> Result<Drawing<'static>> {
    let fit =
        options.fit(Dots::readable_scale(steps), format, |scale, hairline| Dots::bounds(steps, scale, hairline))?;
    options.advise(&fit, format, observer)?;
    let points = (0..=steps).into_par_iter().map(|step| approximate_point(step, steps)).collect();
    let dots = Dots::new(points, fit.scale, fit.hairline, options.background().unwrap_or(WHITE));
    Ok(Drawing { scene: Box::new(dots), pixel_points: fit.pixel_points })
}

fn of_cells<'a>(
    options: &Options,
    sequence: &Sequence,
    content: &'a Content,
    format: Format,
    observer: &'a dyn Observer,
) -> Result<Drawing<'a>> {
    let (field, region) = (&content.field, content.field.region());
    let look = look(options, region, format)?;
    let range = Terms::of_big(options.range.clone().into_iter().flat_map(|Ends(low, high)| [low, high]))?;
    let colours = Colours {
        ramp: options.ramp(sequence),
        listed: Vec::new(),
        reverse: options.reverse,
        range: range.get(0).map(Into::into).zip(range.get(1).map(Into::into)),
        log: options.log,
        background: options.background(),
        is_transparent: options.is_transparent(),
        counts_primes: field.counts_primes(),
        counts_mines: field.counting().is_some(),
        shows_mines: field.shows_mines(),
        behind_digits: look.board && look.labels != Labels::None,
    };
    let needs_survey = colours.needs_survey() || options.has_legend() || look.labels == Labels::Value;
    let survey = content.survey_if(needs_survey, observer)?;
    if look.labels == Labels::Value && survey.long_digits > limits::LABEL_DIGITS {
        return Err(Error::limit(format!(
            "the labels of the long terms pass the limit of {} digits; use --mod, --labels none or a smaller --size",
            limits::LABEL_DIGITS
        )));
    }
    let colouring = content.colouring.get_or_init(|| Colouring::new(colours, survey));
    if let Definition::Terms(listed) = &sequence.definition
        && !options.log
        && options.range.is_none()
        && crowding::is_crowded(&listed.terms, sequence.modulus, colouring.scale())
    {
        observer.warning("a few terms are so far from the rest that most cells get one colour; try --log or --range");
    }

    // A cell that shows its number has no room for the mine symbol, so it is black as in a plot.
    let mine_symbols = look.board && look.labels != Labels::Number;
    let paint = Paint { field, colouring, highlights: &content.highlights, observer, board: look.board, mine_symbols };
    let legend = options.has_legend().then(|| Legend::new(paint, survey));
    let longest = longest_label(look.labels, region, survey);
    let (fit, sheet) = lay_out(options, region, &look, legend.as_ref().map(Legend::room), longest, format)?;
    options.advise(&fit, format, observer)?;
    let scene = CellScene::new(sheet, look, paint, longest, legend);
    scene.label_size().inspect(|&em| print::advise_on_labels(em, &fit, format, observer));
    Ok(Drawing { scene: Box::new(scene), pixel_points: fit.pixel_points })
}

fn look(options: &Options, region: Region, format: Format) -> Result<Look> {
    let cell_of = |n: u64| {
        region.cell_of(n).ok_or_else(|| {
            Error::usage(format!("--mark {n}: no cell in the figure has that number; --labels number shows them"))
        })
    };
    Ok(Look {
        board: options.is_board(),
        labels: options.labels(format),
        path: options.path,
        marks: options.marks.numbers().map(cell_of).collect::<Result<_>>()?,
        shrink: options.shrink.map(|factor| factor as usize),
    })
}

pub fn longest_label(labels: Labels, region: Region, survey: &Survey) -> usize {
    match labels {
        Labels::Value | Labels::Both => survey.longest(),
        Labels::Number => region.board.number_at(region.highest(0).unwrap_or(0)).to_string().len(),
        Labels::None => 1,
    }
}

fn lay_out(
    options: &Options,
    region: Region,
    look: &Look,
    legend: Option<Room>,
    longest_label: usize,
    format: Format,
) -> Result<(Fit, Sheet)> {
    let side = region.across().0.max(region.across().1);
    let readable = look.readable_scale(side, region.board.is_hex(), longest_label, options.has_legend());
    let sheet = |scale, hairline| Sheet::new(region, look, legend, scale, hairline);
    let fit = options.fit(readable, format, |scale, hairline| sheet(scale, hairline).bounds)?;
    let sheet = sheet(fit.scale, fit.hairline);
    if format.is_vector() && CellScene::embeds_image(&sheet, look) {
        format.check_pixels(if sheet.is_hex() || look.shrink.is_some() { sheet.plot } else { region.window })?;
    }
    Ok((fit, sheet))
}
