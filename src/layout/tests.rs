//! One contract for every layout.

use std::collections::{HashMap, HashSet};

use super::*;

const NEAR_THE_END: u64 = limits::LAST_NUMBER - 5000;

fn boards() -> impl Iterator<Item = Board> {
    Layout::ALL.iter().flat_map(|&layout| [false, true].map(|transposed| Board { layout, transposed, start: 1 }))
}

fn stretches() -> [Range<u64>; 4] {
    [0..7000, (1 << 53) - 500..(1 << 53) + 500, (1 << 62) - 500..(1 << 62) + 500, NEAR_THE_END..limits::LAST_NUMBER]
}

#[test]
fn numbers_and_cells_match_one_to_one() {
    for (board, indices) in boards().flat_map(|board| stretches().map(|indices| (board, indices))) {
        let mut seen = HashSet::new();
        for index in indices {
            let cell = board.cell(index);
            assert_eq!(board.index(cell), Some(index), "{board:?}");
            assert!(seen.insert(cell), "{board:?} visits {cell:?} twice");
        }
    }
}

#[test]
fn paths_step_to_touching_cells() {
    use Layout::*;
    for board in boards().filter(|board| [TriangleMaze, SquareMaze, Hilbert, Ulam, Hex, Peano].contains(&board.layout))
    {
        for index in stretches().into_iter().flatten() {
            let step = board.cell(index + 1) - board.cell(index);
            assert!(board.lattice().neighbours().contains(&step), "{board:?} jumps at {index}");
        }
    }
}

#[test]
fn following_gives_each_cell_in_order() {
    for (board, indices) in boards().flat_map(|board| stretches().map(|indices| (board, indices))) {
        let mut followed = Vec::new();
        board.each_cell_of(indices.clone(), |index, cell| followed.push((index, cell)));
        assert_eq!(followed, indices.map(|index| (index, board.cell(index))).collect::<Vec<_>>(), "{board:?}");
    }
}

#[test]
fn pieces_cover_a_window_once_in_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for board in boards() {
        for round in 0..30 {
            let near = board.cell(random.u64(..1 << (2 * round + 2)));
            let corner = near - cell(random.i64(0..50), random.i64(0..50));
            let window = Window::new(corner, random.usize(1..100), random.usize(1..100));
            let mut expected: Vec<_> = window.cells().filter_map(|cell| Some((board.index(cell)?, cell))).collect();
            expected.sort_by_key(|&(index, _)| index);

            let mut covered = Vec::new();
            board.each_cell_in(window, |index, cell| covered.push((index, cell)));
            assert_eq!(covered, expected, "{board:?} {window:?}");
            assert_eq!(board.highest(window), expected.last().map(|&(index, _)| index), "{board:?} {window:?}");
        }
    }
}

#[test]
fn the_smallest_region_holds_its_cells() {
    for board in boards() {
        let mut sides = HashMap::new();
        for count in 1..300 {
            let region = Region::holding(board, count);
            let holds_all = |region: Region| (0..count).all(|index| region.contains(board.cell(index)));
            let side = region.window.width();
            assert!(holds_all(region), "{board:?} {count}");
            assert!(side == 1 || !holds_all(Region::at_origin(board, side - 1, side - 1)), "{board:?} {count}");
            sides.insert(side, count);
        }
        if board.layout == Layout::Ulam {
            assert_eq!((sides[&4], sides[&5]), (16, 25));
        }
    }
}

#[test]
fn the_public_functions_stop_at_the_last_number() {
    for &layout in Layout::ALL {
        let (x, y) = layout.cell(limits::LAST_NUMBER).unwrap();
        assert_eq!(layout.number(x, y), Some(limits::LAST_NUMBER));
        assert_eq!((layout.cell(0), layout.cell(1 << 63)), (None, None));
        for far in [1 << 33, 1 << 40, i64::MAX, i64::MIN] {
            assert_eq!(layout.number(far, far), None, "{layout}");
        }
    }
}
