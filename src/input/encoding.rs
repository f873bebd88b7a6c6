//! Tells from the first bytes how the text is encoded, or that it is no text.

use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fault::{Fault, Outcome};

/// No more than this, because a slow pipe makes us wait for each byte.
const SIGNATURE_BYTES: u64 = 4;

const AS_TEXT: &str = "save the terms as plain text";

pub fn binary() -> Fault {
    Fault::in_file(format!("is a binary file; {AS_TEXT}"))
}

/// Turns UTF-16 into UTF-8. All else passes unchanged, since comments may be in any encoding.
pub fn decode<'a>(mut source: Box<dyn Read + 'a>) -> Outcome<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start).map_err(Fault::io)?;
    if let Some((what, advice)) = foreign_format(&start) {
        return Err(Fault::in_file(format!("is {what}; {advice}")));
    }
    let utf16 = match start[..] {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        // Without a byte-order mark, an ASCII character gives the order away.
        [1..=0x7F, 0, ..] | [_, _, 1..=0x7F, 0] => Some(UTF_16LE),
        [0, 1..=0x7F, ..] | [_, _, 0, 1..=0x7F] => Some(UTF_16BE),
        _ => None,
    };
    let whole = Cursor::new(start).chain(source);
    Ok(match utf16 {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole)),
        None => Box::new(whole),
    })
}

fn foreign_format(start: &[u8]) -> Option<(&'static str, &'static str)> {
    Some(match start {
        [0x1F, 0x8B, ..] => ("a gzip file", "unpack it first, or pipe it through 'gzip -dc'"),
        b"\xFD7zX" | b"\x28\xB5\x2F\xFD" | [b'B', b'Z', b'h', b'1'..=b'9'] => ("a compressed file", "unpack it first"),
        b"PK\x03\x04" => ("a binary workbook or zip archive", "save the sheet as CSV, or unpack the archive"),
        b"\xD0\xCF\x11\xE0" => ("a binary workbook or document", "save it as CSV or plain text"),
        b"\x93NUM" => ("a binary NumPy file", "write it with numpy.savetxt and fmt='%d'"),
        b"\xFF\xFE\0\0" | b"\0\0\xFE\xFF" => ("UTF-32 text", "save it as UTF-8"),
        b"%PDF" => ("a binary PDF file", AS_TEXT),
        b"{\\rt" => ("rich text (RTF)", AS_TEXT),
        _ => return None,
    })
}
