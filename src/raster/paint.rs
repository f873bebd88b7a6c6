//! A field in colour: one pixel for each cell of any tile.

use super::Depth;
use crate::grid::Window;
use crate::layout::Region;
use crate::palette::{Colouring, Rgb, WHITE};
use crate::rule::{Code, Field};
use crate::simd;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub field: &'a Field,
    pub colouring: &'a Colouring<'a>,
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

    /// The ground of a board whose colours are in its digits.
    fn plain_ground(self) -> Option<Rgb> {
        self.colouring.ramp().board_ground().filter(|_| self.board)
    }

    /// The value's colour where that is for its digits and not for its cell.
    pub fn digit_colour(self, value: Value) -> Option<Rgb> {
        let ground = self.plain_ground()?;
        matches!(value, Value::Number(_)).then(|| self.colouring.of(value)).filter(|&colour| colour != ground)
    }

    pub fn depth(self) -> Depth {
        let fits_four_bits = |value| self.ground(value)[0].is_multiple_of(17);
        match self.colouring.is_gray() {
            false => Depth::Rgb,
            true if self.field.counting().is_some() && self.field.meanings().into_iter().all(fits_four_bits) => {
                Depth::Gray4
            }
            true => Depth::Gray8,
        }
    }

    /// As [`Pixels::tile`](super::Pixels::tile), for a tile of cells.
    pub fn tile(self, tile: Window) -> Vec<u8> {
        let is_gray = self.colouring.is_gray();
        let Some(mut codes) = self.field.codes(tile) else {
            let colours = self.field.values(tile).into_iter().map(|value| self.ground(value));
            return if is_gray {
                colours.map(|[gray, ..]| gray).collect()
            } else {
                Vec::from_iter(colours).into_flattened()
            };
        };
        let colours = self.field.meanings().map(|value| self.ground(value));
        if !is_gray {
            return colour(&codes, colours);
        }
        simd::look_up(&mut codes, colours.map(|[gray, ..]| gray));
        codes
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
