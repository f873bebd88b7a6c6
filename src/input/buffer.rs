//! A buffer over the input that can step back, counts lines, and refuses input that leads nowhere.

use std::io::{self, Read};

use super::fault::{Class, Fault, Outcome};
use crate::limits::{BYTES_BETWEEN_TERMS, LINE_BYTES};

const CHUNK_BYTES: usize = 1 << 16;

/// Until a term lies past this, the input can be read again from its start.
const RESTART_BYTES: u64 = 1 << 20;

/// Of a line that is held whole.
const ROW_BYTES: u64 = 1 << 28;

/// A place to come back to, while no later term is noted. Offsets count from the start of the input.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    offset: u64,
    line_ends: u64,
    line_start: u64,
}

pub struct Buffer<'a> {
    reader: Box<dyn Read + 'a>,
    /// Kept, so that a failure met while looking ahead is met again by the reading proper.
    end: Option<io::Result<()>>,
    bytes: Vec<u8>,
    cursor: usize,
    filled: usize,
    dropped: u64,
    last_term: u64,
    line_start: u64,
    line_ends: u64,
    /// A whole line is being taken, whose terms are noted only after it.
    pub is_in_row: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        let ([cursor, filled], [dropped, last_term, line_start, line_ends]) = ([0; 2], [0; 4]);
        let (end, bytes, is_in_row) = (None, Vec::new(), false);
        Self { reader, end, bytes, cursor, filled, dropped, last_term, line_start, line_ends, is_in_row }
    }

    pub fn line(&self) -> u64 {
        self.line_ends + 1
    }

    /// The unread bytes that have arrived so far.
    #[inline]
    pub fn available(&self) -> &[u8] {
        &self.bytes[self.cursor..self.filled]
    }

    /// The byte `ahead` places on, which is waited for if need be.
    #[inline(always)]
    pub fn peek(&mut self, ahead: usize) -> Outcome<Option<u8>> {
        if self.cursor + ahead < self.filled { Ok(Some(self.bytes[self.cursor + ahead])) } else { self.wait_for(ahead) }
    }

    #[cold]
    fn wait_for(&mut self, ahead: usize) -> Outcome<Option<u8>> {
        while self.cursor + ahead >= self.filled {
            match &self.end {
                None => self.refill()?,
                Some(Ok(())) => return Ok(None),
                Some(Err(cause)) => return Err(Fault::io(io::Error::new(cause.kind(), cause.to_string()))),
            }
        }
        Ok(Some(self.bytes[self.cursor + ahead]))
    }

    /// Whether `text` comes next. Waits for no byte past the first that differs.
    pub fn starts_with(&mut self, text: &str) -> Outcome<bool> {
        text.bytes().enumerate().try_fold(true, |agrees, (ahead, byte)| Ok(agrees && self.peek(ahead)? == Some(byte)))
    }

    /// Passes over bytes that are known to have arrived.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    #[inline]
    pub fn pass_line_end(&mut self, first: u8) -> Outcome<()> {
        self.cursor += if first == b'\r' && self.peek(1)? == Some(b'\n') { 2 } else { 1 };
        (self.line_ends, self.line_start) = (self.line_ends + 1, self.offset());
        Ok(())
    }

    /// Renews the allowance of bytes between terms, and lets go of those before.
    pub fn note_term(&mut self) {
        self.last_term = self.offset();
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { offset: self.offset(), line_ends: self.line_ends, line_start: self.line_start }
    }

    pub fn rewind(&mut self, bookmark: Bookmark) {
        self.cursor = (bookmark.offset - self.dropped) as usize;
        (self.line_ends, self.line_start, self.is_in_row) = (bookmark.line_ends, bookmark.line_start, false);
    }

    /// Returns whether it still could.
    pub fn restart(&mut self) -> bool {
        let can = self.last_term <= RESTART_BYTES;
        if can {
            self.rewind(Bookmark::default());
            self.note_term();
        }
        can
    }

    fn offset(&self) -> u64 {
        self.dropped + self.cursor as u64
    }

    fn refill(&mut self) -> Outcome<()> {
        let (idle_until, longest) =
            if self.is_in_row { (self.line_start, ROW_BYTES) } else { (self.offset(), LINE_BYTES) };
        let refuse = |what, limit: u64, way_out| {
            Err(Fault::at(self.line(), format!("{what} passes the limit of {} MiB; {way_out}", limit >> 20))
                .of(Class::Final))
        };
        if idle_until > self.last_term + BYTES_BETWEEN_TERMS {
            return refuse("the text since the last term, if any,", BYTES_BETWEEN_TERMS, "remove what is not terms");
        } else if self.offset() > self.line_start + longest {
            return refuse("the line", longest, "write shorter lines");
        }
        if self.last_term > RESTART_BYTES.max(self.dropped) {
            let spent = (self.last_term - self.dropped) as usize;
            self.bytes.copy_within(spent..self.filled, 0);
            (self.dropped, self.cursor, self.filled) = (self.last_term, self.cursor - spent, self.filled - spent);
        }
        self.bytes.resize(self.bytes.len().max(self.filled + CHUNK_BYTES), 0);
        match self.reader.read(&mut self.bytes[self.filled..][..CHUNK_BYTES]) {
            Ok(count @ 1..) => self.filled += count,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            end => self.end = Some(end.map(drop)),
        }
        Ok(())
    }
}
