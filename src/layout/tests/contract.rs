//! One contract for every layout: each promise of `Walk`, against `cell` and `index` alone.

use std::collections::HashSet;
use std::ops::Range;

use crate::grid::{Cell, Lines, Window, cell};
use crate::layout::{Layout, Numbering, Shape};
use crate::limits::LAST_NUMBER;

fn stretches() -> [Range<u64>; 4] {
    [0..5000, (1 << 53) - 200..(1 << 53) + 200, (1 << 62) - 200..(1 << 62) + 200, LAST_NUMBER - 1000..LAST_NUMBER - 1]
}

fn numberings_and_stretches() -> impl Iterator<Item = (Numbering, Range<u64>)> {
    Numbering::samples().flat_map(|numbering| stretches().map(|indices| (numbering, indices)))
}

/// Windows about cells of the walk, from its start to its end, and some about the origin.
fn numberings_and_windows() -> impl Iterator<Item = (Numbering, Window)> {
    let mut random = fastrand::Rng::with_seed(1);
    Numbering::samples().flat_map(|numbering| (0..50).map(move |round| (numbering, round))).map(
        move |(numbering, round)| {
            let (near, side) = if round < 31 { (random.u64(..1 << (2 * round + 2)), 50) } else { (0, 8) };
            let corner = numbering.cell(near) - cell(random.i64(0..side), random.i64(0..side));
            let [width, height] =
                [(); 2].map(|()| random.usize(1..if round == 9 { 300 } else { side as usize * 3 / 2 }));
            (numbering, Window::new(corner, width, height))
        },
    )
}

#[test]
fn numbers_and_cells_match_one_to_one() {
    for (numbering, indices) in numberings_and_stretches() {
        let mut seen = HashSet::new();
        for index in indices {
            let cell = numbering.cell(index);
            assert_eq!(numbering.index(cell), Some(index), "{numbering:?}");
            assert!(seen.insert(cell), "{numbering:?} visits {cell:?} twice");
        }
    }
    for numbering in Numbering::samples() {
        for cell in Window::of(cell(0, 0)).grown(20).cells() {
            assert!(numbering.index(cell).is_none_or(|index| numbering.cell(index) == cell), "{numbering:?} {cell:?}");
        }
    }
}

#[test]
fn the_farthest_cells_overflow_nothing() {
    let places = [-i64::MAX, -1 << 62, -1 << 41, -1 << 34, -1, 0, 5, 1 << 34, 1 << 41, 1 << 62, i64::MAX - 1];
    for numbering in Numbering::samples() {
        for at in places.into_iter().flat_map(|x| places.map(|y| cell(x, y))) {
            let (index, window) = (numbering.index(at), Window::of(at));
            assert!(
                index.is_none_or(|index| index > LAST_NUMBER || numbering.cell(index) == at),
                "{numbering:?} {at:?}"
            );
            assert!(
                !numbering.is_solid() || numbering.columns(at.y).contains(&at.x) == index.is_some(),
                "{numbering:?} {at:?}"
            );
            let is_untraced = numbering.layout == Layout::Gosper && at.x.abs().max(at.y.abs()) >= 1 << 41;
            assert!(numbering.highest(window) == index || is_untraced, "{numbering:?} {at:?}");
            let mut covered = None;
            numbering.each_cell_in(window, |index, _| covered = Some(index));
            assert_eq!(covered, index.filter(|&index| index < u64::MAX), "{numbering:?} {at:?}");
        }
    }
}

#[test]
fn paths_step_to_touching_cells() {
    use Layout::*;
    let paths = [TriangleMaze, SquareMaze, Hilbert, Ulam, Hex, Peano, Diamond, PyramidSpiral, TriangleSpiral, Gosper];
    let is_path = |layout| paths.contains(&layout) || matches!(layout, Snake { .. });
    for (numbering, indices) in numberings_and_stretches().filter(|(numbering, _)| is_path(numbering.layout)) {
        for index in indices {
            let step = numbering.cell(index + 1) - numbering.cell(index);
            assert!(numbering.lattice().neighbours().contains(&step), "{numbering:?} jumps at {index}");
        }
    }
}

#[test]
fn following_gives_each_cell_in_order() {
    for (numbering, indices) in numberings_and_stretches() {
        let mut followed = Vec::new();
        numbering.each_cell_of(indices.clone(), |index, cell| followed.push((index, cell)));
        assert!(
            followed.iter().copied().eq(indices.clone().map(|index| (index, numbering.cell(index)))),
            "{numbering:?}"
        );

        for longest in [1, 50, u64::MAX] {
            let mut rest = &followed[..];
            numbering.follow(indices.clone(), longest, |piece| {
                let cells = rest.split_off(..piece.len as usize).unwrap();
                let bounds = cells.iter().map(|&(_, cell)| Window::of(cell)).reduce(Window::hull);
                assert!(piece.len <= longest && piece.first == cells[0].0, "{numbering:?}");
                assert_eq!(Some(piece.bounds()), bounds, "{numbering:?}");
                if let Shape::Line { step } = piece.shape {
                    assert!(numbering.lattice().neighbours().contains(&step), "{numbering:?} steps by {step:?}");
                }
            });
            assert!(rest.is_empty(), "{numbering:?}");
        }
    }
}

