//! The board as text, as the OEIS prints it.
//!
//! Each cell has an anchor, the column of its last character. Links between rows hang from the anchors.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::grid::{Cell, Window, cell};
use crate::layout::Region;
use crate::limits;
use crate::observer::{Observer, Stage};
use crate::rule::Field;
use crate::scene::Labels;
use crate::value::Value;

const CELLS_AT_ONCE: usize = 1 << 18;

pub struct TextBoard {
    pub region: Region,
    pub labels: Labels,
    pub path: bool,
    /// The length of the longest label.
    pub width: usize,
    /// Whether a label may begin with a minus sign, which must not join the path.
    pub is_signed: bool,
}

impl TextBoard {
    fn is_hex(&self) -> bool {
        self.region.board.is_hex()
    }

    /// The columns from one cell to the next. Hexagons lie half of that aside, and their links a quarter.
    fn pitch(&self) -> usize {
        let least = self.width + if self.path && self.is_signed { 3 } else { 2 };
        match (self.is_hex(), self.path) {
            (false, false) => self.width + 1,
            (true, true) => least.next_multiple_of(4),
            _ => least.next_multiple_of(2).max(4),
        }
    }

    pub fn checked(self) -> Result<Self> {
        let limit = limits::TEXT_LINE;
        if self.pitch().saturating_mul(self.region.window.width()) > limit {
            return Err(Error::limit(format!("a line of the board passes the limit of {limit} characters; use csv")));
        }
        Ok(self)
    }

    fn anchor(&self, cell: Cell) -> usize {
        let across = 2 * (cell.x - self.region.window.left) + if self.is_hex() { cell.y } else { 0 };
        across as usize * self.pitch() / 2 + self.width - 1
    }

    fn label(&self, field: &Field, value: Value, index: u64) -> String {
        match (self.labels, value) {
            (Labels::Number, _) => self.region.board.number_at(index).to_string(),
            (_, Value::Mine) => "*".to_owned(),
            (Labels::None, _) => ".".to_owned(),
            _ if value == Value::small(0) && field.shows_mines() => ".".to_owned(),
            (_, Value::Number(number)) => number.to_string(),
            (_, Value::Unknown | Value::OffBoard) => "?".to_owned(),
        }
    }

    pub fn write(&self, field: &Field, observer: &dyn Observer, out: &mut dyn Write) -> io::Result<()> {
        let region = self.region;
        let stage = Stage::new(observer, "writing", region.window.area() as u64);
        let down = if self.is_hex() { -1 } else { 1 };
        for band in region.reading_order(CELLS_AT_ONCE.max(region.window.width())) {
            let (values, around) = (field.values(band), band.grown(1).intersection(region.window));
            let indices = self.indices(around);
            let index = |cell: Cell| region.contains(cell).then(|| indices[around.slot(cell)]);
            let are_linked =
                |a: Cell, b: Cell| self.path && index(a).zip(index(b)).is_some_and(|(a, b)| a.abs_diff(b) == 1);

            for y in region.downwards(band.rows()) {
                let (mut line, mut links) = (Vec::new(), Vec::new());
                for here in region.columns(y).map(|x| cell(x, y)) {
                    let label = self.label(field, values[band.slot(here)], indices[around.slot(here)]);
                    let gap = line.len()..self.anchor(here) + 1 - label.len();
                    let is_linked = are_linked(here - cell(1, 0), here);
                    line.resize(gap.end, if is_linked { b'-' } else { b' ' });
                    // On hexagons the OEIS sets its dashes apart from the digits too.
                    if is_linked && (self.is_hex() || self.is_signed) && gap.len() >= 3 {
                        (line[gap.start], line[gap.end - 1]) = (b' ', b' ');
                    }
                    line.extend(label.as_bytes());
                    let below = region.board.lattice().neighbours().iter().filter(|step| step.y == down);
                    for &step in below.filter(|&&step| are_linked(here, here + step)) {
                        self.link(here, here + step, &mut links);
                    }
                }
                write_line(&line, out)?;
                if self.path && region.window.rows().contains(&(y + down)) {
                    write_line(&links, out)?;
                }
            }
            stage.advance(band.area() as u64);
        }
        Ok(())
    }

    fn indices(&self, window: Window) -> Vec<u64> {
        let mut indices = vec![0; window.area()];
        self.region.board.each_cell_in(window, |index, cell| indices[window.slot(cell)] = index);
        indices
    }

    fn link(&self, upper: Cell, lower: Cell, links: &mut Vec<u8>) {
        let (top, bottom) = (self.anchor(upper), self.anchor(lower));
        let column = top.midpoint(bottom);
        links.resize(links.len().max(column + 1), b' ');
        links[column] = match bottom.cmp(&top) {
            std::cmp::Ordering::Less => b'/',
            std::cmp::Ordering::Equal => b'|',
            std::cmp::Ordering::Greater => b'\\',
        };
    }
}

fn write_line(line: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(line)?;
    out.write_all(b"\n")
}
