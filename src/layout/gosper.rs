//! Gosper's flowsnake. Seven hexagons make an island, seven islands a larger one, and so on.

use std::ops::Range;
use std::sync::OnceLock;

use super::piece::{Block, Listing, Piece, Shape};
use super::walk::{Framing, Grain, NEAR, Walk, joined, saturate};
use crate::grid::{Cell, HEX_STEPS, Lattice, Lines, Window, cell};

/// The seven parts of an island, walked forwards: the direction from the middle one, the turn in sixths, and whether
/// the part is walked the other way.
const PARTS: [(Option<usize>, usize, bool); 7] = [
    (Some(4), 0, false),
    (Some(5), 4, true),
    (None, 0, true),
    (Some(3), 2, false),
    (Some(2), 0, false),
    (Some(1), 0, false),
    (Some(0), 2, true),
];

/// The first island of this level holds every index below 2⁶⁴.
const INDEXED_LEVEL: usize = 23;

/// The first island of this level holds all of the board that is [`NEAR`].
const NEAR_LEVEL: usize = 33;

/// Islands up to this level list their cells.
const LISTED_LEVEL: usize = 4;

/// Islands up to this level overhang a window rather than split.
const OVERHANGING_LEVEL: usize = 3;

/// Stretches by √7 and turns, from the lattice of one level's islands to that of the next smaller.
const fn enlarged(Cell { x: q, y: r }: Cell) -> Cell {
    cell(2 * q - r, q + 3 * r)
}

/// What the islands of one level have in common.
#[derive(Clone, Copy)]
struct Level {
    /// From the centre of one to the centres of the six around it.
    steps: [Cell; 6],
    /// The rings about its centre that hold one.
    radius: i64,
    /// The centre of the one in which the walk begins.
    first_centre: Cell,
    cells: u128,
}

static LEVELS: [Level; NEAR_LEVEL + 1] = {
    let mut levels = [Level { steps: HEX_STEPS, radius: 0, first_centre: cell(0, 0), cells: 1 }; _];
    let mut level = 1;
    while level < levels.len() {
        let Level { mut steps, radius, first_centre, cells } = levels[level - 1];
        let (mut side, mut longest) = (0, 0);
        while side < 6 {
            longest = if steps[side].x > longest { steps[side].x } else { longest };
            steps[side] = enlarged(steps[side]);
            side += 1;
        }
        let Cell { x: q, y: r } = enlarged(first_centre);
        levels[level] = Level { steps, radius: radius + longest, first_centre: cell(q, r + 1), cells: 7 * cells };
        level += 1;
    }
    levels
};

/// The way in which an island is walked.
#[derive(Clone, Copy, Default)]
struct Heading {
    turn: usize,
    backwards: bool,
}

impl Heading {
    /// The direction and heading of the part that comes at this place in the walk.
    #[inline]
    fn part(self, order: usize) -> (Option<usize>, Self) {
        let (direction, turn, flips) = PARTS[if self.backwards { 6 - order } else { order }];
        let heading = Self { turn: (self.turn + turn) % 6, backwards: self.backwards ^ flips };
        (direction.map(|direction| (direction + self.turn) % 6), heading)
    }
}

/// 7^`level` cells with consecutive indices.
#[derive(Clone, Copy)]
struct Island {
    level: usize,
    centre: Cell,
    heading: Heading,
    first: u128,
}

impl Island {
    fn first_of(level: usize) -> Self {
        Self { level, centre: LEVELS[level].first_centre, heading: Heading::default(), first: 0 }
    }

    fn bounds(self) -> Window {
        Window::of(self.centre).grown(LEVELS[self.level].radius)
    }

    #[inline]
    fn part(self, order: usize) -> Self {
        let (level, (direction, heading)) = (self.level - 1, self.heading.part(order));
        let centre = direction.map_or(self.centre, |direction| self.centre + LEVELS[level].steps[direction]);
        Self { level, centre, heading, first: self.first + order as u128 * LEVELS[level].cells }
    }

