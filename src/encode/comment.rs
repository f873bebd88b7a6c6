//! The recorded command as a comment of PostScript or TeX: short lines of 7-bit text, with PostScript's escapes.

const FIRST: &str = "%%Creator: ";
const NEXT: &str = "%%+ ";

/// PostScript's conventions allow 255 characters a line.
const WIDTH: usize = 240;

/// Breaks lines at spaces. A list too long for one line is broken after a comma, and goes on without a space.
pub fn of(record: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\\' => r"\\".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let escaped: String = record.bytes().map(escape).collect();
    let (mut comment, mut line_start) = (FIRST.to_owned(), 0);
    for part in escaped.split_inclusive([' ', ',']).flat_map(|part| part.as_bytes().chunks(WIDTH - NEXT.len())) {
        if comment.len() - line_start + part.len() > WIDTH {
            comment.push('\n');
            line_start = comment.len();
            comment += NEXT;
        }
        comment.extend(part.iter().copied().map(char::from));
    }
    comment + "\n"
}

/// Reads it from the comments at the top of a file.
pub fn read(file: &[u8]) -> Option<Vec<u8>> {
    let lines = file
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(|line| line.starts_with(b"%") || line.starts_with(b"\\"));
    let mut lines = lines.skip_while(|line| !line.starts_with(FIRST.as_bytes()));
    let (mut rest, mut escaped) = (&lines.next()?[FIRST.len()..], Vec::new());
    loop {
        let line = rest.strip_suffix(b"\n")?;
        escaped.extend(line.strip_suffix(b"\r").unwrap_or(line));
        // Another line always follows, unless the file is cut short.
        match lines.next().filter(|line| line.ends_with(b"\n"))?.strip_prefix(NEXT.as_bytes()) {
            Some(more) => rest = more,
            None => return unescape(&escaped),
        }
    }
}

/// PostScript and PDF share these escapes. Those for control characters are not read, as no record has any.
pub fn unescape(mut escaped: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let (byte, rest) = match escaped {
            [] => return Some(bytes),
            [b'\\', byte @ (b'\\' | b'(' | b')'), rest @ ..] => (*byte, rest),
            [b'\\', rest @ ..] => (u8::from_str_radix(str::from_utf8(rest.get(..3)?).ok()?, 8).ok()?, &rest[3..]),
            [byte, rest @ ..] => (*byte, rest),
        };
        bytes.push(byte);
        escaped = rest;
    }
}
