//! Reads the user's lists into the sequence.

use std::sync::Arc;

use super::supply::Supply;
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::input::{List, Request};
use crate::observer::Observer;
use crate::rule::MineList;
use crate::sequence::{Definition, MineChoice, Sequence};
use crate::settings::Options;
use crate::source::Listed;
use crate::value::Integer;

impl Options {
    fn request(&self) -> Request {
        Request { column: self.column.clone(), ..Request::default() }
    }

    pub(super) fn read_mines(&self, supply: Supply, sequence: &mut Sequence, observer: &dyn Observer) -> Result<()> {
        let list = supply.list(&Request { are_mines: true, ..self.request() }, observer)?;
        sequence.mines = MineChoice::Listed(Arc::new(MineList::new(list.terms, observer)));
        Ok(())
    }

    /// Reads no more than the first `cells` cells need, and returns whether there were more terms.
    pub(super) fn read_terms(
        &self,
        supply: Supply,
        sequence: &mut Sequence,
        cells: Option<u64>,
        shows_numbers: bool,
        observer: &dyn Observer,
    ) -> Result<bool> {
        let wanted = cells.filter(|_| !self.by_index).map(|cells| usize::try_from(cells).unwrap_or(usize::MAX));
        let request = Request { wanted, by_index: self.by_index, ..self.request() };
        let List { mut terms, first_index, more, .. } = supply.list(&request, observer)?;
        if self.by_index && first_index == Some(0) && self.start.is_none() && sequence.offset() == 1 {
            sequence.numbering.start = 0;
        }
        let start = sequence.offset();
        let lead = first_index.map_or(0, |first| i128::from(first) - i128::from(start));
        if let Some(first) = first_index.filter(|_| lead != 0 && !self.by_index && shows_numbers) {
            observer.warning(&format!(
                "the file's first index is {first}, but its first term goes in cell {start}; --by-index puts each \
                 term in the cell that bears its index"
            ));
        }
        if self.by_index && lead < 0 {
            let early = usize::try_from(-lead).unwrap_or(usize::MAX).min(terms.len());
            let left_out = terms.values().take(early).filter_map(|value| value.number()).count();
            terms = terms.gathered(early..terms.len());
            if terms.len() == 0 {
                return Err(Error::input(format!(
                    "every index lies before the first cell, {start}; give a lower --start"
                )));
            }
            observer.warning(&format!("the first cell is number {start}, so {left_out} earlier terms are left out"));
        }
        let first = if self.by_index { lead.max(0) as u64 } else { 0 };
        *sequence = sequence.clone().defined_by(Definition::Terms(Listed { terms: Arc::new(terms), first }));
        Ok(more)
    }

    /// The cells of a walk, in its order.
    pub(super) fn read_walk(&self, supply: Supply, sequence: &Sequence, observer: &dyn Observer) -> Result<Vec<Cell>> {
        // Beside another list, --column is that one's.
        let is_alone = self.input.is_none() && self.mines.is_none();
        let list = supply.list(&if is_alone { self.request() } else { Request::default() }, observer)?;
        let cell_of = |(term, place): (Integer, u64)| {
            let cell = match term {
                Integer::Small(n @ 0..) => sequence.cell_of(n as u64),
                _ => Err(Error::input(format!("no cell has the number {:.40}", term.to_string()))),
            };
            cell.map_err(|error| Error::input(format!("term {place} of the walk: {}", error.message())))
        };
        list.terms.iter().zip(1..).map(cell_of).collect()
    }
}
