//! Walks made of smaller copies of themselves.

use std::ops::Range;
use std::sync::OnceLock;

use super::outline::Outline;
use super::piece::{Block, Listing, Piece, Shape};
use super::walk::{Grain, NEAR, Walk, saturate};
use crate::grid::{Cell, Lattice, Window, cell};

/// A symmetry of the square: the flips, then the swap. Those that one curve uses commute, so they compose by XOR.
type Turn = u8;
pub const SWAP: Turn = 1;
pub const FLIP_X: Turn = 2;
pub const FLIP_Y: Turn = 4;

/// Blocks up to this side list their cells, in tables that stay in the first-level cache.
const LISTED_SIDE: usize = 81;
const LISTED_LEVELS: usize = LISTED_SIDE.ilog2() as usize + 1;

/// Blocks up to this side overhang a window rather than split: a few spare cells cost less than more pieces.
const OVERHANGING_SIDE: usize = 16;

pub struct Curve {
    radix: usize,
    /// The column, row and turn of each copy, in the walk's order.
    copies: &'static [(usize, usize, Turn)],
    listings: [[OnceLock<Listing>; 8]; LISTED_LEVELS],
}

/// An aligned square of a curve: consecutive indices in one of a few orientations.
#[derive(Clone, Copy)]
pub struct Square {
    curve: &'static Curve,
    level: u32,
    turn: Turn,
}

impl Square {
    pub fn side(self) -> usize {
        self.curve.radix.pow(self.level)
    }

    fn listing(self) -> &'static Listing {
        self.curve.listings[self.level as usize][usize::from(self.turn)].get_or_init(|| {
            if self.level == 0 {
                return [cell(0, 0)].into_iter().collect();
            }
            let copies = self.copies().map(|(corner, copy)| copy.listing().cells().map(move |cell| corner + cell));
            copies.flatten().collect()
        })
    }

    /// Squares of one curve and one side are alike when this is.
    pub fn orientation(self) -> u8 {
        self.turn
    }

    /// The next smaller squares in the walk's order, each with its top-left cell.
    pub fn copies(self) -> impl Iterator<Item = (Cell, Self)> {
        let (level, side) = (self.level - 1, (self.side() / self.curve.radix) as i64);
        let copies = (0..self.curve.copies.len()).map(move |order| self.curve.copy(self.turn, order));
        copies.map(move |(place, turn)| (place * side, Self { level, turn, ..self }))
    }
}

/// A square at its place on the curve.
#[derive(Clone, Copy)]
struct Node {
    square: Square,
    corner: Cell,
    side: usize,
    first: u128,
}

impl Node {
    fn bounds(self) -> Window {
        Window::new(self.corner, self.side, self.side)
    }

    fn len(self) -> u128 {
        (self.side as u128).pow(2)
    }

    #[inline(always)]
    fn each_child(self, mut visit: impl FnMut(Self)) {
        let Square { curve, level, turn } = self.square;
        let side = self.side / curve.radix;
        let mut first = self.first;
        for order in 0..curve.copies.len() {
            let (place, turn) = curve.copy(turn, order);
            visit(Self {
                square: Square { curve, level: level - 1, turn },
                corner: self.corner + place * side as i64,
                side,
                first,
            });
            first += (side as u128).pow(2);
        }
    }

    fn piece(self) -> Piece {
        let (first, len) = (saturate(self.first), saturate(self.len()));
        let block = Block::new(self.side, self.side, (self.side <= LISTED_SIDE).then(|| self.square.listing()));
        Piece { first, len, anchor: self.corner, shape: Shape::Block(block) }
    }

    fn cover(self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        let inside = self.bounds().intersection(window) == self.bounds();
        if self.side <= OVERHANGING_SIDE || inside && (grain == Grain::Coarse || self.side <= LISTED_SIDE) {
            return visit(self.piece());
        }
        self.each_child(|child| {
            if !child.bounds().intersection(window).is_empty() {
                child.cover(window, grain, visit);
            }
        });
    }

