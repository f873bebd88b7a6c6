//! Cuts the text into tokens, and hides comments, quotes, line-end conventions and typographic characters.

use super::fault::{Excerpt, Fault, Outcome, Problem};
use super::number;
use super::source::Source;
use super::token::{Bracket, Gap, Kind, Token};
use crate::limits;

/// Leaves room for the sign, the point and the exponent of a term of the greatest length.
const WORD_BYTES: usize = limits::TERM_DIGITS + 64;

/// How much of the first comment is kept.
const COMMENT_BYTES: usize = 256;

/// Longer than any terminal colour code.
const COLOUR_CODE_BYTES: usize = 24;

/// What each typographic character stands for. The invisible ones stand for nothing.
const TYPOGRAPHIC: [(&str, Option<u8>); 11] = [
    ("\u{2212}", Some(b'-')),
    ("\u{2013}", Some(b'-')),
    ("\u{A0}", Some(b' ')),
    ("\u{2002}", Some(b' ')),
    ("\u{2003}", Some(b' ')),
    ("\u{2007}", Some(b' ')),
    ("\u{2009}", Some(b' ')),
    ("\u{202F}", Some(b' ')),
    ("\u{3000}", Some(b' ')),
    ("\u{200B}", None),
    ("\u{FEFF}", None),
];

const LATIN1_NO_BREAK_SPACE: u8 = 0xA0;
const ESCAPE: u8 = 0x1B;
const DOS_END_OF_FILE: u8 = 0x1A;

/// These look like comments, but each stands where a term should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#NUM!", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NULL!"];

pub struct Lexer<'a> {
    source: Source<'a>,
    text: Vec<u8>,
    first_comment: Option<Vec<u8>>,
}

impl<'a> Lexer<'a> {
    pub fn new(reader: Box<dyn std::io::Read + 'a>) -> Self {
        Self { source: Source::new(reader), text: Vec::new(), first_comment: None }
    }

    /// The text of the latest token, if that was [`Kind::Text`].
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn first_comment(&self) -> Option<&[u8]> {
        self.first_comment.as_deref()
    }

    /// Renews the allowance of bytes between terms.
    pub fn note_term(&mut self) {
        self.source.note_term();
    }

    /// Whether the latest token is a word that passes `test`.
    pub fn is_word(&self, token: Token, test: impl FnOnce(&[u8]) -> bool) -> bool {
        token.kind == Kind::Text && test(&self.text)
    }

    /// Whether the latest token was meant as a number, sound or not.
    pub fn is_numeric(&self, token: Token) -> bool {
        matches!(token.kind, Kind::Plain(_)) || self.is_word(token, number::is_attempt)
    }

    /// The latest token, fit for a message.
    pub fn excerpt(&self, token: Token) -> Excerpt {
        match token.kind {
            Kind::Plain(number) => Excerpt::of(number.to_string().as_bytes()),
            Kind::Text => Excerpt::of(&self.text),
            Kind::Open(bracket) => Excerpt::of(&[b"([{"[bracket as usize]]),
            Kind::Close(bracket) => Excerpt::of(&[b")]}"[bracket as usize]]),
            Kind::Equals => Excerpt::of(b"="),
            Kind::LineEnd | Kind::End => Excerpt::of(b""),
        }
    }

    /// Lays `problem` at the latest token.
    #[cold]
    pub fn blame(&self, token: Token, problem: impl FnOnce(Excerpt) -> Problem) -> Fault {
        problem(self.excerpt(token)).at(token.line)
    }

    /// Runs `look` and steps back. A fault counts as the default answer: reading on will meet it again.
    pub fn look_ahead<T: Default>(&mut self, look: impl FnOnce(&mut Self) -> Outcome<T>) -> T {
        let bookmark = self.source.bookmark();
        let answer = look(self).unwrap_or_default();
        self.source.rewind(bookmark);
        answer
    }

