//! From the options of a figure of cells to its field.

use super::options::Options;
use super::supply::{Role, Supply};
use crate::encode::Format;
use crate::error::Result;
use crate::layout::Region;
use crate::observer::Observer;
use crate::oeis::Sequence;
use crate::rule::{Field, MineList, Recipe, Source, Survey};
use crate::scene::Labels;

/// A field, and what is left to say about the user's list once its values are surveyed.
pub struct Prepared {
    pub field: Field,
    list: Option<List>,
}

enum List {
    Terms { count: usize, more: bool },
    Mines { largest: Option<u64> },
}

/// `check` sees the region before the slow work on it.
pub fn prepare(
    options: &Options,
    sequence: &Sequence,
    supply: Option<Supply>,
    format: Format,
    observer: &dyn Observer,
    check: impl Fn(Region) -> Result<()>,
) -> Result<Prepared> {
    let fixed = options.region(sequence, format)?;
    fixed.map_or(Ok(()), &check)?;
    let (source, list) = match (options.role.zip(supply), sequence.recipe) {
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
    /// How many of the user's own terms were read, if the field holds such.
    pub fn term_count(&self) -> Option<usize> {
        if let Some(List::Terms { count, .. }) = self.list { Some(count) } else { None }
    }

    /// Surveys the values if the caller needs that or there is a list to speak of, and else returns an empty survey.
    pub fn survey(&self, is_needed: bool, observer: &dyn Observer) -> Survey<'_> {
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

pub fn longest_label(labels: Labels, region: Region, survey: &Survey) -> usize {
    match labels {
        Labels::Value => survey.longest(),
        Labels::Number => region.board.number_at(region.highest(0).unwrap_or(0)).to_string().len(),
        Labels::None => 1,
    }
}
