//! Each cell's own number.

use std::ops::Range;

use super::narrow::{FIRST, Width, any_width};
use super::{Consume, Narrow, Source, Tile, in_parallel};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::{Numbering, Piece, Region};
use crate::observer::Observer;
use crate::simd::vectorised;
use crate::value::Terms;

pub struct Numbers(pub Numbering);

impl Source for Numbers {
    fn stretch(&self, indices: Range<u64>, _: &dyn Observer, consume: Consume) -> Result<()> {
        in_parallel(indices, |batch| Ok(Terms::of_naturals(batch.map(|index| self.0.number_at(index)))), consume)
    }

    fn tile(&self, region: Region, tile: Window, _: &dyn Observer) -> Result<Tile> {
        let (window, mut pieces) = (tile.intersection(region.window), Vec::new());
        self.0.cover(window, |piece| pieces.push(piece));
        let lowest = pieces.first().map_or(0, |piece| piece.first);
        let highest = pieces.last().map_or(0, |piece| piece.indices().end - 1);
        let [least, greatest] = [lowest, highest].map(|index| i64::try_from(self.0.number_at(index)).ok());
        let narrow = least.zip(greatest).and_then(|(least, greatest)| Narrow::for_values(least, greatest, tile.area()));
        if let Some(mut narrow) = narrow {
            any_width!(&mut narrow.cells, cells => pieces.iter().for_each(|&piece| place(piece, lowest, tile, cells)));
            return Ok(Tile::Narrow(narrow));
        }
        let mut terms = Terms::off_board(tile.area());
        self.0.each_cell_in(window, |index, cell| terms.set_natural(tile.slot(cell), self.0.number_at(index)));
        Ok(Tile::Terms(terms))
    }

    fn is_total(&self) -> bool {
        true
    }
}

fn place<T: Width>(piece: Piece, lowest: u64, tile: Window, cells: &mut [T]) {
    let step = move |index: u64| T::of((index - lowest) as u32 + FIRST);
    let (bounds, first) = (piece.bounds(), (piece.first - lowest) as u32 + FIRST);
    let is_inside = bounds.intersection(tile) == bounds;
    if is_inside && let Some(steps) = piece.steps_by_rows() {
        vectorised!(_ => {
            for (steps, row) in steps.chunks(bounds.width()).zip(cells[tile.slot(piece.anchor)..].chunks_mut(tile.width())) {
                row.iter_mut().zip(steps).for_each(|(cell, &along)| *cell = T::of(first + u32::from(along)));
            }
        });
    } else if is_inside {
        piece.for_each(move |index, cell| cells[tile.slot(cell)] = step(index));
    } else {
        piece.for_each(move |index, cell| {
            if tile.contains(cell) {
                cells[tile.slot(cell)] = step(index);
            }
        });
    }
}