    /// The next token that is not a line end.
    #[inline(always)]
    pub fn next_past_line_ends(&mut self) -> Outcome<Token> {
        loop {
            let token = self.next()?;
            if token.kind != Kind::LineEnd {
                return Ok(token);
            }
        }
    }

    pub fn skip_line(&mut self) -> Outcome<()> {
        while !self.next()?.ends_line() {}
        Ok(())
    }

    #[inline(always)]
    pub fn next(&mut self) -> Outcome<Token> {
        let mut gap = Gap::default();
        loop {
            let line = self.source.line();
            let Some(byte) = self.source.peek(0)? else { return Ok(Token { kind: Kind::End, gap, line }) };
            let kind = match byte {
                b' ' | b'\t' => {
                    gap.spaced = true;
                    self.source.advance(1);
                    continue;
                }
                b',' | b';' => {
                    gap = gap.then(Gap { delimiters: 1, semicolon: byte == b';', spaced: false });
                    self.source.advance(1);
                    continue;
                }
                b'\n' | b'\r' => {
                    self.pass_line_end(byte)?;
                    Kind::LineEnd
                }
                _ => match self.plain_number() {
                    Some(number) => Kind::Plain(number),
                    None => match self.uncommon_token(byte, &mut gap)? {
                        Some(kind) => kind,
                        None => continue,
                    },
                },
            };
            return Ok(Token { kind, gap, line });
        }
    }

    /// The fast path, for a number whose end has arrived.
    #[inline]
    fn plain_number(&mut self) -> Option<i64> {
        let bytes = self.source.available();
        let (number, length) = number::plain_prefix(bytes)?;
        matches!(bytes.get(length)?, b' ' | b'\t' | b',' | b';' | b'\n' | b'\r').then(|| {
            self.source.advance(length);
            number
        })
    }

    #[inline]
    fn pass_line_end(&mut self, first: u8) -> Outcome<()> {
        let length = if first == b'\r' && self.source.peek(1)? == Some(b'\n') { 2 } else { 1 };
        self.source.advance(length);
        self.source.note_new_line();
        Ok(())
    }

    /// Takes at least one byte, which may turn out to be only more of the gap.
    #[inline(never)]
    fn uncommon_token(&mut self, first: u8, gap: &mut Gap) -> Outcome<Option<Kind>> {
        if let Some(kind) = punctuation(first) {
            self.source.advance(1);
            return Ok(Some(kind));
        }
        self.text.clear();
        match first {
            b'#' => self.comment()?,
            b'"' | b'\'' => {
                gap.spaced = true;
                self.quoted(first)?;
            }
            _ => match self.character(first)? {
                (blank @ (None | Some(b' ')), length) => {
                    gap.spaced |= blank.is_some();
                    self.source.advance(length);
                }
                _ => self.word()?,
            },
        }
        Ok(match number::plain_prefix(&self.text) {
            Some((number, length)) if length == self.text.len() => Some(Kind::Plain(number)),
            _ => (!self.text.is_empty()).then_some(Kind::Text),
        })
    }

    fn comment(&mut self) -> Outcome<()> {
        for error in SPREADSHEET_ERRORS {
            if self.source.starts_with(error)? {
                self.source.advance(error.len());
                self.text.extend(error.bytes());
                return Ok(());
            }
        }
        let mut kept = Vec::new();
        while !matches!(self.source.peek(0)?, None | Some(b'\n' | b'\r')) {
            let bytes = self.source.available();
            let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
            if self.first_comment.is_none() {
                kept.extend(bytes[..length].iter().take(COMMENT_BYTES - kept.len()));
            }
            self.source.advance(length);
        }
        self.first_comment.get_or_insert(kept);
        Ok(())
    }

