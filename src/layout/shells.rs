//! Walks that go round one shell after another, in straight legs.

use std::ops::Range;

use super::{Extent, Grain, Piece, Shape, Walk, saturate};
use crate::grid::{Cell, Lattice, Lines, Window};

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
pub trait Shells: Sync {
    const LATTICE: Lattice = Lattice::Square;
    const EXTENT: Extent;
    /// A cell's shell is its greatest distance from the origin across these lines.
    const BOUNDED_BY: &'static [Lines];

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

    fn extent(&self) -> Extent {
        S::EXTENT
    }

    fn index(&self, cell: Cell) -> u64 {
        let shell = S::BOUNDED_BY.iter().fold(0, |shell, lines| lines.through(cell).abs().max(shell));
        let mut index = 0;
        self.each_leg(shell, |first, leg| {
            let Cell { x, y } = cell - leg.from;
            let along = if leg.step.x == 0 { y * leg.step.y } else { x * leg.step.x };
            if (0..leg.len).contains(&along) && leg.from + leg.step * along == cell {
                index = first + along as u128;
            }
        });
        saturate(index)
    }

    fn cell(&self, index: u64) -> Cell {
        let mut cell = Cell::default();
        self.each_piece_of(index..index + 1, 1, |piece| cell = piece.anchor);
        cell
    }

    /// The outermost shell meets a window along its edges, where the indices run one way: a corner has the highest.
    fn highest(&self, mut window: Window) -> Option<u64> {
        if S::EXTENT == Extent::Triangle {
            window.right = window.right.min(window.bottom);
            window.top = window.bottom - 1;
        }
        window.corners().into_iter().filter(|_| !window.is_empty()).map(|corner| self.index(corner)).max()
    }

    fn cover(&self, window: Window, _: Grain, visit: &mut dyn FnMut(Piece)) {
        let (mut nearest, mut farthest) = (0, 0);
        for (low, high) in S::BOUNDED_BY.iter().map(|lines| lines.across(window)) {
            nearest = nearest.max(low).max(-high);
            farthest = farthest.max(high).max(-low);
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
}
