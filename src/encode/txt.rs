//! The board as text, as the OEIS prints it.
//!
//! Each cell has an anchor, the column of its last character. Links between rows hang from the anchors.

use std::cmp::Ordering;
use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::grid::{Cell, Window, cell};
use crate::layout::Region;
use crate::limits;
use crate::observer::{Observer, Stage};
use crate::scene::Labels;
use crate::source::Field;
use crate::value::{Terms, Value};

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
        self.region.numbering.is_hex()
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
        let Region { window, skew, .. } = self.region;
        let across = if self.is_hex() { 2 * cell.x + cell.y - skew.0 } else { 2 * (cell.x - window.left) };
        across as usize * self.pitch() / 2 + self.width - 1
    }

    fn label(&self, field: &Field, value: Value, index: u64) -> String {
        let (n, shown) = (self.region.numbering.number_at(index), || match value {
            Value::Mine => "*".to_owned(),
            _ if self.labels == Labels::None || value == Value::small(0) && field.shows_mines() => ".".to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Unknown | Value::OffBoard => "?".to_owned(),
        });
        match self.labels {
            Labels::Number => n.to_string(),
            Labels::Both => format!("{n}:{}", shown()),
            _ => shown(),
        }
    }

    pub fn write(&self, field: &Field, observer: &dyn Observer, out: &mut dyn Write) -> io::Result<()> {
        let (region, window) = (self.region, self.region.window);
        let stage = Stage::new(observer, "writing", window.area() as u64);
        for band in region.reading_order(CELLS_AT_ONCE.max(window.width())) {
            // A row too long to hold is the only one of its band, and is computed a part at a time.
            let parts: Vec<_> = band.split(CELLS_AT_ONCE, band.height()).collect();
            let mut held: Option<(Window, Terms, Indices)> = None;
            for y in region.downwards(band.rows()) {
                let mut line = Line { out, column: 0 };
                for &part in &parts {
                    let (_, values, indices) = match &mut held {
                        Some(held) if held.0 == part => held,
                        held => held.insert((part, field.values(part, observer)?, Indices::around(region, part))),
                    };
                    for here in part.columns().map(|x| cell(x, y)) {
                        let Some(index) = indices.at(here) else { continue };
                        let label = self.label(field, values.value(part.slot(here)), index);
                        self.write_cell(
                            here,
                            &label,
                            self.path && indices.are_linked(here - cell(1, 0), here),
                            &mut line,
                        )?;
                    }
                }
                line.out.write_all(b"\n")?;
                let down = if self.is_hex() { -1 } else { 1 };
                if self.path && window.rows().contains(&(y + down)) {
                    let mut line = Line { out, column: 0 };
                    for &part in &parts {
                        let row = Window { top: y, bottom: y + 1, ..part };
                        match held.as_ref().filter(|held| held.0 == part) {
                            Some((.., indices)) => self.write_links(row, down, indices, &mut line)?,
                            None => self.write_links(row, down, &Indices::around(region, row), &mut line)?,
                        }
                    }
                    out.write_all(b"\n")?;
                }
            }
            stage.advance(band.area() as u64);
        }
        Ok(())
    }

    fn write_cell(&self, here: Cell, label: &str, is_linked: bool, line: &mut Line) -> io::Result<()> {
        let start = self.anchor(here) + 1 - label.len();
        // On hexagons the OEIS sets its dashes apart from the digits too.
        if is_linked && (self.is_hex() || self.is_signed) && start - line.column >= 3 {
            line.fill(line.column + 1, b' ')?;
            line.fill(start - 1, b'-')?;
            line.fill(start, b' ')?;
        }
        line.fill(start, if is_linked { b'-' } else { b' ' })?;
        line.column += label.len();
        line.out.write_all(label.as_bytes())
    }

    /// The links from a part of a row to the one below it on the page.
    fn write_links(&self, row: Window, down: i64, indices: &Indices, line: &mut Line) -> io::Result<()> {
        let below = self.region.numbering.lattice().neighbours().iter().filter(|step| step.y == down);
        for here in row.cells() {
            for &step in below.clone().filter(|&&step| indices.are_linked(here, here + step)) {
                let (top, bottom) = (self.anchor(here), self.anchor(here + step));
                line.fill(top.midpoint(bottom), b' ')?;
                let sign = match bottom.cmp(&top) {
                    Ordering::Less => b'/',
                    Ordering::Equal => b'|',
                    Ordering::Greater => b'\\',
                };
                line.fill(top.midpoint(bottom) + 1, sign)?;
            }
        }
        Ok(())
    }
}

/// A line that is written as it is made.
struct Line<'a> {
    out: &'a mut dyn Write,
    column: usize,
}

impl Line<'_> {
    fn fill(&mut self, to: usize, byte: u8) -> io::Result<()> {
        while self.column < to {
            let len = (to - self.column).min(32);
            self.out.write_all(&[byte; 32][..len])?;
            self.column += len;
        }
        Ok(())
    }
}

/// The indices of the shown cells in a part of the region and beside it.
struct Indices {
    window: Window,
    indices: Vec<u64>,
}

impl Indices {
    fn around(region: Region, part: Window) -> Self {
        let window = part.grown(1).intersection(region.window);
        let mut indices = vec![u64::MAX; window.area()];
        region.each_cell(window, |index, cell| indices[window.slot(cell)] = index);
        Self { window, indices }
    }

    fn at(&self, cell: Cell) -> Option<u64> {
        self.window.contains(cell).then(|| self.indices[self.window.slot(cell)]).filter(|&index| index != u64::MAX)
    }

    fn are_linked(&self, a: Cell, b: Cell) -> bool {
        self.at(a).zip(self.at(b)).is_some_and(|(a, b)| a.abs_diff(b) == 1)
    }
}
