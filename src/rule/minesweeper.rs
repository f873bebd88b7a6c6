//! Counts the mines around each cell, a row of bytes at a time.

use multiversion::multiversion;

use super::mines::Mines;
use crate::grid::{Cell, Lattice, Window, cell};
use crate::value::Value;

/// The value of a cell under a counting rule, in one byte: the count itself, or one of the constants.
pub struct Code;

impl Code {
    pub const UNKNOWN: u8 = 13;
    pub const OFF_BOARD: u8 = 14;
    pub const MINE: u8 = 15;
    /// How many codes there are.
    pub const COUNT: usize = 16;

    pub fn value(code: u8) -> Value<'static> {
        match code {
            Self::UNKNOWN => Value::Unknown,
            Self::OFF_BOARD => Value::OffBoard,
            Self::MINE => Value::Mine,
            count => Value::small(count.into()),
        }
    }

    /// The term of a sequence.
    pub fn term(code: u8) -> i64 {
        if code == Self::MINE { -1 } else { code.into() }
    }

    /// How often each code occurs.
    pub fn tally(codes: &[u8]) -> [u64; Self::COUNT] {
        tally(codes)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn tally(codes: &[u8]) -> [u64; Code::COUNT] {
    const LANES: usize = 32;
    let mut counts = [0; Code::COUNT];
    // A lane's counter is a byte, and the batch stays in the first-level cache for one pass per code.
    for batch in codes.chunks(255 * LANES) {
        let (vectors, rest) = batch.as_chunks::<LANES>();
        rest.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let mut left = (vectors.len() * LANES) as u64;
        // The common codes come first, and the rare ones are seldom reached.
        for code in std::iter::once(Code::MINE).chain(0..Code::MINE) {
            if left == 0 {
                break;
            }
            let mut lanes = [0u8; LANES];
            for vector in vectors {
                lanes.iter_mut().zip(vector).for_each(|(lane, &found)| *lane += u8::from(found == code));
            }
            let found = u64::from(lanes.iter().map(|&lane| u16::from(lane)).sum::<u16>());
            counts[usize::from(code)] += found;
            left -= found;
        }
    }
    counts
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Minesweeper,
    MinesOnly,
    /// Mines count their neighbours like any other cell.
    Neighbours,
    /// Each cell counts its neighbours and itself.
    Block,
}

impl Counting {
    pub fn shows_mines(self) -> bool {
        matches!(self, Self::Minesweeper | Self::MinesOnly)
    }

    pub(super) fn neighbours(self, lattice: Lattice) -> &'static [Cell] {
        if self == Self::MinesOnly { &[] } else { lattice.neighbours() }
    }

    /// The codes of a tile, row by row.
    pub(super) fn tile(self, mines: &Mines, tile: Window) -> Vec<u8> {
        let neighbours = self.neighbours(mines.board.lattice());
        let padded = tile.grown((!neighbours.is_empty()).into());
        let plane = mines.plane(padded);
        let mut codes = vec![0; tile.area()];
        let mut around = [&plane[..]; 8];
        for (y, row) in tile.rows().zip(codes.chunks_exact_mut(tile.width())) {
            let from = |step: Cell| &plane[padded.slot(cell(tile.left, y) + step)..];
            around.iter_mut().zip(neighbours).for_each(|(line, &step)| *line = from(step));
            self.row(from(cell(0, 0)), &around[..neighbours.len()], row);
        }
        codes
    }

    /// Fills `codes` from the cells' own bytes and, for each neighbour of the first cell, the bytes from there on.
    pub(super) fn row(self, own: &[u8], around: &[&[u8]], codes: &mut [u8]) {
        count_row(self, own, around, codes);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn count_row(counting: Counting, own: &[u8], around: &[&[u8]], codes: &mut [u8]) {
    let own_weight = if counting == Counting::Block { u8::MAX } else { !1 };
    let mine_code = if counting.shows_mines() { Code::MINE } else { 0 };
    match *around {
        [a, b, c, d, e, f, g, h] => count(own, [a, b, c, d, e, f, g, h], own_weight, mine_code, codes),
        [a, b, c, d, e, f] => count(own, [a, b, c, d, e, f], own_weight, mine_code, codes),
        _ => count(own, [], own_weight, mine_code, codes),
    }
}

#[inline(always)]
fn count<const N: usize>(own: &[u8], mut around: [&[u8]; N], own_weight: u8, mine_code: u8, codes: &mut [u8]) {
    // Equal lengths let the compiler drop the bounds checks and vectorise.
    let own = &own[..codes.len()];
    around.iter_mut().for_each(|line| *line = &line[..codes.len()]);
    for (at, code) in codes.iter_mut().enumerate() {
        let sum = around.iter().fold(own[at] & own_weight, |sum, line| sum.wrapping_add(line[at]));
        *code = sum.min(Code::UNKNOWN) | if own[at] == 1 { mine_code } else { 0 };
    }
}
