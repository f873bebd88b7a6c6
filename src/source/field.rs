//! A source prepared on a region: immutable, and able to fill any tile from any thread.

use super::{Counts, Source, Tile};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::Region;
use crate::observer::{self, Observer};
use crate::rule::{Code, Counting};
use crate::value::Terms;

pub struct Field {
    region: Region,
    source: Box<dyn Source>,
    modulus: Option<u64>,
    meanings: Terms,
}

impl Field {
    /// The source has checked the region.
    pub fn prepare(
        region: Region,
        mut source: Box<dyn Source>,
        modulus: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        source.prepare(region, observer)?;
        Ok(Self { region, source, modulus, meanings: Code::meanings().reduced(modulus) })
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }

    pub fn counting(&self) -> Option<Counting> {
        self.source.as_counts().map(|counts| counts.counting)
    }

    pub fn counts_primes(&self) -> bool {
        self.source.as_counts().is_some_and(Counts::of_primes)
    }

    pub fn shows_mines(&self) -> bool {
        self.counting().is_some_and(Counting::shows_mines)
    }

    pub fn is_total(&self) -> bool {
        self.source.is_total()
    }

    /// The values of a tile, in the narrowest form that holds them. Cells outside the region are off the board.
    pub fn tile(&self, tile: Window, observer: &dyn Observer) -> Result<Tile> {
        self.in_any_form(tile, observer).map(Tile::narrowed)
    }

    /// The same as [`tile`](Self::tile), in the one form that holds any value.
    pub fn values(&self, tile: Window, observer: &dyn Observer) -> Result<Terms> {
        Ok(self.in_any_form(tile, observer)?.into_terms(&self.meanings))
    }

    fn in_any_form(&self, tile: Window, observer: &dyn Observer) -> Result<Tile> {
        observer::go_on(observer)?;
        let mut values = self.source.tile(self.region, tile, observer)?;
        self.region.each_gap(tile, |gap| values.take_off_board(gap));
        Ok(match self.modulus {
            Some(modulus) => values.reduced(modulus),
            None => values,
        })
    }

    /// The value of each code.
    pub fn meanings(&self) -> &Terms {
        &self.meanings
    }
}
