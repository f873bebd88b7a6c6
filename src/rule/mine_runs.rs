//! Counting rules along the walk, for the terms and the census.
//!
//! A block is a tile like any other. Along a straight leg no tile is needed: away from the leg's ends each of the
//! neighbours runs through consecutive numbers too, so the rows to add are slices of the number line. On a layout
//! that does not promise this, each cell is a run of its own.

use std::ops::Range;

use super::mines::{self, MineSet, Mines};
use super::minesweeper::{Counting, Rows};
use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::layout::{LISTED_CELLS, Layout, Numbering, Piece, Shape};
use crate::observer::{self, Observer};
use crate::primes::Plan;
use crate::simd;

const LONGEST_PIECE: u64 = 1 << 18;

/// A part of the walk that is counted at once. Its lines stay in the second-level cache.
const GROUP: u64 = 1 << 18;
const RUNS_IN_A_GROUP: usize = 1 << 11;

/// Codes are handed over once there are this many, while they are still in the cache.
const HANDFUL: usize = 1 << 12;

/// Cells in a row, and where their neighbours lie on the number line.
struct Run {
    indices: Range<u64>,
    /// For each neighbour that is on the board: the lowest of its indices, and whether they fall along the run.
    around: [Option<(u64, bool)>; 8],
}

impl Run {
    /// A part of a leg: one cell, or any that keep away from its ends.
    fn new(numbering: Numbering, counting: Counting, leg: Piece, step: Cell, part: Range<u64>) -> Self {
        let mut around = [None; 8];
        for (line, &aside) in around.iter_mut().zip(counting.neighbours(numbering.lattice())) {
            let index = |along: u64| numbering.index(leg.anchor + step * along as i64 + aside);
            *line = index(part.start).map(|first| {
                let last = if part.start + 1 == part.end { first } else { index(part.end - 1).unwrap_or(first) };
                debug_assert_eq!(first.abs_diff(last), part.end - part.start - 1, "the neighbours run straight");
                (first.min(last), last < first)
            });
        }
        Self { indices: leg.first + part.start..leg.first + part.end, around }
    }
    fn len(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    fn lines(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = self.around.iter().flatten().map(|&(lowest, _)| lowest);
        starts.chain([self.indices.start]).map(|start| start..start + self.len())
    }
}

/// A stretch of the walk with its primes ready.
pub struct MineRuns<'a> {
    observer: &'a dyn Observer,
    counting: Counting,
    mines: Mines,
    indices: Range<u64>,
}

impl<'a> MineRuns<'a> {
    /// The length of stretch that repays its own sieve, and keeps it to a few megabytes.
    pub const STRETCH: u64 = 1 << 24;

    /// The neighbours of `indices` all have numbers.
    pub fn new(mines: &Mines, counting: Counting, indices: Range<u64>, observer: &'a dyn Observer) -> Result<Self> {
        observer::go_on(observer)?;
        let mut mines = mines.clone();
        if counting.margin() == 0 {
            // Without neighbours the layout makes no difference, and one long leg is the quickest.
            mines.numbering.layout = Layout::Rows { width: 1 };
        }
        if let MineSet::Primes(primes) = &mut mines.set {
            *primes = Self::plan(mines.numbering, mines.highest, counting, indices.clone()).sieve(&())?.into();
        }
        Ok(Self { observer, counting, mines, indices })
    }

    fn plan(numbering: Numbering, highest: u64, counting: Counting, indices: Range<u64>) -> Plan {
        let (mut needs, mut lines) = (Vec::new(), Spans::default());
        let leg_end = leg_end(numbering);
        numbering.follow(indices, u64::MAX, |piece| match piece.shape {
            Shape::Block(_) => {
                mines::needs(numbering, piece.bounds().grown(1), highest, |numbers, cells| {
                    needs.push((numbers, cells))
                });
            }
            // The few numbers around a leg's ends that this misses are tested instead.
            Shape::Line { step } if piece.len / 2 > leg_end => {
                let middle = Run::new(numbering, counting, piece, step, leg_end..piece.len - leg_end);
                middle
                    .lines()
                    .for_each(|line| lines.add(line.start.saturating_sub(2 * leg_end)..line.end + 2 * leg_end));
            }
            Shape::Line { .. } => {}
        });
        needs.extend(
            lines
                .0
                .into_iter()
                .map(|line| (mines::numbers_of(numbering, line.clone(), highest), line.end - line.start)),
        );
        needs.sort_unstable_by_key(|(numbers, _)| numbers.start);
        let mut plan = Plan::default();
        needs.into_iter().for_each(|(numbers, cells)| plan.need(numbers, cells));
        plan
    }

    /// Visits parts of the stretch in order, each with the codes of its cells in any order.
    pub fn each_part(&self, mut visit: impl FnMut(Range<u64>, &[u8])) -> Result<()> {
        self.parts(|indices, _, codes| visit(indices, codes))
    }

    /// The codes of the stretch's cells, in order.
    pub fn in_order(&self) -> Result<Vec<u8>> {
        let mut ordered = Vec::with_capacity((self.indices.end - self.indices.start) as usize);
        self.parts(|indices, tile, codes| match tile {
            Some(tile) => ordered.extend(picked(self.mines.numbering, indices, tile, codes)),
            None => ordered.extend_from_slice(codes),
        })?;
        Ok(ordered)
    }