    /// A quote that its line leaves open stays in the text, so that the text is no number.
    fn quoted(&mut self, quote: u8) -> Outcome<()> {
        self.source.advance(1);
        loop {
            match self.source.peek(0)? {
                None | Some(b'\n' | b'\r') => {
                    self.text.insert(0, quote);
                    return Ok(());
                }
                Some(byte) if byte == quote => {
                    self.source.advance(1);
                    self.text.truncate(self.text.trim_ascii_end().len());
                    return Ok(());
                }
                Some(byte) => {
                    let (meaning, length) = self.character(byte)?;
                    self.keep(meaning.filter(|&byte| byte != b' ' || !self.text.is_empty()), length)?;
                }
            }
        }
    }

    fn word(&mut self) -> Outcome<()> {
        loop {
            let bytes = self.source.available();
            let run = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b".+-".contains(byte)).count();
            self.text.extend_from_slice(&bytes[..run]);
            self.keep(None, run)?;

            let Some(byte) = self.source.peek(0)? else { return Ok(()) };
            if byte == b'\\' && self.continuation()? {
                continue;
            }
            match self.character(byte)? {
                (Some(b' ' | b'\t' | b',' | b';' | b'\n' | b'\r' | b'#'), _) => return Ok(()),
                _ if punctuation(byte).is_some() => return Ok(()),
                (meaning, length) => self.keep(meaning, length)?,
            }
        }
    }

    /// Passes over a backslash, a line end and an indent, with which Mathematica breaks long numbers.
    fn continuation(&mut self) -> Outcome<bool> {
        let within_number = self.text.last().is_none_or(u8::is_ascii_digit);
        let Some(line_end @ (b'\n' | b'\r')) = self.source.peek(1)?.filter(|_| within_number) else {
            return Ok(false);
        };
        self.source.advance(1);
        self.pass_line_end(line_end)?;
        while !self.text.is_empty() && self.source.peek(0)? == Some(b' ') {
            self.source.advance(1);
        }
        Ok(true)
    }

    /// What the next character stands for, and its length in bytes.
    fn character(&mut self, first: u8) -> Outcome<(Option<u8>, usize)> {
        match first {
            0 => return Err(Problem::BINARY.in_file()),
            b'\x0C' | DOS_END_OF_FILE => return Ok((Some(b' '), 1)),
            ESCAPE => {
                if let Some(length) = self.colour_code()? {
                    return Ok((None, length));
                }
            }
            // After ASCII, this byte cannot be the tail of a UTF-8 character.
            LATIN1_NO_BREAK_SPACE if self.text.last().is_none_or(u8::is_ascii) => return Ok((Some(b' '), 1)),
            0x80.. => {
                for (character, meaning) in TYPOGRAPHIC {
                    if self.source.starts_with(character)? {
                        return Ok((meaning, character.len()));
                    }
                }
            }
            _ => {}
        }
        Ok((Some(first), 1))
    }

    /// The length of the terminal colour code that comes next. gp writes them even into a pipe.
    fn colour_code(&mut self) -> Outcome<Option<usize>> {
        for ahead in 1..COLOUR_CODE_BYTES {
            match (ahead, self.source.peek(ahead)?) {
                (1, Some(b'[')) | (2.., Some(b'0'..=b'9' | b';')) => {}
                (2.., Some(b'm')) => return Ok(Some(ahead + 1)),
                _ => break,
            }
        }
        Ok(None)
    }

    fn keep(&mut self, meaning: Option<u8>, length: usize) -> Outcome<()> {
        self.text.extend(meaning);
        self.source.advance(length);
        if self.text.len() > WORD_BYTES {
            return Err(Problem::TooManyDigits(Excerpt::of(&self.text)).at(self.source.line()));
        }
        Ok(())
    }
}

fn punctuation(byte: u8) -> Option<Kind> {
    Some(match byte {
        b'(' => Kind::Open(Bracket::Round),
        b'[' => Kind::Open(Bracket::Square),
        b'{' => Kind::Open(Bracket::Curly),
        b')' => Kind::Close(Bracket::Round),
        b']' => Kind::Close(Bracket::Square),
        b'}' => Kind::Close(Bracket::Curly),
        b'=' => Kind::Equals,
        _ => return None,
    })
}
