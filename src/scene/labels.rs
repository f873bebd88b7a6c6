//! What stands in a cell: digits or a mine.

use std::io;

use super::cells::Patch;
use super::symbol::DIGIT_HEIGHT;
use super::text::Text;
use super::{Canvas, Labels, Look, Point, Sheet, Symbol, point};
use crate::grid::Cell;
use crate::palette::ink_on;
use crate::value::Value;

/// The width of a digit or a minus sign, in ems.
const DIGIT_WIDTH: f64 = 0.572;

/// Longer labels are broken into lines.
const LONGEST_LINE: usize = 7;

const READABLE_EM: f64 = 12.0;
const LARGEST_READABLE_PITCH: usize = 256;

enum Content {
    Nothing,
    Mine,
    Digits(String),
}

pub struct Lettering {
    labels: Labels,
    is_board: bool,
    /// The size of every label that fits on one line.
    pub em: f64,
    /// The width that a label may take.
    room: f64,
    mine_size: f64,
}

/// The characters in a line of a label, so that a long one makes a square block.
fn line_len(len: usize) -> usize {
    if len <= LONGEST_LINE { len } else { len.div_ceil((len as f64 * DIGIT_WIDTH).sqrt().round() as usize) }
}

/// The share of a cell's width that is left for a label.
fn room(has_path: bool) -> f64 {
    if has_path { 0.54 } else { 0.74 }
}

impl Lettering {
    pub fn new(sheet: &Sheet, look: &Look, longest: usize) -> Self {
        let room = sheet.pitch * room(look.path);
        let largest = sheet.pitch * if look.path || sheet.is_hex() { 0.46 } else { 0.56 };
        let em = largest.min(room / (DIGIT_WIDTH * longest.min(LONGEST_LINE) as f64));
        let mine_size = sheet.pitch * if look.path { 0.52 } else { 0.7 };
        Self { labels: look.labels, is_board: look.board, em, room, mine_size }
    }

    /// The width of a cell in which a label of this length is easy to read.
    pub fn readable_pitch(longest: usize, has_path: bool) -> usize {
        let line = line_len(longest).max(longest.min(LONGEST_LINE));
        let pitch = READABLE_EM * DIGIT_WIDTH * line as f64 / room(has_path);
        (pitch.ceil() as usize).next_multiple_of(2).min(LARGEST_READABLE_PITCH)
    }

    /// Whether any cell can have something in it.
    pub fn is_in_use(&self) -> bool {
        self.is_board || self.labels != Labels::None
    }

    fn content(&self, patch: &Patch, index: u64, cell: Cell) -> Content {
        let zero_is_blank = self.is_board && patch.paint.field.shows_mines();
        match (self.labels, patch.value(cell)) {
            (Labels::Number, _) => Content::Digits(patch.sheet.region.board.number_at(index).to_string()),
            (_, Value::Mine) if self.is_in_use() => Content::Mine,
            (_, value) if zero_is_blank && value == Value::small(0) => Content::Nothing,
            (Labels::Value, Value::Unknown) if zero_is_blank => Content::Digits("?".to_owned()),
            (Labels::Value, Value::Number(number)) => Content::Digits(number.to_string()),
            _ => Content::Nothing,
        }
    }

    /// The size of the text, the characters in a line, and the number of lines.
    fn set(&self, patch: &Patch, len: usize) -> (f64, usize, usize) {
        let (line_len, lines) = (line_len(len), len.div_ceil(line_len(len)));
        // The corners of a block would stick out of a hexagon.
        let room = self.room * if lines > 1 && patch.sheet.is_hex() { 0.88 } else { 1.0 };
        (self.em.min(room / (DIGIT_WIDTH * line_len as f64).max(lines as f64)), line_len, lines)
    }

    /// Half the width and height of what stands in a cell, if anything does.
    pub fn extent(&self, patch: &Patch, index: u64, cell: Cell) -> Option<Point> {
        match self.content(patch, index, cell) {
            Content::Nothing => None,
            Content::Mine => Some(point(0.5, 0.5) * self.mine_size),
            Content::Digits(digits) => {
                let (em, line_len, lines) = self.set(patch, digits.len());
                Some(point(DIGIT_WIDTH * line_len as f64, (lines - 1) as f64 + DIGIT_HEIGHT) * (em / 2.0))
            }
        }
    }

    pub fn draw(&self, patch: &Patch, canvas: &mut dyn Canvas) -> io::Result<()> {
        let mut drawn = Ok(());
        patch.walk(|index, cell| {
            if drawn.is_ok() {
                drawn = self.draw_one(patch, index, cell, canvas);
            }
        });
        drawn
    }

    fn draw_one(&self, patch: &Patch, index: u64, cell: Cell, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (centre, value) = (patch.sheet.centre(cell), patch.value(cell));
        let ink = || patch.paint.digit_colour(value).unwrap_or_else(|| ink_on(patch.paint.ground(value)));
        match self.content(patch, index, cell) {
            Content::Nothing => Ok(()),
            Content::Mine => canvas.symbol(Symbol::Mine, centre, self.mine_size, ink()),
            Content::Digits(digits) => {
                let (em, line_len, lines) = self.set(patch, digits.len());
                let corner = centre - point(DIGIT_WIDTH * line_len as f64, (lines - 1) as f64) * (em / 2.0);
                (0..lines).try_for_each(|line| {
                    let text = Text::plain(&digits[line * line_len..digits.len().min((line + 1) * line_len)]);
                    let indent = if lines == 1 { (DIGIT_WIDTH * line_len as f64 - text.width()) / 2.0 } else { 0.0 };
                    text.draw(canvas, corner + point(indent, line as f64) * em, em, ink())
                })
            }
        }
    }
}