    fn follow(self, indices: &Range<u128>, longest: u128, visit: &mut dyn FnMut(Piece)) {
        let end = self.first + self.len();
        if indices.start <= self.first && end <= indices.end && self.len() <= longest {
            visit(self.piece());
        } else if indices.start < end && self.first < indices.end {
            self.each_child(|child| child.follow(indices, longest, visit));
        }
    }
}

impl Curve {
    pub const fn new(radix: usize, copies: &'static [(usize, usize, Turn)]) -> Self {
        Self { radix, copies, listings: [const { [const { OnceLock::new() }; 8] }; LISTED_LEVELS] }
    }

    #[inline]
    fn copy(&self, turn: Turn, order: usize) -> (Cell, Turn) {
        let (x, y, inner) = self.copies[order];
        let flip = |place: usize, flag: Turn| if turn & flag == 0 { place } else { self.radix - 1 - place } as i64;
        let place = cell(flip(x, FLIP_X), flip(y, FLIP_Y));
        (if turn & SWAP == 0 { place } else { place.transposed() }, turn ^ inner)
    }

    /// The level, side and turn of the least block at the origin that is `reach` wide. Level 1 has no turn, and
    /// each block is the first copy in the next: so the curve is one, whatever the size.
    fn corner_block(&self, reach: u64) -> (u32, usize, Turn) {
        let (mut level, mut side, mut turn) = (1, self.radix, 0);
        while (side as u64) < reach {
            (level, side, turn) = (level + 1, side * self.radix, turn ^ self.copies[0].2);
        }
        (level, side, turn)
    }

    /// The least square at the origin that is `reach` wide.
    pub fn first_square(&'static self, reach: u64) -> Square {
        let (level, _, turn) = self.corner_block(reach);
        Square { curve: self, level, turn }
    }

    fn root(&'static self, reach: u64) -> Node {
        let square = self.first_square(reach);
        Node { square, corner: cell(0, 0), side: square.side(), first: 0 }
    }

    /// Descends into the last copy that meets the window, down to a cell.
    fn last_index_in(&self, window: Window) -> u64 {
        if window.right.max(window.bottom) > NEAR.right {
            return u64::MAX;
        }
        let (_, mut side, mut turn) = self.corner_block(window.right.max(window.bottom) as u64);
        let (mut corner, mut index) = (cell(0, 0), 0u128);
        while side > 1 {
            side /= self.radix;
            for order in (0..self.copies.len()).rev() {
                let (place, inner) = self.copy(turn, order);
                let bounds = Window::new(corner + place * side as i64, side, side);
                if !bounds.intersection(window).is_empty() {
                    (corner, turn, index) = (bounds.corner(), inner, index * self.copies.len() as u128 + order as u128);
                    break;
                }
            }
        }
        saturate(index)
    }
}

impl Walk for &'static Curve {
    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn index(&self, cell: Cell) -> Option<u64> {
        Outline::QUADRANT.contains(cell).then(|| self.last_index_in(Window::of(cell)))
    }

    fn cell(&self, mut index: u64) -> Cell {
        let (_, mut side, mut turn) = self.corner_block(index.isqrt() + 1);
        let mut corner = cell(0, 0);
        while side > 1 {
            side /= self.radix;
            let cells = (side as u64).pow(2);
            let (place, inner) = self.copy(turn, (index / cells) as usize);
            (corner, turn, index) = (corner + place * side as i64, inner, index % cells);
        }
        corner
    }

    fn outline(&self) -> Option<Outline> {
        Some(Outline::QUADRANT)
    }

    fn highest(&self, window: Window) -> Option<u64> {
        Some(self.last_index_in(window))
    }

    fn cover(&self, window: Window, grain: Grain, visit: &mut dyn FnMut(Piece)) {
        let window = window.intersection(NEAR);
        if !window.is_empty() {
            self.root(window.right.max(window.bottom) as u64).cover(window, grain, visit);
        }
    }

    fn follow(&self, indices: Range<u64>, longest: u64, visit: &mut dyn FnMut(Piece)) {
        let root = self.root(indices.end.isqrt() + 1);
        root.follow(&(indices.start.into()..indices.end.into()), longest.into(), visit);
    }
}