    fn parts(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..7).map(move |order| self.part(order))
    }

    fn meets(&self, window: Window) -> bool {
        !self.bounds().intersection(window).is_empty()
    }

    /// The cell at this many steps from the island's first.
    fn cell(mut self, mut steps: u64) -> Cell {
        while self.level > 0 {
            let cells = LEVELS[self.level - 1].cells as u64;
            (self, steps) = (self.part((steps / cells) as usize), steps % cells);
        }
        self.centre
    }

    fn piece(self) -> Piece {
        static LISTINGS: [[[OnceLock<Listing>; 2]; 6]; LISTED_LEVEL + 1] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let (bounds, len) = (self.bounds(), saturate(LEVELS[self.level].cells));
        let listing = LISTINGS.get(self.level).map(|listings| {
            listings[self.heading.turn][usize::from(self.heading.backwards)]
                .get_or_init(|| (0..len).map(|steps| self.cell(steps) - bounds.corner()).collect())
        });
        let shape = Shape::Block(Block::new(bounds.width(), bounds.height(), listing));
        Piece { first: saturate(self.first), len, anchor: bounds.corner(), shape }
    }

    fn highest(self, window: Window) -> Option<u128> {
        if self.level == 0 {
            return Some(self.first);
        }
        self.parts().rev().filter(|part| part.meets(window)).find_map(|part| part.highest(window))
    }

    fn cover(self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        let inside = self.bounds().intersection(window) == self.bounds();
        if self.level <= OVERHANGING_LEVEL || inside && (grain == Grain::Coarse || self.level <= LISTED_LEVEL) {
            return visit(self.piece());
        }
        self.parts().filter(|part| part.meets(window)).for_each(|part| part.cover(window, grain, visit));
    }

    fn follow(self, indices: &Range<u64>, longest: u64, visit: &mut dyn FnMut(Self)) {
        let (start, end, cells) = (u128::from(indices.start), u128::from(indices.end), LEVELS[self.level].cells);
        if start <= self.first && self.first + cells <= end && cells <= longest.into() {
            visit(self);
        } else if start < self.first + cells && self.first < end {
            self.parts().for_each(|part| part.follow(indices, longest, visit));
        }
    }
}

pub struct Flowsnake;

impl Walk for Flowsnake {
    fn lattice(&self) -> Lattice {
        Lattice::Hex
    }

    fn cell(&self, index: u64) -> Cell {
        Island::first_of(index.checked_ilog(7).map_or(0, |log| log as usize + 1)).cell(index)
    }

    /// Goes from island to larger island until that is the first, and reads the digits on the way back.
    fn index(&self, cell: Cell) -> Option<u64> {
        // A step's q + 5r, mod 7, tells its direction, and `enlarged` makes that 0.
        const DIRECTIONS: [Option<usize>; 7] = [None, Some(0), Some(4), Some(5), Some(2), Some(1), Some(3)];
        let (mut q, mut r) = (i128::from(cell.x), i128::from(cell.y));
        let (mut directions, mut levels) = ([None; 64], 0);
        while (q, r) != (0, 0) {
            // Two more copies of the curve start here, and fill the rest of the plane.
            if matches!((q, r), (-1, 0) | (0, -1)) {
                return None;
            }
            directions[levels] = DIRECTIONS[(q + 5 * (r - 1)).rem_euclid(7) as usize];
            let step = directions[levels].map_or(Cell::default(), |direction| HEX_STEPS[direction]);
            let (u, v) = (q - i128::from(step.x), r - 1 - i128::from(step.y));
            (q, r, levels) = ((3 * u + v) / 7, (2 * v - u) / 7, levels + 1);
        }
        let (mut index, mut heading) = (0u64, Heading::default());
        for &direction in directions[..levels].iter().rev() {
            let order = (0..7).find(|&order| heading.part(order).0 == direction)?;
            (index, heading) = (index.saturating_mul(7).saturating_add(order as u64), heading.part(order).1);
        }
        Some(index)
    }

    fn framing(&self) -> Framing {
        Framing::Island
    }

    /// The rest of the plane is this board turned by a third, and by two thirds, about a corner of its first cell.
    fn fills(&self, window: Window) -> bool {
        let turned = |corners: [Cell; 4]| corners.map(|Cell { x: q, y: r }| cell(-q - r - 1, q));
        let is_off_board = |corners: [Cell; 4]| {
            corners.map(Window::of).into_iter().reduce(Window::hull).and_then(|hull| self.highest(hull)).is_none()
        };
        let corners = window.corners();
        window.intersection(NEAR) == window && is_off_board(turned(corners)) && is_off_board(turned(turned(corners)))
    }

    /// Beyond all numbers the edge of the board is not traced.
    fn highest(&self, window: Window) -> Option<u64> {
        if window.intersection(NEAR) != window {
            return Some(u64::MAX);
        }
        Island::first_of(NEAR_LEVEL).highest(window).map(saturate)
    }

    fn cover(&self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        Island::first_of(INDEXED_LEVEL).cover(window, grain, visit);
    }

    fn follow(&self, indices: Range<u64>, longest: u64, visit: &mut dyn FnMut(Piece)) {
        Island::first_of(INDEXED_LEVEL).follow(&indices, longest, &mut |island| visit(island.piece()));
    }

    fn span(&self, count: u64, lines: Lines) -> (i64, i64) {
        let mut span = (i64::MAX, i64::MIN);
        Island::first_of(INDEXED_LEVEL).follow(&(0..count), u64::MAX, &mut |island| {
            let longest = |level: &Level| level.steps.iter().fold(0, |longest, &step| lines.through(step).max(longest));
            let (centre, reach) =
                (lines.through(island.centre), LEVELS[..island.level].iter().map(longest).sum::<i64>());
            span = joined(span, (centre - reach, centre + reach));
        });
        span
    }
}
