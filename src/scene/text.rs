//! A line of text.

use std::io;

use super::symbol::DIGIT_HEIGHT;
use super::{Canvas, Point, Symbol, point};
use crate::palette::Rgb;

const EXPONENT_SIZE: f64 = 0.72;
const EXPONENT_RISE: f64 = 0.38;

pub struct Text {
    pub body: String,
    pub exponent: String,
}

impl Text {
    pub fn plain(body: impl Into<String>) -> Self {
        Self { body: body.into(), exponent: String::new() }
    }

    /// Each character with its size and rise, in ems.
    fn symbols(&self) -> impl Iterator<Item = (Symbol, f64, f64)> {
        let symbol = |character| Symbol::Character(if character == '-' { '−' } else { character });
        let body = self.body.chars().map(move |character| (symbol(character), 1.0, 0.0));
        body.chain(self.exponent.chars().map(move |character| (symbol(character), EXPONENT_SIZE, EXPONENT_RISE)))
    }

    /// In ems.
    pub fn width(&self) -> f64 {
        self.symbols().map(|(symbol, size, _)| symbol.advance() * size).sum()
    }

    /// Draws rightwards from a point that is level with the middle of the digits.
    pub fn draw(&self, canvas: &mut dyn Canvas, from: Point, em: f64, colour: Rgb) -> io::Result<()> {
        let mut x = from.x;
        for (symbol, size, rise) in self.symbols() {
            if !symbol.outline().0.is_empty() {
                canvas.symbol(symbol, point(x, from.y + (DIGIT_HEIGHT / 2.0 - rise) * em), size * em, colour)?;
            }
            x += symbol.advance() * size * em;
        }
        Ok(())
    }
}
