//! The key to the colours: a swatch for each value where they are few, else a bar.

use std::io;

use super::text::Text;
use super::ticks::{LONGEST_PLAIN, short, ticks};
use super::{Canvas, Cap, Outline, Pen, Sheet, Symbol, point};
use crate::grid::{Window, cell};
use crate::palette::{Colouring, Rgb, ink_on};
use crate::raster::{Depth, Paint, Pixels};
use crate::rule::Counting;
use crate::source::Survey;
use crate::value::Value;

/// Measures, in ems.
const GAP: f64 = 1.1;
const SWATCH: f64 = 1.15;
const TEXT_GAP: f64 = 0.55;
const TICK: f64 = 0.25;
const ROW: f64 = 1.6;
const BAR_LENGTHS: (f64, f64) = (16.0, 20.0);

/// What decides the size of a legend. The default is less than any legend takes.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// The widest text, in ems.
    text: f64,
    has_bar: bool,
    swatches: usize,
}

impl Room {
    /// The width and height that the legend takes beside a plot of this height.
    pub fn size(self, em: f64, plot_height: usize) -> (usize, usize) {
        let height = self.bar(em, plot_height) + ROW * self.swatches as f64;
        (((GAP + SWATCH + TEXT_GAP + self.text) * em).ceil() as usize, (height * em).ceil() as usize)
    }

    /// The bar's length and a row for the text at its ends, in ems.
    fn bar(self, em: f64, plot_height: usize) -> f64 {
        if self.has_bar { (0.8 * plot_height as f64 / em).clamp(BAR_LENGTHS.0, BAR_LENGTHS.1) + ROW } else { 0.0 }
    }
}

pub struct Legend<'a> {
    paint: Paint<'a>,
    /// Empty where there is no bar.
    ticks: Vec<(f64, Text)>,
    swatches: Vec<(Value<'a>, Text)>,
}

impl<'a> Legend<'a> {
    pub fn new(paint: Paint<'a>, survey: &'a Survey) -> Self {
        let mine = if paint.field.counts_primes() { "prime" } else { "mine" };
        let has_only_mines = paint.field.counting() == Some(Counting::MinesOnly);
        let text = |number| if has_only_mines { Text::plain("other") } else { short(number, LONGEST_PLAIN) };
        let values = survey.few(12).unwrap_or_default().into_iter().map(|number| (Value::Number(number), text(number)));
        let mut swatches: Vec<_> = values.collect();
        swatches.extend((survey.mines > 0).then(|| (Value::Mine, Text::plain(mine))));
        swatches.extend((survey.unknown > 0).then(|| (Value::Unknown, Text::plain("unknown"))));
        let ticks =
            if survey.few(12).is_some() { Vec::new() } else { ticks(paint.colouring.scale(), survey.extremes()) };
        Self { paint, ticks, swatches }
    }

    pub fn room(&self) -> Room {
        let texts = self.ticks.iter().map(|(_, text)| text).chain(self.swatches.iter().map(|(_, text)| text));
        Room {
            text: texts.map(Text::width).fold(0.0, f64::max),
            has_bar: !self.ticks.is_empty(),
            swatches: self.swatches.len(),
        }
    }

    pub fn draw(&self, sheet: &Sheet, ink: Rgb, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (em, line) = (sheet.legend_em, sheet.legend_line());
        let pen = Pen { colour: ink, width: line, cap: Cap::Butt };
        let (left, side) = (sheet.plot.right + (GAP * em) as i64, (SWATCH * em) as usize);
        let right = (left + side as i64) as f64;
        let top = (sheet.bounds.height() - self.room().size(em, sheet.plot.height()).1) as f64 / 2.0;
        let bar_room = self.room().bar(em, sheet.plot.height()) * em;

        if !self.ticks.is_empty() {
            let bar = Window::new(cell(left, (top + ROW * em / 2.0) as i64), side, (bar_room - ROW * em) as usize);
            let width = if canvas.is_vector() { 1 } else { side };
            canvas.image(&Bar { colouring: self.paint.colouring, bounds: Window::sized(width, bar.height()) }, bar)?;
            canvas.stroke(&Outline::around(bar, line / 2.0), pen)?;
            for (along, text) in &self.ticks {
                // From the middle of the frame's lower line to that of its upper one, on whole pixels.
                let y = bar.bottom as f64 + line / 2.0 - (along * (bar.height() as f64 + line)).round();
                canvas.lines([(point(right, y), point(right + line + TICK * em, y))], pen)?;
                text.draw(canvas, point(right + TEXT_GAP * em, y), em, ink)?;
            }
        }
        for (row, &(value, ref text)) in self.swatches.iter().enumerate() {
            let swatch = Window::new(
                cell(left, (top + bar_room + (row as f64 * ROW + (ROW - SWATCH) / 2.0) * em) as i64),
                side,
                side,
            );
            let (centre, ground) =
                (point(left as f64, swatch.top as f64) + point(0.5, 0.5) * side as f64, self.paint.ground(value));
            canvas.fill(&Outline::around(swatch, line / 2.0), ground)?;
            canvas.stroke(&Outline::around(swatch, line / 2.0), pen)?;
            if value == Value::Mine && self.paint.mine_symbols {
                canvas.symbol(Symbol::Mine, centre, 0.8 * side as f64, ink_on(ground))?;
            } else if let Some(colour) = self.paint.digit_colour(value) {
                let size = em / text.width().max(1.0);
                text.draw(canvas, centre - point(text.width() * size / 2.0, 0.0), size, colour)?;
            }
            text.draw(canvas, point(right + TEXT_GAP * em, centre.y), em, ink)?;
        }
        Ok(())
    }
}

/// The ramp, rising upwards.
struct Bar<'a> {
    colouring: &'a Colouring,
    bounds: Window,
}

impl Pixels for Bar<'_> {
    fn bounds(&self) -> Window {
        self.bounds
    }

    fn depth(&self) -> Depth {
        if self.colouring.is_gray() { Depth::Gray8 } else { Depth::Rgb }
    }

    fn tile(&self, area: Window) -> crate::error::Result<Vec<u8>> {
        let last = (self.bounds.bottom - 1) as f64;
        let row = |y: i64| self.colouring.at(1.0 - y as f64 / last)[..self.depth().channels()].repeat(area.width());
        Ok(area.rows().flat_map(row).collect())
    }
}
