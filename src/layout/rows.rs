//! Rows of one width.

use std::ops::Range;
use std::sync::OnceLock;

use super::outline::Outline;
use super::piece::{Block, LISTED_CELLS, Listing, Piece, Shape};
use super::walk::{Framing, Grain, Walk, saturate};
use crate::grid::{Cell, Lattice, Window, cell};

/// Rows up to this width are too short to be pieces of their own, so bands of them list their cells.
const LISTED_WIDTH: u64 = 128;
const LISTED_HEIGHT: u64 = 256;

pub struct Rows {
    width: u64,
    /// Whether the odd ones run leftwards.
    snaking: bool,
}

impl Rows {
    /// A width out of range is refused elsewhere, and until then must do no harm.
    pub fn straight(width: u64) -> Self {
        Self { width: width.clamp(1, i64::MAX as u64), snaking: false }
    }

    pub fn snaking(width: u64) -> Self {
        Self { snaking: true, ..Self::straight(width) }
    }

    fn runs_leftwards(&self, y: u64) -> bool {
        self.snaking && y % 2 == 1
    }

    /// Turns a column of row `y` into its position along the row, and back.
    fn turned(&self, at: u64, y: u64) -> u64 {
        if self.runs_leftwards(y) { self.width - 1 - at } else { at }
    }

    fn index_along(&self, position: u64, y: u64) -> u64 {
        saturate(u128::from(y) * u128::from(self.width) + u128::from(position))
    }

    /// The positions along row `y` that lie in a clipped window.
    fn within(&self, window: Window, y: u64) -> Range<u64> {
        let [left, right] = [window.left, window.right - 1].map(|x| self.turned(x as u64, y));
        left.min(right)..left.max(right) + 1
    }

    fn line(&self, positions: Range<u64>, y: u64) -> Piece {
        Piece {
            first: self.index_along(positions.start, y),
            len: positions.end - positions.start,
            anchor: cell(self.turned(positions.start, y) as i64, y as i64),
            shape: Shape::Line { step: cell(if self.runs_leftwards(y) { -1 } else { 1 }, 0) },
        }
    }

    /// The most rows in a band that can list its cells.
    fn listed_height(&self) -> u64 {
        match self.width {
            1 => u64::MAX,
            2..=LISTED_WIDTH => LISTED_HEIGHT.min(LISTED_CELLS / self.width),
            _ => 1,
        }
    }

    /// Whole rows, from row `y` down.
    fn band(&self, y: u64, height: u64) -> Piece {
        let shape = match (self.width, height) {
            (1, _) => Shape::Line { step: cell(0, 1) },
            (_, 1) => return self.line(0..self.width, y),
            _ => {
                let listing = (height <= self.listed_height()).then(|| self.listing(y % 2));
                Shape::Block(Block::new(self.width as usize, height as usize, listing))
            }
        };
        let (first, len) = (self.index_along(0, y), height.saturating_mul(self.width));
        Piece { first, len, anchor: cell(0, y as i64), shape }
    }

    fn listing(&self, top: u64) -> &'static Listing {
        static LISTINGS: [[OnceLock<Listing>; 3]; LISTED_WIDTH as usize] =
            [const { [const { OnceLock::new() }; _] }; _];
        LISTINGS[self.width as usize - 1][if self.snaking { 1 + top as usize } else { 0 }].get_or_init(|| {
            let indices = top * self.width..(top + self.listed_height()) * self.width;
            indices.map(|index| self.cell(index) - cell(0, top as i64)).collect()
        })
    }
}

impl Walk for Rows {
    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn cell(&self, index: u64) -> Cell {
        let y = index / self.width;
        cell(self.turned(index % self.width, y) as i64, y as i64)
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<u64> {
        let (x, y) = (u64::try_from(x).ok().filter(|&x| x < self.width)?, u64::try_from(y).ok()?);
        Some(self.index_along(self.turned(x, y), y))
    }

    fn framing(&self) -> Framing {
        Framing::Strip(self.width)
    }

    fn outline(&self) -> Option<Outline> {
        Some(Outline::strip(self.width as i64))
    }

    fn leg_end(&self) -> Option<u64> {
        Some(1)
    }

    fn highest(&self, window: Window) -> Option<u64> {
        let y = window.bottom as u64 - 1;
        Some(self.index_along(self.within(window, y).end - 1, y))
    }

    fn cover(&self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        let rows = window.top as u64..window.bottom as u64;
        if (window.width() as u64) < self.width {
            return rows.for_each(|y| visit(self.line(self.within(window, y), y)));
        }
        let tallest = if grain == Grain::Fine { self.listed_height() } else { u64::MAX };
        rows.clone().step_by(tallest as usize).for_each(|y| visit(self.band(y, tallest.min(rows.end - y))));
    }

    fn follow(&self, mut indices: Range<u64>, longest: u64, visit: &mut dyn FnMut(Piece)) {
        let tallest = if longest <= LISTED_CELLS { self.listed_height() } else { u64::MAX };
        while !indices.is_empty() {
            let (y, position) = (indices.start / self.width, indices.start % self.width);
            let most = longest.min(indices.end - indices.start);
            let piece = match position {
                0 if most >= self.width => self.band(y, tallest.min(most / self.width)),
                _ => self.line(position..position + most.min(self.width - position), y),
            };
            indices.start += piece.len;
            visit(piece);
        }
    }

    /// It lies below the last row: beside its last cell, or its first where the next row runs the other way.
    fn highest_neighbour(&self, indices: Range<u64>) -> u64 {
        let (y, last) = ((indices.end - 1) / self.width, (indices.end - 1) % self.width);
        let first = indices.start.saturating_sub(y * self.width);
        let below = if self.snaking { self.width - 1 - first } else { last };
        self.index_along((below + 1).min(self.width - 1), y + 1)
    }
}
