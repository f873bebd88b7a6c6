//! Takes the census.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rayon::prelude::*;

use super::{Tallies, Tally};
use crate::error::Result;
use crate::layout::Board;
use crate::observer::{Observer, Stage};
use crate::oeis::Sequence;
use crate::parallel;
use crate::rule::{Code, Counting, MineRuns, Recipe};

pub fn tallies(sequence: &Sequence, indices: Range<u64>, observer: &dyn Observer) -> Result<Tallies> {
    match sequence.recipe {
        Recipe::Count(counting) => of_mines(sequence.board, counting, indices, observer),
        _ if sequence.is_numbering() => {
            Tallies::check(indices.end - indices.start)?;
            term_by_term(sequence, indices, observer)
        }
        _ => term_by_term(sequence, indices, observer),
    }
}

pub fn term_by_term(sequence: &Sequence, indices: Range<u64>, observer: &dyn Observer) -> Result<Tallies> {
    let stage = Stage::new(observer, "counting", indices.end - indices.start);
    let (mut tallies, mut numbers) = (Tallies::default(), sequence.offset() + indices.start..);
    sequence.stream(indices, observer, &mut |terms| {
        stage.advance(terms.len() as u64);
        terms
            .iter()
            .zip(&mut numbers)
            .try_for_each(|(&value, n)| tallies.add(Tally { value, count: 1, first: n, last: n }))
    })?;
    Ok(tallies)
}

/// A code's count, and the first and last part of the walk in which it was seen, as start and end.
#[derive(Clone, Copy)]
struct Seen {
    count: u64,
    first: (u64, u64),
    last: (u64, u64),
}

impl Seen {
    const NEVER: Self = Self { count: 0, first: (u64::MAX, 0), last: (0, 0) };

    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            first: self.first.min(other.first),
            last: self.last.max(other.last),
        }
    }
}

/// Counts whole parts without regard to order, then looks closely at the few that hold a first or last occurrence.
fn of_mines(board: Board, counting: Counting, indices: Range<u64>, observer: &dyn Observer) -> Result<Tallies> {
    Recipe::Count(counting).check_along(board, &indices)?;
    let total = indices.end - indices.start;
    let stage = Stage::new(observer, "counting", total);
    let count_stretch = |stretch: Range<u64>| -> Result<[Seen; Code::COUNT]> {
        let mut seen = [Seen::NEVER; Code::COUNT];
        MineRuns::new(board, counting, stretch.clone())?.each_part(|part, codes| {
            let part = (part.start, part.end);
            for (seen, count) in seen.iter_mut().zip(Code::tally(codes)).filter(|&(_, count)| count > 0) {
                seen.add(Seen { count, first: part, last: part });
            }
        });
        stage.advance(stretch.end - stretch.start);
        Ok(seen)
    };
    let stretches = parallel::cut(indices, (total / 16).next_power_of_two().clamp(1 << 16, MineRuns::STRETCH));
    let seen = stretches.par_bridge().map(count_stretch).try_reduce(
        || [Seen::NEVER; Code::COUNT],
        |mut seen, more| {
            seen.iter_mut().zip(more).for_each(|(seen, more)| seen.add(more));
            Ok(seen)
        },
    )?;

    let occurring = || (0u8..).zip(seen).filter(|(_, seen)| seen.count > 0);
    let parts: BTreeSet<_> = occurring().flat_map(|(_, seen)| [seen.first, seen.last]).collect();
    let look_closely = |(start, end): (u64, u64)| Ok((start, MineRuns::new(board, counting, start..end)?.in_order()));
    let ordered: BTreeMap<u64, Vec<u8>> = parts.into_par_iter().map(look_closely).collect::<Result<_>>()?;
    let mut tallies = Tallies::default();
    for (code, Seen { count, first: (first, _), last: (last, _) }) in occurring() {
        let number = |start: u64, at: Option<usize>| board.number_at(start + at.expect("it was counted there") as u64);
        tallies.add(Tally {
            value: Code::term(code),
            count,
            first: number(first, ordered[&first].iter().position(|&found| found == code)),
            last: number(last, ordered[&last].iter().rposition(|&found| found == code)),
        })?;
    }
    Ok(tallies)
}
