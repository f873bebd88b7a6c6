//! A buffer over the input that can step back, counts lines, and refuses input that leads nowhere.

use std::io::{self, Read};

use super::fault::{Outcome, Problem};
use crate::limits;

const CHUNK_BYTES: usize = 1 << 16;

enum Supply {
    Open,
    Exhausted,
    /// Kept, so that a failure met while looking ahead is met again by the reading proper.
    Failed(io::Error),
}

/// A place to come back to.
pub struct Bookmark {
    offset: u64,
    line: u64,
    line_start: u64,
    outer: Option<u64>,
}

pub struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    supply: Supply,
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// This and the other offsets count from the start of the input.
    buffer_start: u64,
    oldest_bookmark: Option<u64>,
    last_term: u64,
    line_start: u64,
    line: u64,
}

impl<'a> Source<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        Self {
            reader,
            supply: Supply::Open,
            buffer: Vec::new(),
            cursor: 0,
            filled: 0,
            buffer_start: 0,
            oldest_bookmark: None,
            last_term: 0,
            line_start: 0,
            line: 1,
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// The unread bytes that have arrived so far.
    #[inline]
    pub fn available(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The byte `ahead` places on, which is waited for if need be.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Outcome<Option<u8>> {
        while self.cursor + ahead >= self.filled {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.cursor + ahead]))
    }

    /// Whether `text` comes next. Waits for no byte past the first that differs.
    pub fn starts_with(&mut self, text: &str) -> Outcome<bool> {
        for (ahead, byte) in text.bytes().enumerate() {
            if self.peek(ahead)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Passes over bytes that are known to have arrived.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    pub fn note_new_line(&mut self) {
        self.line += 1;
        self.line_start = self.offset();
    }

    pub fn note_term(&mut self) {
        self.last_term = self.offset();
    }

    /// Keeps all bytes from here on, until the bookmark is handed to [`Self::rewind`].
    pub fn bookmark(&mut self) -> Bookmark {
        let (offset, outer) = (self.offset(), self.oldest_bookmark);
        self.oldest_bookmark = outer.or(Some(offset));
        Bookmark { offset, line: self.line, line_start: self.line_start, outer }
    }

    pub fn rewind(&mut self, bookmark: Bookmark) {
        self.cursor = (bookmark.offset - self.buffer_start) as usize;
        self.line = bookmark.line;
        self.line_start = bookmark.line_start;
        self.oldest_bookmark = bookmark.outer;
    }

    fn offset(&self) -> u64 {
        self.buffer_start + self.cursor as u64
    }

    /// Returns whether any bytes came.
    #[cold]
    fn refill(&mut self) -> Outcome<bool> {
        loop {
            match &self.supply {
                Supply::Open => self.check_limits()?,
                Supply::Exhausted => return Ok(false),
                Supply::Failed(cause) => {
                    return Err(Problem::Io(io::Error::new(cause.kind(), cause.to_string())).in_file());
                }
            }
            self.make_room();
            match self.reader.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.supply = Supply::Exhausted,
                Ok(count) => {
                    self.filled += count;
                    return Ok(true);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => self.supply = Supply::Failed(cause),
            }
        }
    }

    fn check_limits(&self) -> Outcome<()> {
        if self.offset() - self.last_term > limits::BYTES_BETWEEN_TERMS {
            return Err(Problem::NoTermInSight.at(self.line));
        }
        if self.offset() - self.line_start > limits::LINE_BYTES {
            return Err(Problem::LineTooLong.at(self.line));
        }
        Ok(())
    }

    fn make_room(&mut self) {
        let spent = (self.oldest_bookmark.unwrap_or(self.offset()) - self.buffer_start) as usize;
        if spent > 0 {
            self.buffer.copy_within(spent..self.filled, 0);
            self.buffer_start += spent as u64;
            self.cursor -= spent;
            self.filled -= spent;
        }
        if self.filled == self.buffer.len() {
            self.buffer.resize(self.filled + CHUNK_BYTES, 0);
        }
    }
}
