//! The values of a rectangle of cells, in the narrowest form that holds them. The form is chosen once for a tile.

use std::ops::Range;

use super::Narrow;
use crate::rule::Code;
use crate::value::Terms;

/// Row by row.
pub enum Tile {
    /// A [`Code`] for each cell.
    Codes(Vec<u8>),
    Narrow(Narrow),
    Terms(Terms),
}

impl Tile {
    pub fn narrowed(self) -> Self {
        match self {
            Self::Terms(terms) => Narrow::of(&terms).map_or(Self::Terms(terms), Self::Narrow),
            narrow => narrow,
        }
    }

    /// Each value at its place in a tile of this length, whose other cells are off the board.
    pub fn scattered(values: Terms, places: &[u32], len: usize) -> Self {
        match Narrow::of(&values) {
            Some(narrow) => Self::Narrow(narrow.scattered(places, len)),
            None => Self::Terms(values.scattered(places, len)),
        }
    }

    pub fn take_off_board(&mut self, places: Range<usize>) {
        match self {
            Self::Codes(codes) => codes[places].fill(Code::OFF_BOARD),
            Self::Narrow(narrow) => narrow.take_off_board(places),
            Self::Terms(terms) => terms.take_off_board(places),
        }
    }

    /// Each number replaced by its remainder. Codes stay, since their meanings are reduced instead.
    pub fn reduced(self, modulus: u64) -> Self {
        match self.narrowed() {
            Self::Codes(codes) => Self::Codes(codes),
            Self::Narrow(narrow) => narrow
                .remainders(modulus)
                .map_or_else(|| Self::Terms(narrow.terms().reduced(Some(modulus))), Self::Narrow),
            Self::Terms(terms) => Self::Terms(terms.reduced(Some(modulus))),
        }
    }

    /// In the one form that holds any value. `meanings` are those of the codes.
    pub fn into_terms(self, meanings: &Terms) -> Terms {
        match self {
            Self::Codes(codes) => meanings.decoded(&codes),
            Self::Narrow(narrow) => narrow.terms(),
            Self::Terms(terms) => terms,
        }
    }
}
