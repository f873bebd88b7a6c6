//! A field in colour: one pixel for each cell of any tile.

use super::{Depth, Rgba, opaque};
use crate::error::Result;
use crate::grid::Window;
use crate::layout::Region;
use crate::observer::Observer;
use crate::palette::{Colouring, Rgb, WHITE, is_gray};
use crate::rule::Code;
use crate::simd;
use crate::source::{Field, Highlight, Tile};
use crate::value::{Terms, Value};

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub field: &'a Field,
    pub colouring: &'a Colouring,
    pub highlights: &'a [Highlight],
    pub observer: &'a dyn Observer,
    pub board: bool,
    /// Whether a mine is a black symbol on a light cell, and not a black cell.
    pub mine_symbols: bool,
}

impl Paint<'_> {
    pub fn region(self) -> Region {
        self.field.region()
    }

    /// The colour that fills a cell.
    #[inline(always)]
    pub fn ground(self, value: Value) -> Rgb {
        match value {
            Value::Mine if self.mine_symbols => self.plain_ground().unwrap_or(WHITE),
            Value::Number(_) if self.board => self.plain_ground().unwrap_or(self.colouring.of(value)),
            _ => self.colouring.of(value),
        }
    }

    /// The same, or clear where the page shows through.
    #[inline(always)]
    fn pixel(self, value: Value) -> Rgba {
        let [red, green, blue] = self.ground(value);
        let is_clear = self.colouring.is_transparent() && matches!(value, Value::OffBoard | Value::Unknown);
        [red, green, blue, if is_clear { 0 } else { u8::MAX }]
    }

    /// The ground of a board whose colours are in its digits.
    fn plain_ground(self) -> Option<Rgb> {
        self.colouring.ramp().board_ground().filter(|_| self.board)
    }

    /// The value's colour where that is for its digits and not for its cell.
    pub fn digit_colour(self, value: Value) -> Option<Rgb> {
        let ground = self.plain_ground()?;
        matches!(value, Value::Number(_)).then(|| self.colouring.of(value)).filter(|&colour| colour != ground)
    }

    pub fn is_gray(self) -> bool {
        self.colouring.is_gray() && self.highlights.iter().all(|highlight| is_gray(highlight.colour))
    }

    pub fn depth(self) -> Depth {
        Depth::of(self.is_gray(), self.colouring.is_transparent())
    }

    pub fn values(self, tile: Window) -> Result<Terms> {
        self.field.values(tile, self.observer)
    }

    /// For each cell of a tile, which of the highlights wins there, from 1. Empty where there are none.
    pub fn highlighted(self, tile: Window) -> Result<Vec<u8>> {
        Highlight::over(self.highlights, self.field, tile, self.observer)
    }

    /// As [`Pixels::tile`](super::Pixels::tile), for a tile of cells.
    pub fn tile(self, tile: Window) -> Result<Vec<u8>> {
        let (mut pixels, channels) = (self.grounds(tile)?, self.depth().channels());
        for (pixel, winner) in pixels.chunks_exact_mut(channels).zip(self.highlighted(tile)?) {
            if let Some(highlight) = self.highlights.get(usize::from(winner).wrapping_sub(1)) {
                pixel.copy_from_slice(&opaque(highlight.colour)[..channels]);
            }
        }
        Ok(pixels)
    }

    fn grounds(self, tile: Window) -> Result<Vec<u8>> {
        if self.depth() == Depth::Rgba {
            return Ok(self.values(tile)?.values().flat_map(|value| self.pixel(value)).collect());
        }
        let mut codes = match self.field.tile(tile, self.observer)? {
            Tile::Codes(codes) => codes,
            Tile::Terms(terms) => {
                let colours = terms.values().map(|value| self.ground(value));
                return Ok(if self.is_gray() {
                    colours.map(|[gray, ..]| gray).collect()
                } else {
                    Vec::from_iter(colours).into_flattened()
                });
            }
        };
        let colours = std::array::from_fn(|code| self.ground(self.field.meanings().value(code)));
        if !self.is_gray() {
            return Ok(colour(&codes, colours));
        }
        simd::look_up(&mut codes, colours.map(|[gray, ..]| gray));
        Ok(codes)
    }
}

fn colour(codes: &[u8], colours: [Rgb; Code::COUNT]) -> Vec<u8> {
    // One store of four bytes is quicker than two for three; the next pixel overwrites the spare one.
    let words = colours.map(|[red, green, blue]| [red, green, blue, 0]);
    let mut pixels = vec![0; 3 * codes.len() + 1];
    for (at, &code) in codes.iter().enumerate() {
        pixels[3 * at..][..4].copy_from_slice(&words[usize::from(code) % Code::COUNT]);
    }
    pixels.pop();
    pixels
}
