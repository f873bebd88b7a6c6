//! Counting rules along the walk, for the terms and the census.
//!
//! A block of a curve is a tile like any other. Along a straight leg no tile is needed: away from the leg's ends
//! each of the neighbours runs through consecutive numbers too, so the rows to add are slices of the number line.

use std::ops::Range;

use super::mines::{self, MineSet, Mines};
use super::minesweeper::Counting;
use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::layout::{Board, Piece, Shape};
use crate::primes::Plan;

/// The cells at each end of a leg whose neighbours may turn a corner or leave the board.
const LEG_END: u64 = 3;

const LONGEST_PIECE: u64 = 1 << 16;

/// A part of the walk that is counted at once. Its lines stay in the second-level cache.
const GROUP: u64 = 1 << 18;

/// Cells in a row, and where their neighbours lie on the number line.
struct Run {
    indices: Range<u64>,
    /// For each neighbour that is on the board: the lowest of its indices, and whether they fall along the run.
    around: [Option<(u64, bool)>; 8],
}

impl Run {
    fn len(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    fn lines(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = self.around.iter().flatten().map(|&(lowest, _)| lowest);
        starts.chain([self.indices.start]).map(|start| start..start + self.len())
    }
}

/// A stretch of the walk with its primes ready.
pub struct MineRuns {
    counting: Counting,
    mines: Mines,
    indices: Range<u64>,
}

impl MineRuns {
    /// The length of stretch that repays its own sieve, and keeps it to a few megabytes.
    pub const STRETCH: u64 = 1 << 24;

    /// `indices` have passed [`Recipe::check_along`](super::Recipe::check_along).
    pub fn new(board: Board, counting: Counting, indices: Range<u64>) -> Result<Self> {
        let highest = crate::limits::LAST_NUMBER - board.start;
        let mut needs = Vec::new();
        let mut runs = Vec::new();
        board.follow(indices.clone(), u64::MAX, |piece| match piece.shape {
            Shape::Block(_) => {
                mines::needs(board, piece.bounds().grown(1), highest, |numbers, cells| needs.push((numbers, cells)));
            }
            Shape::Line { step } => split_leg(board, counting, piece, step, &mut runs),
        });
        for line in joined_lines(&runs) {
            needs.push((mines::numbers_of(board, line.clone(), highest), line.end - line.start));
        }
        needs.sort_unstable_by_key(|(numbers, _)| numbers.start);
        let mut plan = Plan::default();
        needs.into_iter().for_each(|(numbers, cells)| plan.need(numbers, cells));
        Ok(Self { counting, mines: Mines { board, set: MineSet::Primes(plan.sieve(&())?), highest }, indices })
    }

    /// Visits parts of the stretch in order, each with the codes of its cells in any order.
    pub fn each_part(&self, mut visit: impl FnMut(Range<u64>, &[u8])) {
        self.parts(self.indices.clone(), |piece, codes| visit(piece.0, codes));
    }

    /// The codes of some of the stretch's cells, in order.
    pub fn in_order(&self, indices: Range<u64>) -> Vec<u8> {
        let mut ordered = Vec::with_capacity((indices.end - indices.start) as usize);
        self.parts(indices, |(indices, tile), codes| match tile {
            Some(tile) => self.mines.board.each_cell_of(indices, |_, cell| ordered.push(codes[tile.slot(cell)])),
            None => ordered.extend_from_slice(codes),
        });
        ordered
    }

