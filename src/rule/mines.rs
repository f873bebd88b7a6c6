//! Which numbers are mines, laid out as a plane of bytes.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use crate::error::Result;
use crate::grid::Window;
use crate::layout::{Numbering, Piece, Region, Shape};
use crate::limits;
use crate::observer::Observer;
use crate::primes::{Plan, Primes};
use crate::simd::vectorised;
use crate::value::{Integer, Terms};

/// A plane holds 0, 1 for a mine, or this, which outweighs any sum of mines.
pub const UNKNOWN: u8 = 16;

/// The user's own mines. Nothing is known beyond the largest.
#[derive(Debug, PartialEq, Eq)]
pub struct MineList {
    rising: Vec<u64>,
    first_unknown: u64,
}

impl MineList {
    pub fn new(terms: Terms, observer: &dyn Observer) -> Self {
        if terms.iter().any(Integer::is_negative) {
            observer
                .warning("the list of mines has negative terms, which no cell holds; --input draws terms as values");
        }
        let first_unknown = match terms.iter().max() {
            Some(Integer::Small(largest)) if largest >= 0 => largest as u64 + 1,
            Some(largest) if !largest.is_negative() => u64::MAX,
            _ => 0,
        };
        let mut rising = terms.into_naturals();
        rising.sort_unstable();
        rising.dedup();
        Self { rising, first_unknown }
    }

    pub fn rising(&self) -> &[u64] {
        &self.rising
    }

    /// The largest mine, where it is too large for any cell.
    pub fn beyond(&self) -> Option<u64> {
        self.largest().filter(|largest| self.rising.last() != Some(largest))
    }

    pub fn largest(&self) -> Option<u64> {
        self.first_unknown.checked_sub(1)
    }

    fn mark(&self, numbers: Range<u64>, plane: &mut [u8], slot: impl Fn(usize) -> usize) {
        let later = &self.rising[self.rising.partition_point(|&mine| mine < numbers.start)..];
        let mines = later.iter().take_while(|&&mine| mine < numbers.end).map(|&mine| (mine, 1));
        let unknown = (self.first_unknown.max(numbers.start)..numbers.end).map(|n| (n, UNKNOWN));
        for (n, mark) in mines.chain(unknown) {
            if let Some(byte) = plane.get_mut(slot((n - numbers.start) as usize)) {
                *byte = mark;
            }
        }
    }
}

/// Mines that a computation names, which may fail.
pub trait MineTest: Send + Sync {
    /// 1 for each mine among rising runs of indices, and 0 for each other cell.
    fn mines(&self, indices: &[Range<u64>], observer: &dyn Observer) -> Result<Vec<u8>>;
}

#[derive(Clone)]
pub enum MineSet {
    Primes(Arc<Primes>),
    Listed(Arc<MineList>),
    Tested(Arc<dyn MineTest>),
}

/// The mines on a board, up to the highest index that anyone needs.
#[derive(Clone)]
pub struct Mines {
    pub numbering: Numbering,
    pub set: MineSet,
    pub highest: u64,
}

/// The numbers of those indices that are not past `highest`.
pub fn numbers_of(numbering: Numbering, indices: Range<u64>, highest: u64) -> Range<u64> {
    numbering.number_at(indices.start.min(highest + 1))..numbering.number_at(indices.end.min(highest + 1))
}

/// The ranges of numbers in a window, rising, each with the count of its cells that are inside.
pub fn needs(numbering: Numbering, window: Window, highest: u64, mut need: impl FnMut(Range<u64>, u64)) {
    numbering.cover_coarsely(window, |piece| {
        let numbers = numbers_of(numbering, piece.indices(), highest);
        let cells = (numbers.end - numbers.start).min(piece.bounds().intersection(window).area() as u64);
        if cells > 0 {
            need(numbers, cells);
        }
    });
}

