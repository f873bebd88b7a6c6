//! Prints terms as the OEIS does.

use std::io::{self, Write};
use std::ops::Range;

use super::Sequence;
use crate::error::{Error, Result};
use crate::names::named_enum;
use crate::observer::{Observer, Stage};

named_enum! {
    /// How [`Sequence::write_terms`] prints.
    ///
    /// ```
    /// use seqgrid::{Layout, Sequence, TermsFormat};
    ///
    /// let mut text = Vec::new();
    /// Sequence::new(Layout::Hilbert).write_terms(1..=3, TermsFormat::Data, &mut text, &())?;
    /// assert_eq!(text, b"2, -1, -1\n");
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    TermsFormat, "format" {
        /// A line with n and a(n) for each term.
        BFile = "b-file",
        /// One line of terms with commas between them.
        Data = "data",
    }
}

pub fn write(
    sequence: &Sequence,
    indices: Range<u64>,
    format: TermsFormat,
    out: &mut dyn Write,
    observer: &dyn Observer,
) -> Result<()> {
    let failed = |cause: io::Error| Error::writing("the terms", &cause);
    let stage = Stage::new(observer, "terms", indices.end - indices.start);
    let (mut index, mut text, mut digits) = (indices.start, Vec::new(), itoa::Buffer::new());
    sequence.stream(indices.clone(), observer, &mut |terms| {
        text.clear();
        for &term in terms {
            if format == TermsFormat::BFile {
                text.extend_from_slice(digits.format(sequence.offset() + index).as_bytes());
                text.push(b' ');
            }
            text.extend_from_slice(digits.format(term).as_bytes());
            index += 1;
            if format == TermsFormat::Data && index < indices.end {
                text.extend_from_slice(b", ");
            } else {
                text.push(b'\n');
            }
        }
        stage.advance(terms.len() as u64);
        out.write_all(&text).map_err(failed)
    })?;
    out.flush().map_err(failed)
}