    /// Codes come in the order of the walk, or row by row where there is a tile.
    fn parts(&self, indices: Range<u64>, mut visit: impl FnMut((Range<u64>, Option<Window>), &[u8])) {
        let mut runs: Vec<Run> = Vec::new();
        let mut scratch = Scratch::default();
        self.mines.board.follow(indices.clone(), LONGEST_PIECE, |piece| match piece.shape {
            Shape::Block(_) => {
                visit((piece.indices(), Some(piece.bounds())), &self.counting.tile(&self.mines, piece.bounds()));
            }
            Shape::Line { step } => {
                split_leg(self.mines.board, self.counting, piece, step, &mut runs);
                let group = runs[0].indices.start..piece.indices().end;
                if group.end - group.start >= GROUP || group.end == indices.end {
                    visit((group, None), scratch.count(self, &runs));
                    runs.clear();
                }
            }
        });
    }
}

fn split_leg(board: Board, counting: Counting, leg: Piece, step: Cell, runs: &mut Vec<Run>) {
    let run = |from: u64, len: u64| {
        let mut around = [None; 8];
        for (line, &aside) in around.iter_mut().zip(counting.neighbours(board.lattice())) {
            let index = |along: u64| board.index(leg.anchor + step * along as i64 + aside);
            *line = index(from).map(|first| {
                let last = if len == 1 { first } else { index(from + len - 1).unwrap_or(first) };
                debug_assert_eq!(first.abs_diff(last), len - 1, "neighbours run straight away from the ends of a leg");
                (first.min(last), last < first)
            });
        }
        Run { indices: leg.first + from..leg.first + from + len, around }
    };
    if leg.len <= 2 * LEG_END {
        return runs.extend((0..leg.len).map(|from| run(from, 1)));
    }
    runs.extend((0..LEG_END).map(|from| run(from, 1)));
    runs.push(run(LEG_END, leg.len - 2 * LEG_END));
    runs.extend((leg.len - LEG_END..leg.len).map(|from| run(from, 1)));
}

/// The indices that the runs need, as disjoint rising ranges.
fn joined_lines(runs: &[Run]) -> Vec<Range<u64>> {
    let mut lines: Vec<_> = runs.iter().flat_map(Run::lines).collect();
    lines.sort_unstable_by_key(|line| line.start);
    lines.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    lines
}

/// Buffers that one group of runs hands to the next.
#[derive(Default)]
struct Scratch {
    forwards: Vec<u8>,
    backwards: Vec<u8>,
    codes: Vec<u8>,
}

impl Scratch {
    fn count(&mut self, stretch: &MineRuns, runs: &[Run]) -> &[u8] {
        static NO_MINES: [u8; LONGEST_PIECE as usize] = [0; _];
        let lines = joined_lines(runs);
        let mut offsets = Vec::with_capacity(lines.len());
        self.forwards.clear();
        for line in &lines {
            let offset = self.forwards.len();
            offsets.push(offset);
            self.forwards.resize(offset + (line.end - line.start) as usize, 0);
            stretch.mines.line(line.clone(), &mut self.forwards[offset..]);
        }
        if runs.iter().flat_map(|run| run.around).flatten().any(|(_, falling)| falling) {
            reverse(&self.forwards, &mut self.backwards);
        }
        let slice = |lowest: u64, len: usize, falling: bool| {
            let line = lines.partition_point(|line| line.end <= lowest);
            let offset = offsets[line] + (lowest - lines[line].start) as usize;
            if falling { &self.backwards[self.forwards.len() - offset - len..] } else { &self.forwards[offset..] }
        };

        let neighbours = stretch.counting.neighbours(stretch.mines.board.lattice()).len();
        self.codes.resize(runs.iter().map(Run::len).sum::<u64>() as usize, 0);
        for run in runs {
            let len = run.len() as usize;
            let around =
                run.around.map(|line| line.map_or(&NO_MINES[..], |(lowest, falling)| slice(lowest, len, falling)));
            let codes = &mut self.codes[(run.indices.start - runs[0].indices.start) as usize..][..len];
            stretch.counting.row(slice(run.indices.start, len, false), &around[..neighbours], codes);
        }
        &self.codes
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn reverse(forwards: &[u8], backwards: &mut Vec<u8>) {
    backwards.resize(forwards.len(), 0);
    backwards.iter_mut().zip(forwards.iter().rev()).for_each(|(to, from)| *to = *from);
}
