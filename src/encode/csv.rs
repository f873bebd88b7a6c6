//! The values as CSV: a row of cells a line, no header, and nothing where a cell has no value.

use std::io::{self, Write};

use crate::error::Result;
use crate::grid::Window;
use crate::observer::{Observer, Stage};
use crate::parallel;
use crate::sequence::Position;
use crate::source::Field;
use crate::value::{Integer, Value};

const CELLS_AT_ONCE: usize = 1 << 18;

/// On points a line is `n,x,y,value`.
pub fn write(field: &Field, observer: &dyn Observer, out: &mut dyn Write) -> io::Result<()> {
    let region = field.region();
    let (spiral, stage) =
        (region.numbering.layout.spiral(), Stage::new(observer, "writing", region.window.area() as u64));
    let print = |part: Window| -> Result<_> {
        let (values, mut text, mut digits) = (field.values(part, observer)?, Vec::new(), itoa::Buffer::new());
        // Long terms are written from where they lie, so that a part stays small.
        let mut long_terms = Vec::new();
        for y in region.downwards(part.rows()) {
            if let Some(spiral) = spiral {
                let n = region.numbering.number_at(y as u64);
                let (x, y) = spiral.place(n);
                text.extend(format!("{n},{},{},", Position::decimals(x), Position::decimals(y)).as_bytes());
            }
            for (x, slot) in part.columns().zip((y - part.top) as usize * part.width()..) {
                match values.value(slot) {
                    // A line with nothing on it would be skipped by numpy and R, and a row lost.
                    Value::OffBoard | Value::Unknown if region.window.width() == 1 && spiral.is_none() => {
                        text.extend(b"\"\"");
                    }
                    Value::OffBoard | Value::Unknown => {}
                    Value::Mine => text.extend(b"-1"),
                    Value::Number(Integer::Small(number)) => text.extend(digits.format(number).as_bytes()),
                    Value::Number(Integer::Long(long)) => long_terms.push((text.len(), long.clone())),
                }
                text.push(if x + 1 == region.window.right { b'\n' } else { b',' });
            }
        }
        stage.advance(part.area() as u64);
        Ok((text, long_terms))
    };
    parallel::stream(region.reading_order(CELLS_AT_ONCE), 32 * CELLS_AT_ONCE, print, |printed| {
        let ((text, long_terms), mut written) = (printed?, 0);
        for (place, term) in long_terms {
            out.write_all(&text[std::mem::replace(&mut written, place)..place])?;
            write!(out, "{}", Integer::Long(&term))?;
        }
        out.write_all(&text[written..])
    })
}
