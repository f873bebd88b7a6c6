//! From the options of a figure of cells to its scene.

use super::crowding;
use super::options::Options;
use super::prepare::{longest_label, prepare};
use super::print::{self, Fit};
use super::supply::{self, Supply};
use crate::encode::{Format, Page};
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::layout::Region;
use crate::limits;
use crate::observer::Observer;
use crate::oeis::Sequence;
use crate::palette::{Colouring, Colours};
use crate::raster::Paint;
use crate::rule::Survey;
use crate::scene::{Labels, Legend, Look, Plot, Room, Scene, Sheet};

pub fn compose<T>(
    options: &Options,
    sequence: &Sequence,
    supply: Option<Supply>,
    format: Format,
    observer: &dyn Observer,
    draw: impl FnOnce(&dyn Scene, Page) -> T,
) -> Result<T> {
    let range = supply::collect(options.range.clone().into_iter().flat_map(<[_; 2]>::from))?;
    let early_check = |region| {
        let look = look(options, region, format)?;
        let (fit, _) = lay_out(
            options,
            region,
            &look,
            options.legend.then(Room::default),
            longest_label(look.labels, region, &Survey::default()),
            format,
        )?;
        if options.legend { Ok(()) } else { options.advise(&fit, format, &()) }
    };
    let prepared = prepare(options, sequence, supply, format, observer, early_check)?;
    let (field, region) = (&prepared.field, prepared.field.region());
    let look = look(options, region, format)?;

    let colours = Colours {
        ramp: options.ramp(sequence),
        reverse: options.reverse,
        range: range.get(0).zip(range.get(1)),
        log: options.log,
        background: options.background,
        counts_primes: field.counts_primes(),
        counts_mines: field.counting().is_some(),
        shows_mines: field.shows_mines(),
        behind_digits: look.board && look.labels != Labels::None,
    };
    let survey = prepared.survey(colours.needs_survey() || options.legend || look.labels == Labels::Value, observer);
    if look.labels == Labels::Value && survey.long_digits > limits::LABEL_DIGITS {
        return Err(Error::limit(format!(
            "the labels of the long terms pass the limit of {} digits; use --mod, --labels none or a smaller --size",
            limits::LABEL_DIGITS
        )));
    }
    let colouring = Colouring::new(colours, &survey);
    if let Some(count) = prepared.term_count()
        && !options.log
        && options.range.is_none()
        && crowding::is_crowded(field, count, colouring.scale())
    {
        observer.warning("a few terms are so far from the rest that most cells get one colour; try --log or --range");
    }

    // A cell that shows its number has no room for the mine symbol, so it is black as in a plot.
    let paint = Paint {
        field,
        colouring: &colouring,
        board: look.board,
        mine_symbols: look.board && look.labels != Labels::Number,
    };
    let legend = options.legend.then(|| Legend::new(paint, &survey));
    let longest = longest_label(look.labels, region, &survey);
    let (fit, sheet) = lay_out(options, region, &look, legend.as_ref().map(Legend::room), longest, format)?;
    options.advise(&fit, format, observer)?;
    let record = options.record(Some(region));
    let plot = Plot::new(sheet, look, paint, longest, legend);
    plot.label_size().inspect(|&em| print::advise_on_labels(em, &fit, format, observer));
    Ok(draw(&plot, options.page(&fit, &record, observer)))
}

fn look(options: &Options, region: Region, format: Format) -> Result<Look> {
    let cell_of = |&n: &u64| -> Result<Cell> {
        let index = n.checked_sub(region.board.start).filter(|_| n <= limits::LAST_NUMBER);
        index.map(|index| region.board.cell(index)).filter(|&cell| region.contains(cell)).ok_or_else(|| {
            Error::usage(format!("--mark {n}: no cell in the figure has that number; --labels number shows them"))
        })
    };
    Ok(Look {
        board: options.is_board(),
        labels: options.labels(format),
        path: options.path,
        marks: options.marks.iter().map(cell_of).collect::<Result<_>>()?,
        shrink: options.shrink.map(|factor| factor as usize),
    })
}

fn lay_out(
    options: &Options,
    region: Region,
    look: &Look,
    legend: Option<Room>,
    longest_label: usize,
    format: Format,
) -> Result<(Fit, Sheet)> {
    let side = region.window.width().max(region.window.height());
    let readable = look.readable_scale(side, region.board.is_hex(), longest_label, options.legend);
    let sheet = |scale, hairline| Sheet::new(region, look, legend, scale, hairline);
    let fit = options.fit(readable, format, |scale, hairline| sheet(scale, hairline).bounds)?;
    let sheet = sheet(fit.scale, fit.hairline);
    if format.is_vector() && Plot::embeds_image(&sheet, look) {
        format.check_pixels(if sheet.is_hex() || look.shrink.is_some() { sheet.plot } else { region.window })?;
    }
    Ok((fit, sheet))
}
