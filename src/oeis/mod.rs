//! Sequences: a rule on a layout, or an entry of the OEIS catalogue.

mod catalogue;
mod print;
mod reading;
#[cfg(test)]
mod tests;

pub use print::TermsFormat;

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use crate::error::{Error, Result};
use crate::layout::{Board, Layout};
use crate::observer::Observer;
use crate::rule::{Recipe, Rule};
use crate::{limits, memory, names};
use catalogue::{CATALOGUE, Entry};
use reading::Reading;

/// An integer sequence that lives on a grid: a [`Rule`] on a [`Layout`], or an entry of the OEIS.
///
/// ```
/// use seqgrid::{Layout, Sequence};
///
/// let entry = Sequence::oeis("A326409")?;
/// assert_eq!(entry.offset(), 1);
/// assert_eq!(entry.terms(1..=6)?, [2, -1, -1, 3, -1, 3]);
///
/// // The same by its parts, and far out.
/// let far = 1_000_000_000_000_000_000;
/// assert_eq!(Sequence::new(Layout::Hilbert).terms(far..=far + 4)?, entry.terms(far..=far + 4)?);
/// # Ok::<(), seqgrid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub(crate) board: Board,
    pub(crate) recipe: Recipe,
    entry: Option<&'static Entry>,
}

impl From<Layout> for Sequence {
    fn from(layout: Layout) -> Self {
        Self::new(layout)
    }
}

impl Sequence {
    /// The minesweeper sequence of a layout, numbered from 1.
    pub fn new(layout: Layout) -> Self {
        Self { board: Board::new(layout), recipe: Rule::Minesweeper.recipe(), entry: None }
    }

    /// The entry of the [catalogue](Self::catalogue) with an A-number such as `A274820`.
    pub fn oeis(a_number: &str) -> Result<Self> {
        let digits = a_number.trim().trim_start_matches(['A', 'a']);
        let wanted = format!("A{digits:0>6}");
        Self::catalogue().find(|sequence| sequence.a_number() == Some(&wanted)).ok_or_else(|| {
            let nearest = names::nearest(&wanted, CATALOGUE.iter().map(|entry| entry.a_number));
            let is_slip = strsim::damerau_levenshtein(&wanted, nearest) <= 2;
            Error::usage(format!(
                "{} is not in the catalogue; {}`render list` shows it, and --input draws any b-file",
                names::quote(a_number),
                if is_slip { format!("did you mean {nearest}? ") } else { String::new() },
            ))
        })
    }

    /// Every OEIS entry that this library computes.
    ///
    /// ```
    /// for entry in seqgrid::Sequence::catalogue() {
    ///     println!("{:?}: {:?}, by {:?}", entry.a_number(), entry.summary(), entry.author());
    /// }
    /// ```
    pub fn catalogue() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().map(|entry| Self { board: entry.board, recipe: entry.recipe, entry: Some(entry) })
    }

    /// Takes another rule. An OEIS entry then keeps its numbering of the grid, and is an entry no more.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { board: self.board, recipe: rule.recipe(), entry: None }
    }

    /// Puts this number in the first cell.
    #[must_use]
    pub fn with_start(mut self, start: u64) -> Self {
        self.board.start = start;
        self
    }

    /// Swaps x and y in the layout. The picture is mirrored, and the terms stay the same.
    #[must_use]
    pub fn transposed(mut self) -> Self {
        self.board.transposed ^= true;
        self
    }

    /// The index of the first term.
    pub fn offset(&self) -> u64 {
        self.board.start
    }

    /// The A-number of an OEIS entry.
    pub fn a_number(&self) -> Option<&'static str> {
        self.entry.map(|entry| entry.a_number)
    }

    /// One line on what an OEIS entry is.
    pub fn summary(&self) -> Option<&'static str> {
        self.entry.map(|entry| entry.summary)
    }

    /// Who contributed an OEIS entry.
    pub fn author(&self) -> Option<&'static str> {
        self.entry.map(|entry| entry.author)
    }

    /// a(n) for each n in the range. A mine is −1.
    pub fn terms(&self, range: RangeInclusive<u64>) -> Result<Vec<i64>> {
        let indices = self.indices(range)?;
        let mut terms =
            memory::reserved(usize::try_from(indices.end - indices.start).unwrap_or(usize::MAX), "the terms")?;
        self.stream(indices, &(), &mut |batch| {
            terms.extend_from_slice(batch);
            Ok(())
        })?;
        Ok(terms)
    }

    /// Prints the same terms as [`terms`](Self::terms) while they are computed, without holding them all.
    ///
    /// ```
    /// use seqgrid::{Sequence, TermsFormat};
    ///
    /// let mut text = Vec::new();
    /// Sequence::oeis("A274820")?.write_terms(0..=2, TermsFormat::BFile, &mut text, &())?;
    /// assert_eq!(text, b"0 0\n1 1\n2 2\n");
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn write_terms(
        &self,
        range: RangeInclusive<u64>,
        format: TermsFormat,
        mut out: impl Write,
        observer: &dyn Observer,
    ) -> Result<()> {
        print::write(self, self.indices(range)?, format, &mut out, observer)
    }

    /// The places of these terms, counting from 0.
    pub(crate) fn indices(&self, range: RangeInclusive<u64>) -> Result<Range<u64>> {
        if range.is_empty() {
            return Ok(0..0);
        }
        let (offset, (from, to)) = (self.offset(), range.into_inner());
        let Some(first) = from.checked_sub(offset) else {
            return Err(Error::usage(format!("the sequence begins at n = {offset}, so --from cannot be {from}")));
        };
        if to > limits::LAST_NUMBER {
            let last = limits::LAST_NUMBER;
            return Err(Error::limit(format!(
                "n passes the limit of 2^63 - 1 = {last}; ask for earlier or fewer terms"
            )));
        }
        Ok(first..to - offset + 1)
    }

    pub(crate) fn stream(
        &self,
        indices: Range<u64>,
        observer: &dyn Observer,
        consume: &mut dyn FnMut(&[i64]) -> Result<()>,
    ) -> Result<()> {
        if indices.is_empty() {
            return Ok(());
        }
        let board = self.entry.map_or(self.board, |entry| Board { start: self.board.start, ..entry.board });
        self.reading().stream(board, self.recipe, indices, observer, consume)
    }

    fn reading(&self) -> Reading {
        self.entry.map_or(Reading::Walk, |entry| entry.reading)
    }

    /// Whether the terms are the numbers of the cells, so that no two are the same.
    pub(crate) fn is_numbering(&self) -> bool {
        self.recipe == Recipe::Number && self.reading().covers_the_grid()
    }

    /// Whether the layout, rule and start alone would give the same terms.
    pub(crate) fn is_plain(&self) -> bool {
        self.reading() == Reading::Walk && self.recipe == self.recipe.rule().recipe()
    }

    pub(crate) fn check_drawable(&self) -> Result<()> {
        match self.entry {
            Some(Entry { a_number, summary, reading, .. }) if !reading.covers_the_grid() => Err(Error::usage(format!(
                "{a_number} ({summary}) is not a value on a grid, so it has no picture; \
                 `render terms {a_number}` prints it"
            ))),
            _ => Ok(()),
        }
    }

    /// The rings in the entry's own plot.
    pub(crate) fn plotted_rings(&self) -> Option<u64> {
        self.entry?.plotted_rings
    }

    /// The board before any change by the user.
    pub(crate) fn original_board(&self) -> Board {
        self.entry.map_or(Board::new(self.board.layout), |entry| entry.board)
    }
}
