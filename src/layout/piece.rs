//! Stretches of a walk with a simple shape. Working piece by piece spares evaluating the layout for each cell.

use std::ops::Range;

use super::curve::Block;
use crate::grid::{Cell, Window, cell};

/// Cells with consecutive indices.
#[derive(Clone, Copy)]
pub struct Piece {
    pub first: u64,
    pub len: u64,
    /// The first cell of a line, or the top-left cell of a block.
    pub anchor: Cell,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Line { step: Cell },
    Block(Block),
}

impl Piece {
    pub fn indices(self) -> Range<u64> {
        self.first..self.first.saturating_add(self.len)
    }

    #[inline]
    pub fn bounds(self) -> Window {
        match self.shape {
            Shape::Line { step } => {
                Window::of(self.anchor).hull(Window::of(self.anchor + step * (self.len as i64 - 1)))
            }
            Shape::Block(block) => Window::new(self.anchor, block.side(), block.side()),
        }
    }

    /// Visits the index and cell of each step, in order.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(u64, Cell)) {
        match self.shape {
            Shape::Line { step } => {
                self.indices().zip(0..).for_each(|(index, along)| visit(index, self.anchor + step * along));
            }
            Shape::Block(block) => {
                for (index, &[x, y]) in self.indices().zip(block.cells()) {
                    visit(index, self.anchor + cell(x.into(), y.into()));
                }
            }
        }
    }

    pub(super) fn transposed(self) -> Self {
        let shape = match self.shape {
            Shape::Line { step } => Shape::Line { step: step.transposed() },
            Shape::Block(block) => Shape::Block(block.transposed()),
        };
        Self { anchor: self.anchor.transposed(), shape, ..self }
    }
}
