//! Passes over what comes before the terms: titles, a header, and a label like `%1 =`.

use super::fault::{Excerpt, Outcome, Problem};
use super::lexer::Lexer;
use super::token::{Kind, Token};
use super::{list, number, oeis};
use crate::limits;

/// Words that head a column, and that no one types by mistake for a number.
const COLUMN_NAMES: [&str; 9] = ["n", "a", "a(n)", "a_n", "term", "terms", "value", "values", "sep"];

/// How far a line that starts with a number is searched for signs of a title.
const TITLE_TOKENS: usize = 64;

/// How the terms begin.
pub enum Opening {
    /// With a number at the start of a line, which leaves the form open.
    Rows,
    DataLine,
    Bracketed,
    Stripped,
    Entry,
}

/// The last line of text above the terms.
pub struct Heading {
    pub line: u64,
    pub first_word: Excerpt,
    /// How many cells with text in them the commas and semicolons divide it into.
    pub cells: usize,
    /// R and pandas leave the cell above their row labels empty.
    pub has_empty_corner: bool,
    pub is_column_name: bool,
    words: usize,
    pub numbers: usize,
}

impl Heading {
    fn new(lexer: &Lexer, first: Token) -> Self {
        let is_known = |word: &[u8]| COLUMN_NAMES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
        Self {
            line: first.line,
            first_word: lexer.excerpt(first),
            cells: 0,
            has_empty_corner: first.gap.delimiters == 1,
            is_column_name: lexer.is_word(first, |word| is_known(word) || oeis::is_a_number(word)),
            words: 0,
            numbers: 0,
        }
    }

    fn count(&mut self, lexer: &Lexer, token: Token) {
        self.cells += usize::from(self.cells == 0 || token.gap.delimiters > 0);
        if matches!(token.kind, Kind::Plain(_)) || lexer.is_word(token, number::is_well_formed) {
            self.numbers += 1;
        } else if token.kind == Kind::Text {
            if self.words == 0 {
                self.first_word = lexer.excerpt(token);
            }
            self.words += 1;
        }
    }

    fn may_be_terms(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.words
    }
}

/// Leaves the lexer just before the terms, their bracket or their OEIS tag.
pub fn skip(lexer: &mut Lexer) -> Outcome<(Opening, Option<Heading>)> {
    let mut heading: Option<Heading> = None;
    let mut text_lines = 0;
    let opening = loop {
        let is_blank = lexer.look_ahead(|lexer| Ok(lexer.next()?.kind == Kind::LineEnd));
        if !is_blank && let Some(opening) = lexer.look_ahead(opening_of_line) {
            break Some(opening);
        }
        let first = lexer.next()?;
        match first.kind {
            Kind::LineEnd => {}
            Kind::End => break None,
            _ if text_lines == limits::HEADER_LINES => return Err(lexer.blame(first, Problem::HeaderTooLong)),
            _ => {
                text_lines += 1;
                let mut line = Heading::new(lexer, first);
                match skip_text(lexer, first, &mut line)? {
                    Some(opening) => break Some(opening),
                    None => heading = Some(line),
                }
            }
        }
    };
    match (opening, heading) {
        (Some(Opening::Entry), _) => Ok((Opening::Entry, None)),
        (_, Some(heading)) if heading.may_be_terms() => Err(Problem::HeaderOrTypo(heading.first_word).at(heading.line)),
        (Some(opening), heading) => Ok((opening, heading)),
        (None, Some(heading)) => Err(Problem::OnlyText(heading.first_word).at(heading.line)),
        (None, None) if lexer.first_comment().is_some() => Err(Problem::NoTerms("holds only comments").in_file()),
        (None, None) => Err(Problem::NoTerms("is empty").in_file()),
    }
}

fn opening_of_line(lexer: &mut Lexer) -> Outcome<Option<Opening>> {
    if lexer.look_ahead(list::opens_bracket) {
        return Ok(Some(Opening::Bracketed));
    }
    let first = lexer.next()?;
    Ok(if lexer.is_word(first, oeis::is_tag) {
        Some(Opening::Entry)
    } else if lexer.is_word(first, oeis::is_a_number) {
        let term = lexer.next()?;
        (term.gap.delimiters == 1 && lexer.is_numeric(term)).then_some(Opening::Stripped)
    } else if lexer.is_numeric(first) && !is_title_above_header(lexer, first).unwrap_or(false) {
        Some(Opening::Rows)
    } else {
        None
    })
}

/// Whether a line that starts like a number, as "100 primes" or a date does, has a header below it.
fn is_title_above_header(lexer: &mut Lexer, first: Token) -> Outcome<bool> {
    let is_malformed = |word: &[u8]| !number::is_well_formed(word);
    if !lexer.is_word(first, is_malformed) {
        let second = lexer.next()?;
        if second.gap.delimiters > 0 || !lexer.is_word(second, is_malformed) {
            return Ok(false);
        }
    }
    let mut heading: Option<Heading> = None;
    for _ in 0..TITLE_TOKENS {
        let token = lexer.next()?;
        match &mut heading {
            None if token.ends_line() => {
                let below = lexer.next_past_line_ends()?;
                heading.insert(Heading::new(lexer, below)).count(lexer, below);
            }
            None => {}
            Some(below) if token.ends_line() => return Ok(below.cells >= 2 && below.numbers == 0),
            Some(below) => below.count(lexer, token),
        }
    }
    Ok(false)
}

/// Reads a line of text to its end, or to the list that it is the label of.
fn skip_text(lexer: &mut Lexer, first: Token, line: &mut Heading) -> Outcome<Option<Opening>> {
    if lexer.is_word(first, |word| matches!(word, [b'<', b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..])) {
        return Err(Problem::HTML.in_file());
    }
    let mut token = first;
    while !token.ends_line() {
        if lexer.is_word(token, |word| word.iter().any(|byte| matches!(byte, 0x01..=0x08 | 0x0E..=0x19))) {
            return Err(Problem::BINARY.in_file());
        }
        line.count(lexer, token);
        let ends_label = token.kind == Kind::Equals
            || lexer.is_word(token, |word| word.ends_with(b":") || word == b"<-" || oeis::is_a_number(word));
        // Past a comma, the label would be a cell of a header, or a mistyped term.
        if ends_label && line.cells == 1 {
            if lexer.look_ahead(list::opens_bracket) {
                return Ok(Some(Opening::Bracketed));
            }
            if lexer.look_ahead(opens_data_line) {
                return Ok(Some(Opening::DataLine));
            }
        }
        token = lexer.next()?;
    }
    Ok(None)
}

/// Three numbers, because two may be a date or an OEIS offset.
fn opens_data_line(lexer: &mut Lexer) -> Outcome<bool> {
    for commas in [0, 1, 1] {
        let token = lexer.next()?;
        if token.gap.delimiters != commas || !lexer.is_numeric(token) {
            return Ok(false);
        }
    }
    Ok(true)
}
