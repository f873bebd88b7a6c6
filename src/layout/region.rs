//! The cells that a figure shows: a window of a square grid, or whole rings of the hexagonal one.

use std::ops::Range;

use super::Board;
use crate::grid::{Cell, Lattice, Window, cell};

#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub board: Board,
    /// On hexagons, the rhombus of axial coordinates around the rings.
    pub window: Window,
}

impl Region {
    /// The region of a size at the layout's own origin. On hexagons the width counts the cells across.
    pub fn at_origin(board: Board, width: usize, height: usize) -> Self {
        let (half_width, half_height) = ((width as i64 - 1) / 2, height as i64 / 2);
        let window = match board.lattice() {
            Lattice::Hex => Window::of(cell(0, 0)).grown(half_width),
            // The spiral's first N² numbers lean one way when N is even, and its transpose leans the other.
            _ if board.is_centred() && board.transposed => {
                Window::new(cell(-(width as i64 / 2), -((height as i64 - 1) / 2)), width, height)
            }
            _ if board.is_centred() => Window::new(cell(-half_width, -half_height), width, height),
            _ => Window::sized(width, height),
        };
        Self { board, window }
    }

    /// The smallest square or hexagon that holds the first `count` cells.
    pub fn holding(board: Board, count: u64) -> Self {
        let bounds = board.bounds(count);
        let side = match board.lattice() {
            Lattice::Square => bounds.width().max(bounds.height()),
            Lattice::Hex => {
                let last = board.cell(count.saturating_sub(1));
                2 * last.x.abs().max(last.y.abs()).max((last.x + last.y).abs()) as usize + 1
            }
        };
        Self::at_origin(board, side, side)
    }

    pub fn rings(self) -> Option<i64> {
        self.board.is_hex().then_some(self.window.right - 1)
    }

    /// The columns of row `y` that are shown and on the board.
    pub fn columns(self, y: i64) -> Range<i64> {
        let row = match self.rings() {
            _ if !self.window.rows().contains(&y) => 0..0,
            Some(rings) => -rings - y..rings - y + 1,
            None => self.board.columns(y),
        };
        row.start.max(self.window.left)..row.end.min(self.window.right)
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns(cell.y).contains(&cell.x)
    }

    /// The highest index in the region and the `margin` cells around it.
    pub fn highest(self, margin: i64) -> Option<u64> {
        match self.rings() {
            Some(rings) => Some(3 * (rings + margin) as u64 * (rings + margin + 1) as u64),
            None => self.board.highest(self.window.grown(margin)),
        }
    }

    /// These rows from the top of the page down. On hexagons r grows upwards.
    pub fn downwards(self, rows: Range<i64>) -> impl Iterator<Item = i64> {
        let is_hex = self.board.is_hex();
        rows.clone().map(move |y| if is_hex { rows.start + rows.end - 1 - y } else { y })
    }

    /// The window in parts of about this many cells, as one reads a page: bands of rows, or pieces of a long row.
    pub fn reading_order(self, cells: usize) -> impl Iterator<Item = Window> {
        let (window, is_hex) = (self.window, self.board.is_hex());
        let parts = window.split(cells.min(window.width()), (cells / window.width()).max(1));
        parts.map(move |part| if is_hex { Window { top: 1 - part.bottom, bottom: 1 - part.top, ..part } } else { part })
    }

    /// Overwrites the cells of a tile that are not in the region.
    pub fn blank_outside<T: Copy>(self, tile: Window, cells: &mut [T], blank: T) {
        // Every region is convex.
        if tile.corners().into_iter().all(|corner| self.contains(corner)) {
            return;
        }
        for (y, row) in tile.rows().zip(cells.chunks_exact_mut(tile.width())) {
            let columns = self.columns(y);
            let [start, end] =
                [columns.start, columns.end].map(|x| (x.clamp(tile.left, tile.right) - tile.left) as usize);
            row[..start].fill(blank);
            row[end..].fill(blank);
        }
    }
}
