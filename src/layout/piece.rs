//! Stretches of a walk with a simple shape. Working piece by piece spares evaluating the layout for each cell.

use std::ops::Range;
use std::sync::OnceLock;

use crate::grid::{Cell, Lines, Window, cell};

/// Following a walk in pieces of up to this many cells gives pieces that can list them.
pub const LISTED_CELLS: u64 = 4096;

/// Cells with consecutive indices.
#[derive(Clone, Copy)]
pub struct Piece {
    pub first: u64,
    pub len: u64,
    /// The first cell of a line, or the top-left corner of a block's bounds.
    pub anchor: Cell,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// The step leads to a touching cell.
    Line {
        step: Cell,
    },
    Block(Block),
}

/// Cells in some order within a rectangle, which they need not fill.
#[derive(Clone, Copy)]
pub struct Block {
    width: usize,
    height: usize,
    listing: Option<&'static Listing>,
    transposed: bool,
}

/// The cells of a small block, as it is and transposed.
pub struct Listing {
    /// The (x, y) of each step.
    cells: [Vec<[u8; 2]>; 2],
    /// The step at each cell, row by row, where they fill a rectangle.
    steps: [OnceLock<Vec<u16>>; 2],
}

impl FromIterator<Cell> for Listing {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let narrow = |at: i64| u8::try_from(at).expect("listed blocks are small");
        let (plain, transposed) =
            cells.into_iter().map(|Cell { x, y }| ([x, y].map(narrow), [y, x].map(narrow))).unzip();
        Self { cells: [plain, transposed], steps: Default::default() }
    }
}

impl Listing {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells[0].iter().map(|&[x, y]| cell(x.into(), y.into()))
    }
}

impl Block {
    /// A listing may go on past a block that fills its rectangle.
    pub(super) fn new(width: usize, height: usize, listing: Option<&'static Listing>) -> Self {
        Self { width, height, listing, transposed: false }
    }

    /// The (x, y) of each step, from the piece's anchor. Only for pieces that can list their cells.
    #[inline]
    pub fn cells(self) -> &'static [[u8; 2]] {
        let cells = &self.listing.expect("the block is a small one").cells[usize::from(self.transposed)];
        &cells[..cells.len().min(self.width * self.height)]
    }
}

impl Piece {
    pub(super) fn single(index: u64, cell: Cell) -> Self {
        Self { first: index, len: 1, anchor: cell, shape: Shape::Line { step: Cell { x: 1, y: 0 } } }
    }

    pub fn indices(self) -> Range<u64> {
        self.first..self.first.saturating_add(self.len)
    }

    #[inline]
    pub fn bounds(self) -> Window {
        match self.shape {
            Shape::Line { step } => {
                Window::of(self.anchor).hull(Window::of(self.anchor + step * (self.len - 1) as i64))
            }
            Shape::Block(block) => Window::new(self.anchor, block.width, block.height),
        }
    }

    /// The step at each cell of its bounds, row by row, where it is a whole listed block that fills them.
    pub fn steps_by_rows(self) -> Option<&'static [u16]> {
        let Shape::Block(Block { width, height, listing: Some(listing), transposed }) = self.shape else { return None };
        let cells = &listing.cells[usize::from(transposed)];
        let invert = || {
            let mut steps = vec![0; cells.len()];
            cells.iter().zip(0..).for_each(|(&[x, y], step)| steps[usize::from(y) * width + usize::from(x)] = step);
            steps
        };
        let is_whole = cells.len() == width * height && self.len == cells.len() as u64;
        is_whole.then(|| &listing.steps[usize::from(transposed)].get_or_init(invert)[..])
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

    /// Appends something of each cell, in order. Unlike pushing them one by one, this runs in vectors.
    #[inline(always)]
    pub fn list<T>(self, list: &mut Vec<T>, of: impl Fn(Cell) -> T) {
        let anchor = self.anchor;
        match self.shape {
            Shape::Line { step } => list.extend((0..self.len as i64).map(|along| of(anchor + step * along))),
            Shape::Block(block) => {
                let cells = block.cells().iter().take(self.len as usize);
                list.extend(cells.map(|&[x, y]| of(anchor + cell(x.into(), y.into()))));
            }
        }
    }

    /// The first and last line that meet a line of cells, or the bounds of a block.
    pub(super) fn span(self, lines: Lines) -> (i64, i64) {
        let Shape::Line { step } = self.shape else { return lines.across(self.bounds()) };
        let [from, to] = [self.anchor, self.anchor + step * (self.len - 1) as i64].map(|end| lines.through(end));
        (from.min(to), from.max(to))
    }

    pub(super) fn transposed(self) -> Self {
        let shape = match self.shape {
            Shape::Line { step } => Shape::Line { step: step.transposed() },
            Shape::Block(Block { width, height, listing, transposed }) => {
                Shape::Block(Block { width: height, height: width, listing, transposed: !transposed })
            }
        };
        Self { anchor: self.anchor.transposed(), shape, ..self }
    }
}