#[test]
fn pieces_cover_a_window_once_in_order() {
    for (numbering, window) in numberings_and_windows() {
        let indices: Vec<_> = window.cells().map(|cell| numbering.index(cell)).collect();
        let mut expected: Vec<_> =
            indices.iter().zip(window.cells()).filter_map(|(&at, cell)| Some((at?, cell))).collect();
        expected.sort_unstable_by_key(|&(index, _)| index);

        let mut covered = Vec::new();
        numbering.each_cell_in(window, |index, cell| covered.push((index, cell)));
        expected.retain(|&(index, _)| index < u64::MAX);
        assert!(covered == expected, "{numbering:?} {window:?}");
        assert_eq!(numbering.highest(window), indices.iter().copied().max().flatten(), "{numbering:?} {window:?}");

        let (mut rest, mut end) = (&expected[..], 0);
        numbering.cover_coarsely(window, |piece| {
            assert!(end <= piece.first && rest.first().is_none_or(|&(index, _)| piece.first <= index), "{numbering:?}");
            end = piece.indices().end;
            rest = &rest[rest.partition_point(|&(index, _)| index < end)..];
        });
        assert!(rest.is_empty(), "{numbering:?} {window:?}");

        let slanted = |y: i64| window.left + (y - window.top)..window.right - (window.bottom - y) / 2;
        let in_slant = window.cells().zip(&indices).filter(|(cell, _)| slanted(cell.y).contains(&cell.x));
        let highest = in_slant.filter_map(|(_, &index)| index).max();
        assert_eq!(numbering.highest_in_rows(window.rows(), slanted), highest, "{numbering:?} {window:?}");

        let is_solid = numbering.is_solid_in(window);
        for (cell, index) in window.cells().zip(indices) {
            let (on_board, in_columns) = (index.is_some(), numbering.columns(cell.y).contains(&cell.x));
            assert!(if is_solid { in_columns == on_board } else { in_columns || !on_board }, "{numbering:?}");
        }
    }
}

#[test]
fn the_flowsnake_knows_where_it_is_solid() {
    let numbering = Numbering::new(Layout::Gosper);
    let mut solid = 0;
    for window in Window::of(cell(0, 0)).grown(100).split(5, 4).filter(|&window| numbering.is_solid_in(window)) {
        assert!(window.cells().all(|cell| numbering.index(cell).is_some()), "{window:?}");
        solid += window.area();
    }
    assert!(solid > 201 * 201 / 5, "only {solid} cells");
}

#[test]
fn neighbours_run_straight_where_that_is_promised() {
    for (numbering, indices) in numberings_and_stretches() {
        let Some(leg_end) = numbering.leg_end() else { continue };
        numbering.follow(indices, u64::MAX, |piece| {
            let Shape::Line { step } = piece.shape else { return };
            for &aside in numbering.lattice().neighbours() {
                let middle = leg_end..piece.len.saturating_sub(leg_end);
                let beside: Vec<_> =
                    middle.map(|at| numbering.index(piece.anchor + step * at as i64 + aside)).collect();
                let runs = |by| beside.is_sorted_by(|a, b| a.is_some_and(|a| a.checked_add_signed(by) == *b));
                assert!(runs(1) || runs(-1) || beside.iter().all(Option::is_none), "{numbering:?} {}", piece.first);
            }
        });
    }
}

#[test]
fn the_highest_neighbour_is_found() {
    let mut random = fastrand::Rng::with_seed(2);
    for numbering in Numbering::samples() {
        for round in 0..60 {
            let start = if round < 30 { random.u64(..=10 * round) } else { random.u64(..1 << (2 * round - 56)) };
            let indices = start..start + random.u64(1..if round % 10 == 0 { 1000 } else { 40 });
            let around =
                |at: Cell| numbering.lattice().neighbours().iter().filter_map(move |&step| numbering.index(at + step));
            let expected = indices.clone().map(|index| numbering.cell(index)).flat_map(around).max().unwrap_or(0);
            assert_eq!(numbering.highest_neighbour(indices.clone()), expected, "{numbering:?} {indices:?}");
        }
    }
}

#[test]
fn the_first_cells_have_exact_bounds() {
    for numbering in Numbering::samples() {
        let first = numbering.cell(0);
        let (mut bounds, mut rings, mut skewed) = (Window::of(first), 0, (i64::MAX, i64::MIN));
        for count in 1..3000 {
            let at = numbering.cell(count - 1);
            bounds = bounds.hull(Window::of(at));
            rings = rings.max(at.x.abs()).max(at.y.abs()).max((at.x + at.y).abs());
            skewed = (skewed.0.min(2 * at.x + at.y), skewed.1.max(2 * at.x + at.y));
            if count < 150 || count % 97 == 0 {
                let found = (numbering.bounds(count), numbering.rings_holding(count), numbering.skewed_bounds(count));
                assert_eq!(found, (bounds, rings, skewed), "{numbering:?} {count}");
            }
        }
        assert_eq!((numbering.bounds(0), numbering.span(0, Lines::ROWS)), (Window::of(first), (first.y, first.y)));
    }
}

#[test]
fn the_layouts_on_offer_answer_for_long_stretches_at_once() {
    for numbering in
        Numbering::samples().filter(|numbering| !matches!(numbering.layout, Layout::BareSquares | Layout::BareHexagons))
    {
        for count in [1 << 36, 7u64.pow(20), 1 << 62] {
            let (bounds, highest) = (numbering.bounds(count), numbering.highest_neighbour(0..count));
            assert!(bounds.contains(numbering.cell(count - 1)) && bounds.area() as u64 >= count, "{numbering:?}");
            assert!(highest >= count && Some(highest) <= numbering.highest(bounds.grown(1)), "{numbering:?}");
        }
    }
}
