//! From a figure to its plot: reads the user's lists, settles the window, and prepares the values.

use std::sync::Arc;

use super::plot::{Content, Plot};
use super::window::Contents;
use super::{Figure, Subject, compose, highlights, table};
use crate::encode::Format;
use crate::error::Result;
use crate::grid::Window;
use crate::layout::{Layout, Region};
use crate::observer::Observer;
use crate::sequence::{Definition, MineChoice, Sequence};
use crate::settings::Options;
use crate::source::{Field, Laid, Source};

impl Figure<'_> {
    /// The options have been checked for this format.
    pub(super) fn prepare_for(self, format: Format) -> Result<Plot> {
        let Self { subject, options, supply, walk, observer } = self;
        let Subject::Cells(mut sequence) = subject else { return Ok(Plot { subject, options, content: None }) };

        // All that can be refused without the lists is refused before they are read, which may take long.
        let mut highlights = highlights::read(&options, &sequence, observer)?;
        let waits_for_a_list = options.input.is_some() || options.grid.is_some() || options.walk.is_some();
        let is_settled = options.fixes_the_size() && !options.by_index && options.grid.is_none() || !waits_for_a_list;
        let known = is_settled.then(|| options.region(&sequence, format, contents_of(&sequence))).transpose()?;
        if let Some(region) = known {
            let source = supply.as_ref().map(|_| sequence.source()).transpose()?;
            check(&options, &sequence, source.as_deref(), region, format)?;
        }

        let (numbering, mut grid, mut has_more) = (sequence.numbering, None, false);
        match supply {
            Some(supply) if options.mines.is_some() => options.read_mines(supply, &mut sequence, observer)?,
            Some(supply) if options.grid.is_some() => grid = Some(supply.grid(observer)?),
            Some(supply) => {
                let cells = known.map(|region| region.highest(0).unwrap_or(0) + 1);
                has_more = options.read_terms(supply, &mut sequence, cells, options.speaks_of_numbers(), observer)?;
            }
            None => {}
        }
        if let Some(grid) = grid.as_ref().filter(|_| options.layout.is_none()) {
            let width = if sequence.numbering.transposed { grid.height } else { grid.width };
            sequence.numbering.layout = Layout::Rows { width: width as u64 };
        }
        if sequence.numbering != numbering {
            highlights = highlights::read(&options, &sequence, &())?;
        }
        let walk = walk.map(|supply| options.read_walk(supply, &sequence, observer)).transpose()?;

        let contents = match (&grid, &walk, contents_of(&sequence)) {
            (Some(grid), ..) => Contents::Grid(grid.width as u64, grid.height as u64),
            (None, Some(cells), Contents::Anything) => Contents::Walk(cells),
            (.., contents) => contents,
        };
        let region = known.map_or_else(|| options.region(&sequence, format, contents), Ok)?;
        if let Some(grid) = grid {
            let window = Window::new(region.xy_window().corner(), grid.width, grid.height);
            let laid = Laid { numbering: sequence.numbering, window, values: Arc::new(grid.values) };
            sequence = sequence.defined_by(Definition::Grid(laid));
        }
        let source = sequence.source()?;
        match known {
            Some(_) => source.check(region)?,
            None => check(&options, &sequence, Some(&*source), region, format)?,
        }
        options.warn_of_the_idle(&sequence, format, observer);
        if region.highest(0).is_none() {
            observer.warning("no cell of this window is on the board; check its X,Y, where y grows downwards");
        } else if options.count.is_some() && !region.meets(region.window) {
            observer.warning("--count keeps the first numbers, and none is in this window; give --size in its place");
        }
        if !format.is_text() {
            compose::warn_before_the_work(&options, region, format, observer);
        }
        let content = Content::new(Field::prepare(region, source, sequence.modulus, observer)?, highlights, walk);
        warn_of_the_unseen(&content, &sequence, has_more, observer)?;
        Ok(Plot { subject: Subject::Cells(sequence), options, content: Some(content) })
    }
}

fn contents_of(sequence: &Sequence) -> Contents<'static> {
    match &sequence.definition {
        Definition::Terms(listed) => Contents::Terms(listed.end()),
        _ => Contents::Anything,
    }
}

/// Refuses a region that the source, the format or the page cannot take.
fn check(
    options: &Options,
    sequence: &Sequence,
    source: Option<&dyn Source>,
    region: Region,
    format: Format,
) -> Result<()> {
    source.map_or(Ok(()), |source| source.check(region))?;
    options.check_region(region, format)?;
    if format.is_text() {
        table::check(options, sequence, region, format)
    } else {
        compose::check(options, region, format)
    }
}

/// Says where the window and the user's list do not match.
fn warn_of_the_unseen(content: &Content, sequence: &Sequence, has_more: bool, observer: &dyn Observer) -> Result<()> {
    let region = content.field.region();
    let outside = content.walk.iter().flatten().filter(|&&cell| !region.contains(cell)).count();
    if outside > 0 {
        observer
            .warning(&format!("{outside} cells of the walk lie outside the window; without a size it holds them all"));
    }
    let (given, remedy) = match &sequence.definition {
        Definition::Terms(listed) => (&listed.terms, "without --size and --origin it holds them all"),
        Definition::Grid(laid) => (&laid.values, "they lie outside the window or off the board of this --layout"),
        _ if matches!(sequence.mines, MineChoice::Listed(_)) => {
            sequence.warn_of_unknown(content.survey(observer)?.unknown, observer);
            return Ok(());
        }
        _ => return Ok(()),
    };
    let shown = content.survey(observer)?.numbers;
    if has_more || shown < given.iter().count() as u64 {
        observer.warning(&format!("the figure holds {shown} of the terms, and the rest are left out; {remedy}"));
    }
    Ok(())
}
