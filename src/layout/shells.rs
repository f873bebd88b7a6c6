//! Walks that go round one shell after another, in straight legs.

use std::ops::Range;

use super::outline::Outline;
use super::piece::{Piece, Shape};
use super::walk::{Framing, Grain, NEAR, Walk, highest_beside, joined, saturate};
use crate::grid::{Cell, Lattice, Lines, Window, cell};

/// The step leads to a touching cell.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Cell,
    pub step: Cell,
    pub len: i64,
}

impl Leg {
    pub fn transposed(self) -> Self {
        Self { from: self.from.transposed(), step: self.step.transposed(), ..self }
    }

    /// The positions along the leg that lie in the window.
    #[inline]
    fn within(self, window: Window) -> Range<i64> {
        let along = |from: i64, step: i64, span: Range<i64>| match step {
            1 => span.start - from..span.end - from,
            -1 => from - span.end + 1..from - span.start + 1,
            _ if span.contains(&from) => 0..self.len,
            _ => 0..0,
        };
        let (x, y) =
            (along(self.from.x, self.step.x, window.columns()), along(self.from.y, self.step.y, window.rows()));
        x.start.max(y.start).max(0)..x.end.min(y.end).min(self.len)
    }

    #[inline]
    fn piece(self, first: u128, part: Range<i64>) -> Piece {
        Piece {
            first: saturate(first + part.start as u128),
            len: (part.end - part.start) as u64,
            anchor: self.from + self.step * part.start,
            shape: Shape::Line { step: self.step },
        }
    }
}

/// All that a walk of this family must say about itself.
pub trait Shells {
    const LATTICE: Lattice = Lattice::Square;
    const OUTLINE: Outline;
    const FRAMING: Framing;
    /// A cell's shell is the greatest of these lines through it.
    const SIDES: &'static [Lines];
    /// See [`Walk::leg_end`].
    const LEG_END: u64 = 2;

    /// The number of cells in earlier shells: a quadratic in `shell`.
    fn cells_before(shell: u128) -> u128;

    /// The shell that holds this index.
    fn shell_of(index: u128) -> u128;

    fn legs(&self, shell: i64) -> impl IntoIterator<Item = Leg>;

    /// Visits each leg of a shell with its first index.
    #[inline]
    fn each_leg(&self, shell: i64, mut visit: impl FnMut(u128, Leg)) {
        let mut first = Self::cells_before(shell as u128);
        for leg in self.legs(shell) {
            visit(first, leg);
            first += leg.len as u128;
        }
    }

    /// The first index of the last three shells before `end`. They enclose the others, and so do their neighbours.
    fn rim_before(end: u64) -> u64 {
        Self::cells_before(Self::shell_of(u128::from(end - 1)).saturating_sub(2)) as u64
    }

    fn each_piece_of(&self, indices: Range<u64>, longest: u64, mut visit: impl FnMut(Piece)) {
        let (start, end) = (u128::from(indices.start), u128::from(indices.end));
        for shell in (Self::shell_of(start)..).take_while(|&shell| Self::cells_before(shell) < end) {
            self.each_leg(shell as i64, |first, leg| {
                let position = |index: u128| index.saturating_sub(first).min(leg.len as u128) as i64;
                let longest = longest.min(1 << 40) as i64;
                for from in (position(start)..position(end)).step_by(longest as usize) {
                    visit(leg.piece(first, from..position(end).min(from + longest)));
                }
            });
        }
    }
}

impl<S: Shells> Walk for S {
    fn lattice(&self) -> Lattice {
        S::LATTICE
    }

    fn cell(&self, index: u64) -> Cell {
        let mut cell = Cell::default();
        self.each_leg(S::shell_of(index.into()) as i64, |first, leg| {
            if let Some(along) = u128::from(index).checked_sub(first).filter(|&along| along < leg.len as u128) {
                cell = leg.from + leg.step * along as i64;
            }
        });
        cell
    }

    fn index(&self, cell: Cell) -> Option<u64> {
        if !S::OUTLINE.contains(cell) {
            return None;
        } else if !NEAR.contains(cell) {
            return Some(u64::MAX);
        }
        let shell = S::SIDES.iter().fold(0, |shell, side| side.through(cell).max(shell));
        let mut index = 0;
        self.each_leg(shell, |first, leg| {
            let Cell { x, y } = cell - leg.from;
            let along = if leg.step.x == 0 { y * leg.step.y } else { x * leg.step.x };
            if (0..leg.len).contains(&along) && leg.from + leg.step * along == cell {
                index = first + along as u128;
            }
        });
        Some(saturate(index))
    }

    fn framing(&self) -> Framing {
        S::FRAMING
    }

    fn outline(&self) -> Option<Outline> {
        Some(S::OUTLINE)
    }

    fn leg_end(&self) -> Option<u64> {
        Some(S::LEG_END)
    }

    /// The outermost shell meets a window along its edges, where the indices run one way. So the highest is at an
    /// end of the top or bottom row.
    fn highest(&self, window: Window) -> Option<u64> {
        let ends = [window.top, window.bottom - 1].into_iter().flat_map(|y| {
            let row = S::OUTLINE.columns(y);
            let (left, right) = (row.start.max(window.left), row.end.min(window.right));
            (left < right).then(|| [cell(left, y), cell(right - 1, y)])
        });
        ends.flatten().filter_map(|end| self.index(end)).max()
    }

    fn cover(&self, window: Window, _: Grain, visit: &mut dyn FnMut(Piece)) {
        let window = window.intersection(NEAR);
        if window.is_empty() {
            return;
        }
        let (mut nearest, mut farthest) = (0, -1);
        for (low, high) in S::SIDES.iter().map(|side| side.across(window)) {
            (nearest, farthest) = (nearest.max(low), farthest.max(high));
        }
        for shell in nearest..=farthest {
            self.each_leg(shell, |first, leg| {
                let part = leg.within(window);
                if !part.is_empty() {
                    visit(leg.piece(first, part));
                }
            });
        }
    }

    fn follow(&self, indices: Range<u64>, longest: u64, visit: &mut dyn FnMut(Piece)) {
        self.each_piece_of(indices, longest, visit);
    }

    fn span(&self, count: u64, lines: Lines) -> (i64, i64) {
        let mut span = Piece::single(0, self.cell(0)).span(lines);
        self.each_piece_of(S::rim_before(count)..count, u64::MAX, |piece| span = joined(span, piece.span(lines)));
        span
    }

    /// Along the middle of a leg the neighbours run straight, so only the cells near its ends matter.
    fn highest_neighbour(&self, indices: Range<u64>) -> u64 {
        let mut highest = 0;
        self.each_piece_of(indices.start.max(S::rim_before(indices.end))..indices.end, u64::MAX, |piece| {
            let near_ends = (0..piece.len.min(S::LEG_END + 1)).flat_map(|along| [along, piece.len - 1 - along]);
            let beside = near_ends.map(|along| highest_beside(self, self.cell(piece.first + along)));
            highest = beside.fold(highest, u64::max);
        });
        highest
    }
}
