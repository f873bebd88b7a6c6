//! Greedy rules: each cell takes the least value that no earlier rival holds. They are sequential by nature.

mod dense;
mod sparse;
mod steps;

use std::ops::Range;

use dense::Dense;
use sparse::Sparse;
use steps::Stepping;

use super::Rivals;
use super::moves::Sight;
use crate::error::{Error, Result};
use crate::grid::{Cell, Window};
use crate::layout::Numbering;
use crate::limits;
use crate::observer::{self, Observer, Stage};
use crate::parallel;

/// A greedy rule part of the way along its walk.
pub struct Greedy {
    numbering: Numbering,
    least: u32,
    next: u64,
    store: Store,
}

/// The values that the cells so far have taken.
trait Taken {
    /// Gives the next cell the least value from 0 that none of its rivals holds.
    fn take(&mut self, cell: Cell) -> u32;

    #[inline]
    fn walk(&mut self, numbering: Numbering, indices: Range<u64>, mut visit: impl FnMut(u64, Cell, u32)) {
        numbering.each_cell_of(indices, |index, cell| visit(index, cell, self.take(cell)));
    }
}

enum Store {
    TwoLines(Dense<2>),
    ThreeLines(Dense<3>),
    FourLines(Dense<4>),
    ThinLines(Sparse),
    Steps(Stepping),
}

impl Greedy {
    /// The cells between two reports of progress.
    pub const STRIDE: u64 = 1 << 16;

    pub fn check(cells: u64) -> Result<()> {
        if cells > limits::GREEDY_CELLS {
            return Err(Error::limit(format!(
                "a greedy value depends on every earlier cell, and this needs {cells} cells, past the limit of {}; \
                 ask for fewer, or stay nearer the first cell",
                limits::GREEDY_CELLS
            )));
        }
        Ok(())
    }

    /// Gets ready for the first `cells` cells.
    pub fn new(numbering: Numbering, rivals: Rivals, least: u32, cells: u64) -> Result<Self> {
        Self::check(cells)?;
        if let Rivals::Moves(moves) = rivals {
            moves.check(numbering.layout)?;
        }
        let (bounds, span) = (numbering.bounds(cells), |lines| numbering.span(cells, lines));
        let store = match rivals.sight(numbering.lattice()) {
            Sight::Steps(steps) => Store::Steps(Stepping::new(steps, bounds)?),
            Sight::Lines(lines) => match (lines, is_thin(bounds)) {
                (&[a, b], false) => Store::TwoLines(Dense::new([a, b], span)),
                (&[a, b, c], false) => Store::ThreeLines(Dense::new([a, b, c], span)),
                (&[a, b, c, d], false) => Store::FourLines(Dense::new([a, b, c, d], span)),
                _ => Store::ThinLines(Sparse::new(numbering, lines, cells)?),
            },
        };
        Ok(Self { numbering, least, next: 0, store })
    }

    /// Goes on up to index `end`, and visits the index, cell and value of each step.
    pub fn advance(&mut self, end: u64, mut visit: impl FnMut(u64, Cell, u32)) {
        let (indices, least) = (self.next..end, self.least);
        self.next = end;
        let visit = |index, cell, value| visit(index, cell, least + value);
        match &mut self.store {
            Store::TwoLines(taken) => taken.walk(self.numbering, indices, visit),
            Store::ThreeLines(taken) => taken.walk(self.numbering, indices, visit),
            Store::FourLines(taken) => taken.walk(self.numbering, indices, visit),
            Store::ThinLines(taken) => taken.walk(self.numbering, indices, visit),
            Store::Steps(taken) => taken.walk(self.numbering, indices, visit),
        }
    }

    /// As [`advance`](Self::advance), with progress.
    pub fn run(&mut self, end: u64, observer: &dyn Observer, mut visit: impl FnMut(u64, Cell, u32)) -> Result<()> {
        let stage = Stage::new(observer, "walking", end - self.next);
        for part in parallel::cut(self.next..end, Self::STRIDE) {
            self.advance(part.end, &mut visit);
            stage.advance(part.end - part.start);
            observer::go_on(observer)?;
        }
        Ok(())
    }

    pub fn skip_to(&mut self, index: u64, observer: &dyn Observer) -> Result<()> {
        self.run(index, observer, |_, _, _| {})
    }
}

/// Whether a bit for each value on each line would take far more memory than the cells do.
fn is_thin(bounds: Window) -> bool {
    let (short, long) = (bounds.width().min(bounds.height()), bounds.width().max(bounds.height()));
    long > (4 * short).max(1024)
}