impl Mines {
    pub fn new(numbering: Numbering, set: MineSet) -> Self {
        Self { numbering, set, highest: limits::LAST_NUMBER.saturating_sub(numbering.start) }
    }

    /// Gets ready for a window in which no index past `highest` matters.
    pub fn prepare(&mut self, window: Window, highest: u64, observer: &dyn Observer) -> Result<()> {
        self.highest = highest;
        if let MineSet::Primes(primes) = &mut self.set {
            let mut plan = Plan::default();
            needs(self.numbering, window, highest, |numbers, cells| plan.need(numbers, cells));
            *primes = plan.sieve(observer)?.into();
        }
        Ok(())
    }

    /// A byte for each cell of the window, row by row.
    pub fn plane(&self, window: Window, observer: &dyn Observer) -> Result<Vec<u8>> {
        let mut plane = vec![0; window.area()];
        if let MineSet::Tested(test) = &self.set {
            let order = Region { end: self.highest + 1, ..Region::rectangle(self.numbering, window) }.order(window);
            let mines = test.mines(&order.runs, observer)?;
            order.slots.iter().zip(mines).for_each(|(&slot, mine)| plane[slot as usize] = mine);
            return Ok(plane);
        }
        let mut pieces = Vec::new();
        self.numbering.cover(window, |piece| pieces.push(piece));
        if let MineSet::Primes(primes) = &self.set {
            primes.prefetch(pieces.iter().map(|piece| self.numbering.number_at(piece.first)));
        }
        vectorised!(_ => {
            for &piece in &pieces {
                scatter(self, piece, window, &mut plane);
            }
        });
        Ok(plane)
    }

    /// A byte for each of these indices.
    pub fn line(&self, indices: Range<u64>, line: &mut [u8], observer: &dyn Observer) -> Result<()> {
        match &self.set {
            MineSet::Primes(primes) => {
                vectorised!(_ => primes.mark_line(numbers_of(self.numbering, indices, self.highest), line))
            }
            MineSet::Listed(_) => self.mark(indices, line, |along| along),
            MineSet::Tested(test) => line.copy_from_slice(&test.mines(&[indices], observer)?),
        }
        Ok(())
    }

    #[inline(always)]
    fn mark(&self, indices: Range<u64>, plane: &mut [u8], slot: impl Fn(usize) -> usize + Copy) {
        let numbers = numbers_of(self.numbering, indices, self.highest);
        match &self.set {
            MineSet::Primes(primes) => primes.mark(numbers, plane, slot),
            MineSet::Listed(list) => list.mark(numbers, plane, slot),
            MineSet::Tested(_) => unreachable!("a test is asked about a whole plane or line"),
        }
    }
}

/// Only the mines are placed, so the cost is that of one cell in twenty.
#[inline(always)]
fn scatter(mines: &Mines, piece: Piece, window: Window, plane: &mut [u8]) {
    let width = window.width();
    match piece.shape {
        Shape::Line { step } => {
            let (base, stride) = (window.slot(piece.anchor), (step.y * width as i64 + step.x) as isize);
            mines.mark(piece.indices(), plane, move |along| base.wrapping_add_signed(along as isize * stride));
        }
        Shape::Block(block) if piece.bounds().intersection(window) == piece.bounds() => {
            let (base, cells) = (window.slot(piece.anchor), block.cells());
            mines.mark(piece.indices(), plane, move |along| {
                let [x, y] = cells[along].map(usize::from);
                base + y * width + x
            });
        }
        Shape::Block(block) => {
            let (corner, cells) = (piece.anchor - window.corner(), block.cells());
            mines.mark(piece.indices(), plane, move |along| {
                let [x, y] = cells[along].map(i64::from);
                let (x, y) = ((corner.x + x) as usize, (corner.y + y) as usize);
                // A row above or below the window lands past the plane by itself.
                select_unpredictable(x < width, y.wrapping_mul(width).wrapping_add(x), usize::MAX)
            });
        }
    }
}
