//! Forms in which every number is a term: data lines, and the lists that programs print.

use super::collector::Collector;
use super::fault::{Fault, Outcome, Problem};
use super::lexer::Lexer;
use super::number;
use super::token::{Bracket, Gap, Kind, Token};

/// Names that programs print around a whole list, as in `array([5, -3])`.
const LIST_TYPES: [&str; 7] = ["array", "np.array", "tensor", "Vec", "Vecsmall", "List", "c"];

/// How the names start that programs print around one term, as in `np.int64(5)`.
const TERM_TYPES: [&str; 4] = ["np.int", "np.uint", "np.float", "mpz"];

fn is_list_type(word: &[u8]) -> bool {
    LIST_TYPES.iter().any(|name| word == name.as_bytes())
}

fn is_term_type(word: &[u8]) -> bool {
    TERM_TYPES.iter().any(|name| word.starts_with(name.as_bytes()))
}

fn is_dots(word: &[u8]) -> bool {
    word.iter().all(|&byte| byte == b'.') || word == "\u{2026}".as_bytes()
}

/// Whether a list in brackets comes next, and not a title like "(sorted)".
pub fn opens_bracket(lexer: &mut Lexer) -> Outcome<bool> {
    let mut token = lexer.next()?;
    if lexer.is_word(token, is_list_type) {
        token = lexer.next()?;
    }
    if !matches!(token.kind, Kind::Open(_)) {
        return Ok(false);
    }
    let inside = lexer.next_past_line_ends()?;
    Ok(inside.kind != Kind::Text || lexer.is_numeric(inside) || lexer.is_word(inside, is_term_type))
}

pub fn read_data_line(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let mut list = List::default();
    list.read_to_end(lexer, collector)?;
    // Nothing but digits in groups of three: it may all be one number.
    match list.commas.suspect {
        Some(fault) if !list.commas.some_part_terms && !collector.has_declined() => Err(fault),
        _ => Ok(()),
    }
}

