//! From the options of a figure of cells to its field, and on to a scene or a text.

use std::io::{self, Write};

use super::crowding;
use super::options::Options;
use super::print::{self, Fit};
use super::supply::{self, Role, Supply};
use crate::encode::{self, Format, Page, TextBoard};
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::layout::Region;
use crate::limits;
use crate::observer::Observer;
use crate::oeis::Sequence;
use crate::palette::{Colouring, Colours};
use crate::raster::Paint;
use crate::rule::{Field, MineList, Recipe, Source, Survey};
use crate::scene::{Labels, Legend, Look, Plot, Room, Scene, Sheet};

/// A field, and what is left to say about the user's list once its values are surveyed.
struct Prepared {
    field: Field,
    list: Option<List>,
}

enum List {
    Terms { count: usize, more: bool },
    Mines { largest: Option<u64> },
}

/// `check` sees the region before the slow work on it.
fn prepare(
    options: &Options,
    sequence: &Sequence,
    supply: Option<(Role, Supply)>,
    format: Format,
    observer: &dyn Observer,
    check: impl Fn(Region) -> Result<()>,
) -> Result<Prepared> {
    let fixed = options.region(sequence, format)?;
    fixed.map_or(Ok(()), &check)?;
    let (source, list) = match (supply, sequence.recipe) {
        (Some((Role::Terms, supply)), _) => {
            let wanted = fixed.map(|region| usize::try_from(region.highest(0).unwrap_or(0) + 1).unwrap_or(usize::MAX));
            let (terms, more) = supply.take(wanted, observer)?;
            let list = List::Terms { count: terms.len(), more };
            (Source::Terms(terms), Some(list))
        }
        (Some((Role::Mines, supply)), Recipe::Count(counting)) => {
            let mines = MineList::new(supply.take(None, observer)?.0, observer);
            let list = List::Mines { largest: mines.largest() };
            (Source::OwnMines(counting, mines), Some(list))
        }
        (_, recipe) => (Source::Rule(recipe), None),
    };
    let region = match (fixed, &source) {
        (Some(region), _) => region,
        (None, source) => {
            let count = if let Source::Terms(terms) = source { terms.len() as u64 } else { 1 };
            let region = options.checked(Region::holding(sequence.board, count), sequence, format)?;
            check(region)?;
            region
        }
    };
    if region.highest(0).is_none() {
        observer.warning("no cell of this window is on the board; check --origin X,Y, where y grows downwards");
    }
    Ok(Prepared { field: Field::prepare(region, source, options.modulus, observer)?, list })
}

impl Prepared {
    /// Surveys the values if the caller needs that or there is a list to speak of, and else returns an empty survey.
    fn survey(&self, is_needed: bool, observer: &dyn Observer) -> Survey<'_> {
        if !is_needed && self.list.is_none() {
            return Survey::default();
        }
        let survey = Survey::of(&self.field, observer);
        match self.list {
            Some(List::Terms { count, more }) if more || survey.numbers < count as u64 => observer.warning(&format!(
                "the figure holds {} of the terms, and the rest are left out; without --size and --origin it holds them all",
                survey.numbers
            )),
            Some(List::Mines { largest }) if survey.unknown > 0 => observer.warning(&format!(
                "the list of mines ends {}, which leaves {} cells unknown; give a longer list or a smaller --size",
                largest.map_or("below 0".to_owned(), |largest| format!("at {largest}")),
                survey.unknown
            )),
            _ => {}
        }
        survey
    }
}

fn longest_label(labels: Labels, region: Region, survey: &Survey) -> usize {
    match labels {
        Labels::Value => survey.longest(),
        Labels::Number => region.board.number_at(region.highest(0).unwrap_or(0)).to_string().len(),
        Labels::None => 1,
    }
}

pub fn write_text(
    options: &Options,
    sequence: &Sequence,
    supply: Option<(Role, Supply)>,
    format: Format,
    observer: &dyn Observer,
    out: &mut dyn Write,
) -> Result<io::Result<()>> {
    let labels = options.labels(format);
    let board = |region, width, is_signed| TextBoard { region, labels, path: options.path, width, is_signed }.checked();
    let early_check = |region| {
        let shows_numbers = sequence.recipe == Recipe::Number && options.role.is_none() && options.modulus.is_none();
        let known = if shows_numbers && labels == Labels::Value { Labels::Number } else { labels };
        let width = longest_label(known, region, &Survey::default());
        if format == Format::Txt { board(region, width, false).map(drop) } else { Ok(()) }
    };
    let prepared = prepare(options, sequence, supply, format, observer, early_check)?;
    let (field, survey) = (&prepared.field, prepared.survey(labels == Labels::Value, observer));
    if format == Format::Csv {
        return Ok(encode::write_csv(field, observer, out));
    }
    let is_signed = labels == Labels::Value && survey.extremes.is_some_and(|(low, _)| low.is_negative());
    Ok(board(field.region(), longest_label(labels, field.region(), &survey), is_signed)?.write(field, observer, out))
}

pub fn compose<T>(
    options: &Options,
    sequence: &Sequence,
    supply: Option<(Role, Supply)>,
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
    if let Some(List::Terms { count, .. }) = prepared.list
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
    let readable = look.readable_scale(side, region.rings().is_some(), longest_label, options.legend);
    let sheet = |scale, hairline| Sheet::new(region, look, legend, scale, hairline);
    let fit = options.fit(readable, format, |scale, hairline| sheet(scale, hairline).bounds)?;
    let sheet = sheet(fit.scale, fit.hairline);
    if format.is_vector() && Plot::embeds_image(&sheet, look) {
        format.check_pixels(if sheet.is_hex() || look.shrink.is_some() { sheet.plot } else { region.window })?;
    }
    Ok((fit, sheet))
}
