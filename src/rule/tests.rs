//! The runs along a walk, against one cell at a time. Tiles are tested through pictures, in `tests/pixels.rs`.

use super::*;
use crate::layout::{Board, Layout};

fn slowly(board: Board, counting: Counting, index: u64) -> i64 {
    let here = board.cell(index);
    let is_mine = |cell| board.number(cell).is_some_and(primal::is_prime);
    let around = board.lattice().neighbours().iter().filter(|&&step| is_mine(here + step)).count() as i64;
    match counting {
        Counting::Minesweeper | Counting::MinesOnly if is_mine(here) => -1,
        Counting::MinesOnly => 0,
        Counting::Minesweeper | Counting::Neighbours => around,
        Counting::Block => around + i64::from(is_mine(here)),
    }
}

fn along(recipe: Recipe, board: Board, indices: std::ops::Range<u64>) -> crate::error::Result<Vec<i64>> {
    crate::Sequence::of_recipe(board, recipe).terms(board.start + indices.start..=board.start + indices.end - 1)
}

#[test]
fn counts_along_every_walk_are_right_near_and_far() {
    let mut random = fastrand::Rng::with_seed(3);
    let countings = [Counting::Minesweeper, Counting::MinesOnly, Counting::Neighbours, Counting::Block];
    for &layout in Layout::ALL {
        // Squares and triangular numbers lie at the ends of legs, where the neighbours turn.
        let corners =
            [0, 700, 1 << 20, 1 << 28].into_iter().flat_map(|k: u64| [k * k, k * (k + 1) / 2, 3 * k * (k + 1)]);
        for (round, corner) in corners.enumerate() {
            let board = Board { layout, transposed: random.bool(), start: random.u64(0..50) };
            let counting = countings[if round < 4 { round } else { 0 }];
            let indices = corner.saturating_sub(random.u64(0..400))..corner + if corner < 1 << 30 { 6000 } else { 300 };
            let expected: Vec<_> = indices.clone().map(|index| slowly(board, counting, index)).collect();
            assert!(
                along(Recipe::Count(counting), board, indices.clone()).unwrap() == expected,
                "{board:?} {indices:?}"
            );
        }
    }
}

#[test]
fn a_stretch_is_refused_exactly_when_a_neighbour_passes_the_last_number() {
    let recipe = Rule::Minesweeper.recipe();
    for &layout in Layout::ALL {
        for end in (1..200).step_by(7) {
            let (board, indices) = (Board::new(layout), end / 2..end);
            let around = |index| {
                board.lattice().neighbours().iter().filter_map(move |&step| board.index(board.cell(index) + step))
            };
            let highest = indices.clone().flat_map(around).chain([end - 1]).max().unwrap();
            let start = crate::limits::LAST_NUMBER - highest;
            assert!(along(recipe, Board { start, ..board }, indices.clone()).is_ok(), "{layout} {indices:?}");
            assert!(
                along(recipe, Board { start: start + 1, ..board }, indices.clone()).is_err(),
                "{layout} {indices:?}"
            );
        }
    }
}

#[test]
fn the_shortcut_on_touching_hexagons_equals_the_walk() {
    let (recipe, board, mut walked) = (Rule::GreedyTouch.recipe(), Board::new(Layout::Hex), Vec::new());
    Greedy::new(board, Rivals::Touching, 0, 100_000)
        .unwrap()
        .advance(100_000, |_, _, value| walked.push(i64::from(value)));
    assert!(along(recipe, board, 0..100_000).unwrap() == walked);
    assert!(along(recipe, board, 1 << 60..(1 << 60) + 3).is_ok());
}

#[test]
fn a_tally_counts_every_code() {
    let mut random = fastrand::Rng::with_seed(4);
    let codes: Vec<u8> = (0..50_001).map(|_| random.u8(..16)).collect();
    let expected = std::array::from_fn(|code| codes.iter().filter(|&&found| usize::from(found) == code).count() as u64);
    assert_eq!(Code::tally(&codes), expected);
}
