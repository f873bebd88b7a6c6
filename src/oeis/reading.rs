//! The ways in which an entry turns a grid of values into a list of terms.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::layout::{HILBERT, Numbering, Square};
use crate::observer::{self, Observer};
use crate::rule::{Greedy, Recipe};
use crate::{limits, parallel};

const BATCH: u64 = 1 << 14;

type Consume<'a> = &'a mut dyn FnMut(&[i64]) -> Result<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The values along the board's own walk.
    Walk,
    /// The board's numbers along another walk.
    Along(Numbering),
    /// The values at the multiples of a step.
    Ray(Cell),
    /// The numbers at the multiples of a step, plus one: for an entry that counts its cells from 1 and its terms from 0.
    RayPlusOne(Cell),
    /// How far each cell of the walk lies in a direction.
    Coordinate(Cell),
    /// The index at which a greedy rule first gives each value.
    FirstOccurrences,
    /// The sum of the Hilbert curve's indices on each antidiagonal.
    AntidiagonalSums,
    /// Gosper's (2·4ᵛ + 1)/3, where 2ᵛ is the largest power of 2 that divides n.
    QuadrupleGaps,
}

impl Reading {
    pub fn covers_the_grid(self) -> bool {
        matches!(self, Self::Walk | Self::Along(_))
    }

    /// Hands over the terms at these places, of which there is at least one, in order.
    pub fn stream(
        self,
        numbering: Numbering,
        recipe: Recipe,
        places: Range<u64>,
        observer: &dyn Observer,
        consume: Consume,
    ) -> Result<()> {
        let number = |cell: Cell| numbering.number(cell).map(i128::from);
        match self {
            Self::Walk => unreachable!("the values along the walk are those of the source itself"),
            Self::Along(walk) => independent(numbering, places, |place| number(walk.cell(place)), consume),
            Self::Ray(step) if recipe == Recipe::Number => {
                independent(numbering, places, |place| number(on_ray(step, place)?), consume)
            }
            Self::Ray(step) => greedy_ray(numbering, recipe, step, places, observer, consume),
            Self::RayPlusOne(step) => {
                independent(numbering, places, |place| Some(number(on_ray(step, place)?)? + 1), consume)
            }
            Self::Coordinate(direction) => {
                let coordinate = |Cell { x, y }| Some((direction.x * x + direction.y * y).into());
                independent(numbering, places, |place| coordinate(numbering.cell(place)), consume)
            }
            Self::FirstOccurrences => first_occurrences(numbering, recipe, places, observer, consume),
            Self::AntidiagonalSums => independent(numbering, places, antidiagonal_sum, consume),
            Self::QuadrupleGaps => independent(
                numbering,
                places,
                |place| Some((2 * 4i128.pow((place + 1).trailing_zeros()) + 1) / 3),
                consume,
            ),
        }
    }
}

/// For terms that need no earlier ones. `term` gives `None` for one that is too large.
fn independent(
    numbering: Numbering,
    places: Range<u64>,
    term: impl Fn(u64) -> Option<i128> + Sync,
    consume: Consume,
) -> Result<()> {
    let checked = |place: u64| {
        term(place).and_then(|term| i64::try_from(term).ok()).ok_or_else(|| {
            let n = numbering.number_at(place);
            Error::limit(format!("a({n}) passes the limit of 2^63 - 1 on a term; ask for earlier or fewer terms"))
        })
    };
    // The terms tend to grow, so this refuses nearly every such request before anything is printed.
    checked(places.end - 1)?;
    let batch = |places: Range<u64>| places.map(checked).collect::<Result<Vec<_>>>();
    parallel::stream(parallel::cut(places, BATCH), 8 * BATCH as usize, batch, |terms| consume(&terms?))
}

fn on_ray(step: Cell, place: u64) -> Option<Cell> {
    (place <= limits::COORDINATE).then(|| step * place as i64)
}

fn greedy_ray(
    numbering: Numbering,
    recipe: Recipe,
    step: Cell,
    places: Range<u64>,
    observer: &dyn Observer,
    consume: Consume,
) -> Result<()> {
    let cells_to =
        |place| on_ray(step, place).and_then(|cell| numbering.index(cell)?.checked_add(1)).unwrap_or(u64::MAX);
    let Recipe::Greedy { rivals, least } = recipe else { return Ok(()) };
    let mut greedy = Greedy::new(numbering, rivals, least, cells_to(places.end - 1))?;
    greedy.skip_to(cells_to(places.start) - 1, observer)?;
    places.map(cells_to).try_for_each(|cells| {
        let mut term = 0;
        greedy.advance(cells, |_, _, value| term = value.into());
        consume(&[term])
    })
}

/// A value is taken only when all smaller ones are, so the first occurrences are the records.
fn first_occurrences(
    numbering: Numbering,
    recipe: Recipe,
    values: Range<u64>,
    observer: &dyn Observer,
    consume: Consume,
) -> Result<()> {
    if values.end - 1 > limits::FIRST_OCCURRENCE {
        let limit = limits::FIRST_OCCURRENCE;
        return Err(Error::limit(format!("n passes this sequence's limit of {limit}; ask for earlier or fewer terms")));
    }
    let Recipe::Greedy { rivals, least } = recipe else { return Ok(()) };
    let mut greedy = Greedy::new(numbering, rivals, least, limits::GREEDY_CELLS)?;
    let (mut awaited, mut walked) = (0, 0);
    while awaited < values.end {
        walked += Greedy::STRIDE;
        Greedy::check(walked)?;
        observer::go_on(observer)?;
        let mut found = Vec::new();
        greedy.advance(walked, |index, _, value| {
            if u64::from(value) == awaited {
                found.extend(values.contains(&awaited).then_some(index as i64));
                awaited += 1;
            }
        });
        if awaited <= values.start {
            observer.progress("walking", awaited, values.start);
        } else {
            consume(&found)?;
        }
    }
    Ok(())
}

fn antidiagonal_sum(diagonal: u64) -> Option<i128> {
    /// An antidiagonal crosses the blocks of one size in few different ways, so each is summed once.
    fn within(block: Square, diagonal: i64, known: &mut HashMap<(usize, u8, i64), i128>) -> i128 {
        let key = (block.side(), block.orientation(), diagonal);
        if let Some(&sum) = known.get(&key).or((block.side() == 1).then_some(&0)) {
            return sum;
        }
        let mut sum = 0;
        for ((corner, copy), order) in block.copies().zip(0..) {
            let (side, diagonal) = (copy.side() as i64, diagonal - corner.x - corner.y);
            let cells = side - (diagonal - (side - 1)).abs();
            if cells > 0 {
                sum += i128::from(cells) * order * i128::from(side).pow(2) + within(copy, diagonal, known);
            }
        }
        known.insert(key, sum);
        sum
    }

    (diagonal < 1 << 31).then(|| within(HILBERT.first_square(diagonal + 1), diagonal as i64, &mut HashMap::new()))
}
