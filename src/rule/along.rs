//! A rule's values in the order of the walk.

use std::ops::Range;

use super::{Code, Greedy, MineRuns, Recipe, Rivals};
use crate::error::Result;
use crate::grid::Cell;
use crate::layout::{Board, Layout, Shape};
use crate::observer::Observer;
use crate::parallel;

/// Terms are handed over in batches of this many.
const BATCH: u64 = 1 << 18;

impl Recipe {
    /// Refuses a stretch of the walk that passes a limit.
    pub fn check_along(self, board: Board, indices: &Range<u64>) -> Result<()> {
        let last = indices.end.saturating_sub(1);
        board.check_index(last, "these cells")?;
        if matches!(self, Self::Greedy { .. }) && !self.is_three_colouring(board) {
            Greedy::check(indices.end)?;
        }
        if self.margin() == 0 || indices.is_empty() {
            return Ok(());
        }
        board.check_index(highest_neighbour(board, indices.clone()), "the neighbours of these cells")
    }

    /// Each new cell of the hexagonal spiral touches two earlier ones that touch each other. So the three values
    /// that `greedy-touch` starts with force the one pattern (q − r) mod 3, and no walk is needed.
    fn is_three_colouring(self, board: Board) -> bool {
        matches!(self, Self::Greedy { rivals: Rivals::Touching, .. }) && board.layout == Layout::Hex
    }

    /// The greedy rule's state before the first of `cells` cells, if this is such a rule.
    pub fn greedy(self, board: Board, cells: u64) -> Result<Option<Greedy>> {
        match self {
            Self::Greedy { rivals, least } => Greedy::new(board, rivals, least, cells).map(Some),
            _ => Ok(None),
        }
    }

    /// Hands over the values of these indices in order, a batch at a time.
    pub fn along(
        self,
        board: Board,
        indices: Range<u64>,
        observer: &dyn Observer,
        consume: &mut dyn FnMut(&[i64]) -> Result<()>,
    ) -> Result<()> {
        self.check_along(board, &indices)?;
        let batches = parallel::cut(indices.clone(), BATCH);
        if !self.is_three_colouring(board)
            && let Some(mut greedy) = self.greedy(board, indices.end)?
        {
            greedy.skip_to(indices.start, observer);
            let mut values = Vec::new();
            return parallel::cut(indices, Greedy::STRIDE).try_for_each(|batch| {
                values.clear();
                greedy.advance(batch.end, |_, _, value| values.push(value.into()));
                consume(&values)
            });
        }
        let values = |batch: Range<u64>| -> Result<Vec<i64>> {
            Ok(match self {
                Self::Count(counting) => {
                    MineRuns::new(board, counting, batch)?.in_order().into_iter().map(Code::term).collect()
                }
                Self::Greedy { least, .. } => {
                    let colour = |Cell { x: q, y: r }| (q - r).rem_euclid(3) + i64::from(least);
                    batch.map(|index| colour(Board::new(board.layout).cell(index))).collect()
                }
                Self::Number => batch.map(|index| board.number_at(index) as i64).collect(),
            })
        };
        parallel::stream(batches, 8 * BATCH as usize, values, |values| consume(&values?))
    }
}

fn highest_neighbour(board: Board, mut indices: Range<u64>) -> u64 {
    // Shells grow outwards, so on them only the last two matter, and a shell has fewer than 6√n cells.
    board.follow(indices.end - 1..indices.end, 1, |piece| {
        if let Shape::Line { .. } = piece.shape {
            indices.start = indices.start.max(piece.first.saturating_sub(12 * (piece.first.isqrt() + 1)));
        }
    });
    let mut highest = 0;
    board.follow(indices, u64::MAX, |piece| match piece.shape {
        Shape::Block(_) => highest = highest.max(board.highest(piece.bounds().grown(1)).unwrap_or(0)),
        Shape::Line { step } => {
            let len = piece.len as i64;
            let near_ends = (0..len.min(4)).flat_map(|along| [along, len - 1 - along]);
            for cell in near_ends.map(|along| piece.anchor + step * along) {
                let around = board.lattice().neighbours().iter().filter_map(|&aside| board.index(cell + aside));
                highest = around.fold(highest, u64::max);
            }
        }
    });
    highest
}