/// Starts where [`opens_bracket`] holds.
pub fn read_bracketed(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let mut opening = lexer.next()?;
    let mut is_wrapped = false;
    if opening.kind == Kind::Text {
        opening = lexer.next()?;
        is_wrapped = lexer.look_ahead(|lexer| Ok(matches!(lexer.next()?.kind, Kind::Open(_))));
        if is_wrapped {
            opening = lexer.next()?;
        }
    }

    let mut list = List { in_brackets: true, ..List::default() };
    loop {
        let token = lexer.next()?;
        match token.kind {
            Kind::Close(bracket) if opening.kind == Kind::Open(bracket) => break,
            Kind::Close(_) | Kind::End => return Err(Problem::Unclosed.at(opening.line)),
            Kind::Open(_) => return Err(Problem::Nested.at(token.line)),
            _ if token.gap.semicolon => return Err(Problem::Nested.at(token.line)),
            _ if list.take(lexer, collector, token)? => {}
            _ => return Ok(()),
        }
    }

    // The wrapper may have more to say, like `dtype=int32`.
    while is_wrapped {
        let token = lexer.next()?;
        match token.kind {
            Kind::Close(Bracket::Round) => is_wrapped = false,
            Kind::End => return Err(Problem::Unclosed.at(opening.line)),
            Kind::Open(_) | Kind::Plain(_) => return Err(lexer.blame(token, Problem::AfterList)),
            _ => {}
        }
    }
    loop {
        let token = lexer.next_past_line_ends()?;
        if token.kind == Kind::End {
            return Ok(());
        }
        // PARI marks a column vector with a tilde.
        if !lexer.is_word(token, |word| word == b"~" || word == b".") {
            return Err(lexer.blame(token, Problem::AfterList));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    Space,
    Comma,
    Semicolon,
}

/// Takes a list token by token, and checks what stands between its terms.
#[derive(Default)]
pub struct List {
    in_brackets: bool,
    previous: Option<Kind>,
    /// What has come since the previous term.
    gap: Gap,
    on_new_line: bool,
    after_dots: bool,
    separator: Option<Separator>,
    commas: Commas,
}

impl List {
    pub fn read_to_end(&mut self, lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
        loop {
            let token = lexer.next()?;
            if token.kind == Kind::End || !self.take(lexer, collector, token)? {
                return Ok(());
            }
        }
    }

    /// Takes the lexer's latest token. Returns whether to go on.
    #[inline]
    pub fn take(&mut self, lexer: &mut Lexer, collector: &mut Collector, token: Token) -> Outcome<bool> {
        self.gap = self.gap.then(token.gap);
        if token.ends_line() {
            self.on_new_line = true;
            return Ok(true);
        }
        if lexer.is_word(token, is_dots) {
            self.after_dots = true;
            return Ok(true);
        }
        if collector.declines_another() {
            return Ok(false);
        }
        if self.after_dots {
            return Err(Problem::Abridged.at(token.line));
        }
        let is_typed = self.in_brackets && lexer.is_word(token, is_term_type);
        if let Some(previous) = self.previous
            && (is_typed || lexer.is_numeric(token))
        {
            self.check_gap(lexer, previous, token)?;
        }
        (self.previous, self.gap, self.on_new_line) = (Some(token.kind), Gap::default(), false);
        if is_typed { push_typed(lexer, collector, token) } else { collector.push(lexer, token) }?;
        Ok(true)
    }

    #[inline]
    fn check_gap(&mut self, lexer: &Lexer, previous: Kind, token: Token) -> Outcome<()> {
        let separator = match self.gap.delimiters {
            0 if self.on_new_line && !self.in_brackets => return Err(Problem::Columns.at(token.line)),
            0 => Separator::Space,
            1 if self.gap.semicolon => Separator::Semicolon,
            1 => Separator::Comma,
            _ => return Err(lexer.blame(token, Problem::EmptyField)),
        };
        if separator != *self.separator.get_or_insert(separator) {
            return Err(lexer.blame(token, Problem::MixedSeparators));
        }
        if separator == Separator::Comma && !self.on_new_line {
            self.commas.check(lexer, previous, token)?;
        }
        Ok(())
    }
}

/// Reads the `(5)` of `np.int64(5)`.
fn push_typed(lexer: &mut Lexer, collector: &mut Collector, name: Token) -> Outcome<()> {
    let malformed = lexer.blame(name, Problem::NotANumber);
    if lexer.next()?.kind != Kind::Open(Bracket::Round) {
        return Err(malformed);
    }
    let term = lexer.next()?;
    collector.push(lexer, term)?;
    if lexer.next()?.kind == Kind::Close(Bracket::Round) { Ok(()) } else { Err(malformed) }
}

/// Watches for commas that group digits, as in `999, 1,234`.
#[derive(Default)]
struct Commas {
    some_are_spaced: bool,
    /// A comma without a space stood where no thousands separator can.
    some_part_terms: bool,
    /// The first comma that stood where a thousands separator can.
    suspect: Option<Fault>,
}

impl Commas {
    #[inline]
    fn check(&mut self, lexer: &Lexer, previous: Kind, token: Token) -> Outcome<()> {
        match (previous, token.kind) {
            _ if token.gap.spaced => self.some_are_spaced = true,
            (Kind::Plain(left @ -999..=999), Kind::Plain(right @ 100..=999)) if left != 0 => {
                self.suspect.get_or_insert_with(|| Problem::comma_in_number(left, right).at(token.line));
            }
            (Kind::Plain(left @ -999..=999), Kind::Text) if number::is_padded_group(lexer.text()) => {
                return Err(Problem::comma_in_number(left, lexer.text().escape_ascii()).at(token.line));
            }
            _ => self.some_part_terms = true,
        }
        match self.suspect.take_if(|_| self.some_are_spaced && !self.some_part_terms) {
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }
}