    /// Codes come in the order of the walk, or row by row where there is a tile.
    fn parts(&self, mut visit: impl FnMut(Range<u64>, Option<Window>, &[u8])) -> Result<()> {
        let (numbering, leg_end) = (self.mines.numbering, leg_end(self.mines.numbering));
        let (mut runs, mut scratch) = (Vec::new(), Scratch::default());
        let mut count = |piece: Piece| {
            if let Shape::Line { step } = piece.shape {
                runs.extend(
                    split_leg(piece.len, leg_end).map(|part| Run::new(numbering, self.counting, piece, step, part)),
                );
                let group = runs[0].indices.start..piece.indices().end;
                if group.end - group.start < GROUP && runs.len() < RUNS_IN_A_GROUP && group.end < self.indices.end {
                    return Ok(());
                }
            }
            scratch.count(self, &runs, |part, codes| visit(part, None, codes))?;
            runs.clear();
            if let Shape::Block(_) = piece.shape {
                let tile = piece.bounds();
                let codes = self.counting.tile(&self.mines, tile, self.observer)?;
                if codes.len() as u64 == piece.len {
                    visit(piece.indices(), Some(tile), &codes);
                } else {
                    visit(piece.indices(), None, &picked(numbering, piece.indices(), tile, &codes));
                }
            }
            Ok(())
        };
        let mut counted = Ok(());
        numbering.follow(self.indices.clone(), LONGEST_PIECE, |piece| {
            if counted.is_ok() {
                counted = count(piece);
            }
        });
        counted
    }
}

/// The codes of these indices in order, from those of a tile that holds them.
fn picked(numbering: Numbering, indices: Range<u64>, tile: Window, codes: &[u8]) -> Vec<u8> {
    let mut picked = Vec::with_capacity((indices.end - indices.start) as usize);
    numbering.follow(indices, LISTED_CELLS, |piece| match piece.shape {
        Shape::Block(block) => {
            let (from_corner, width) = (&codes[tile.slot(piece.anchor)..], tile.width());
            picked.extend(block.cells().iter().map(|&[x, y]| from_corner[usize::from(y) * width + usize::from(x)]));
        }
        Shape::Line { .. } => piece.for_each(|_, cell| picked.push(codes[tile.slot(cell)])),
    });
    picked
}

/// The cells at each end of a leg whose neighbours may turn a corner or leave the board.
fn leg_end(numbering: Numbering) -> u64 {
    numbering.leg_end().unwrap_or(u64::MAX)
}

/// The cells at the ends one by one, and the middle whole.
fn split_leg(len: u64, leg_end: u64) -> impl Iterator<Item = Range<u64>> {
    let middle = leg_end.min(len)..len.saturating_sub(leg_end).max(leg_end.min(len));
    let singly = |cells: Range<u64>| cells.map(|at| at..at + 1);
    singly(0..middle.start).chain([middle.clone()]).chain(singly(middle.end..len)).filter(|part| !part.is_empty())
}

/// Indices, as disjoint rising ranges. There are seldom more than five.
#[derive(Default)]
struct Spans(Vec<Range<u64>>);

impl Spans {
    fn add(&mut self, line: Range<u64>) {
        let touching =
            self.0.partition_point(|kept| kept.end < line.start)..self.0.partition_point(|kept| kept.start <= line.end);
        if touching.is_empty() {
            return self.0.insert(touching.start, line);
        }
        self.0[touching.start] =
            line.start.min(self.0[touching.start].start)..line.end.max(self.0[touching.end - 1].end);
        self.0.drain(touching.start + 1..touching.end);
    }
}

/// Buffers that one group of runs hands to the next.
#[derive(Default)]
struct Scratch {
    forwards: Vec<u8>,
    backwards: Vec<u8>,
    codes: Vec<u8>,
}

impl Scratch {
    fn count(&mut self, stretch: &MineRuns, runs: &[Run], mut visit: impl FnMut(Range<u64>, &[u8])) -> Result<()> {
        static NO_MINES: [u8; LONGEST_PIECE as usize] = [0; _];
        let mut lines = Spans::default();
        runs.iter().flat_map(Run::lines).for_each(|line| lines.add(line));
        let Spans(lines) = lines;
        let mut offsets = Vec::with_capacity(lines.len());
        self.forwards.clear();
        for line in &lines {
            let offset = self.forwards.len();
            offsets.push(offset);
            self.forwards.resize(offset + (line.end - line.start) as usize, 0);
            stretch.mines.line(line.clone(), &mut self.forwards[offset..], stretch.observer)?;
        }
        if runs.iter().flat_map(|run| run.around).flatten().any(|(_, falling)| falling) {
            simd::reverse(&self.forwards, &mut self.backwards);
        }
        let slice = |lowest: u64, len: usize, falling: bool| {
            let line = lines.partition_point(|line| line.end <= lowest);
            let offset = offsets[line] + (lowest - lines[line].start) as usize;
            if falling { &self.backwards[self.forwards.len() - offset - len..] } else { &self.forwards[offset..] }
        };

        let neighbours = stretch.counting.neighbours(stretch.mines.numbering.lattice()).len();
        self.codes.resize(2 * LONGEST_PIECE as usize, 0);
        let (mut filled, end) = (0, runs.last().map_or(0, |run| run.indices.end));
        for run in runs {
            let len = run.len() as usize;
            let around =
                run.around.map(|line| line.map_or(&NO_MINES[..], |(lowest, falling)| slice(lowest, len, falling)));
            let row = Rows {
                own: slice(run.indices.start, len, false),
                around: &around[..neighbours],
                width: len,
                stride: len,
            };
            stretch.counting.count(row, &mut self.codes[filled..][..len]);
            filled += len;
            if filled >= HANDFUL || run.indices.end == end {
                visit(run.indices.end - filled as u64..run.indices.end, &self.codes[..filled]);
                filled = 0;
            }
        }
        Ok(())
    }
}
