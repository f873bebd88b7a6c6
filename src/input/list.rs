//! Forms in which every number is a term: data lines, the lists that programs print, and rows of either.

use super::collector::Collector;
use super::fault::{Fault, Outcome};
use super::lexer::{Kind, Lexer, Token};
use super::number::Word;
use super::preamble::{self, Opening};
use super::rows::{Aim, no_list};
use super::separators::Separators;

/// Names that programs print around a whole list, as in `array([5, -3])`.
const LIST_TYPES: &str = "array np.array tensor Vec Vecsmall List c matrix Matrix Mat Int64 Int128 BigInt Any";

/// How the names start that programs print around one term, as in `np.int64(5)`.
const TERM_TYPES: [&str; 4] = ["np.int", "np.uint", "np.float", "mpz"];

/// How far the first row is searched for a semicolon that ends it.
const ROW_TOKENS: usize = 1 << 16;

fn is_list_type(word: Word) -> bool {
    !word.text.is_empty() && LIST_TYPES.split(' ').any(|name| word.text == name.as_bytes())
}

fn is_term_type(word: Word) -> bool {
    TERM_TYPES.iter().any(|name| word.text.starts_with(name.as_bytes()))
}

/// Whether a list in brackets comes next, and not a title like "(sorted)" or R's `[,1]`.
pub fn opening(lexer: &mut Lexer) -> Outcome<Option<Opening>> {
    let mut token = lexer.next()?;
    if is_list_type(lexer.word(token)) {
        token = lexer.next()?;
    }
    let Kind::Open(bracket) = token.kind else { return Ok(None) };
    let inside = lexer.next_past_line_ends()?;
    let word = lexer.word(inside);
    let is_list = match word.text {
        b"-" => lexer.next().map(|digits| lexer.word(digits).is_numeric())?,
        _ => inside.kind != Kind::Text || word.is_numeric() || is_term_type(word),
    };
    let is_counted = (bracket, inside.kind) == (b'[', Kind::Plain(1))
        && lexer.next()?.kind == Kind::Close(b'[')
        && lexer.next().map(|term| lexer.word(term).is_numeric())?;
    Ok(is_list.then_some(if is_counted { Opening::Counted } else { Opening::Bracketed }))
}

/// Whether semicolons end the rows, as in `1; 1, 1; 1, 2, 1`, and do not part the fields of a spreadsheet.
pub fn has_semicolon_rows(lexer: &mut Lexer) -> Outcome<bool> {
    let (mut has_semicolon, mut has_other, mut before) = (false, false, lexer.next()?);
    for _ in 0..ROW_TOKENS {
        let token = lexer.next()?;
        let starts_line = before.ends_line() && !token.ends_line();
        if token.kind == Kind::End || starts_line && before.gap.delimiters + token.gap.delimiters == 0 {
            return Ok(token.kind == Kind::End && has_semicolon && has_other);
        }
        has_semicolon |= token.gap.semicolon;
        has_other |= !before.ends_line() && !token.gap.semicolon && lexer.word(token).is_numeric();
        before = Token { gap: if before.ends_line() && token.ends_line() { before.gap } else { token.gap }, ..token };
    }
    Ok(has_semicolon && has_other)
}

pub fn read_rows(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let (opening, heading) = preamble::skip(lexer)?;
    if heading.as_ref().is_some_and(|header| header.is_column_name && header.cells > 1) && opening == Opening::Rows {
        return Err(no_list(lexer.buffer.line()));
    }
    // Only above a single column can a word alone be a mistyped row.
    let is_column = lexer.look_ahead(|lexer| lexer.next().and(lexer.next()).map(Token::ends_line));
    if let Some(heading) = heading.filter(|heading| is_column && opening == Opening::Rows && !heading.is_column_name) {
        collector.warn_of(heading.passed_over());
    }
    read(lexer, collector, opening)
}

/// Reads to the end of the input. A closing bracket ends a row, and so may a semicolon or a line end.
pub fn read(lexer: &mut Lexer, collector: &mut Collector, opening: Opening) -> Outcome<()> {
    let (takes_rows, is_bracketed) = (collector.rows.aim != Aim::List, opening == Opening::Bracketed);
    let semicolons_end_rows = is_bracketed || takes_rows && lexer.look_ahead(has_semicolon_rows);
    let lines_end_rows = takes_rows && !semicolons_end_rows && opening != Opening::Counted;
    let mut list = List::new(is_bracketed || opening == Opening::Counted);
    let (mut open, mut row_depth, mut is_wrapped) = (Vec::<Token>::new(), None, false);
    loop {
        let token = lexer.next()?;
        let ends_text = lines_end_rows && token.kind == Kind::LineEnd && lexer.look_ahead(is_text_next);
        let word = lexer.word(token);
        let ends_row = match token.kind {
            Kind::Close(_) | Kind::End => true,
            _ => semicolons_end_rows && token.gap.semicolon || lines_end_rows && token.kind == Kind::LineEnd,
        };
        let (row_terms, follows_rows) = (list.row_terms, row_depth.is_some_and(|depth| open.len() < depth));
        if ends_row && row_terms > 0 {
            list.end_row();
            collector.end_row(token.line)?;
        }
        match token.kind {
            Kind::Open(_) if opening == Opening::Counted => skip_count(lexer, collector, token)?,
            Kind::Open(_) if is_bracketed => {
                if row_terms > 0
                    || row_depth.is_some_and(|depth| !takes_rows || open.len() + 1 != depth)
                    || open.len() > 3
                {
                    return Err(no_list(token.line));
                }
                open.push(token);
                row_depth = row_depth.or(lexer.look_ahead(opens_row).then_some(open.len()));
            }
            Kind::Close(bracket)
                if is_bracketed && open.last().is_some_and(|last| last.kind == Kind::Open(bracket)) =>
            {
                open.pop();
            }
            Kind::Close(_) | Kind::End if !open.is_empty() => {
                let problem = "the bracket opened here is never closed; check that the list was not cut short";
                return Err(Fault::at(open[open.len() - 1].line, problem));
            }
            Kind::End => break,
            Kind::LineEnd if ends_text => {
                skip_closing_words(lexer, collector, row_terms)?;
                break;
            }
            Kind::LineEnd if list.row_terms == 0 && takes_rows => {}
            Kind::Text if is_bracketed && row_depth.is_none() && is_list_type(word) => is_wrapped = true,
            // The wrapper may have more to say, like `dtype=int32`, and PARI marks a column vector with a tilde.
            Kind::Text | Kind::Equals if follows_rows && is_wrapped && open.len() == 1 && !word.is_dots() => {}
            Kind::Text if follows_rows && matches!(word.text, b"~" | b".") => {}
            _ if follows_rows && !token.ends_line() && !word.is_dots() => {
                return Err(word.fault("follows the end of the list; keep one list and nothing else"));
            }
            _ if list.take(lexer, collector, token)? => {}
            _ => break,
        }
    }
    list.separators.finish(collector, matches!(opening, Opening::Rows | Opening::DataLine))
}

fn opens_row(lexer: &mut Lexer) -> Outcome<bool> {
    Ok(!matches!(lexer.next_past_line_ends()?.kind, Kind::Open(_)))
}

fn is_text_next(lexer: &mut Lexer) -> Outcome<bool> {
    let token = lexer.next()?;
    Ok(token.kind == Kind::Text && !lexer.word(token).is_numeric() && !lexer.word(token).is_dots())
}

fn skip_closing_words(lexer: &mut Lexer, collector: &mut Collector, last_row_terms: usize) -> Outcome<()> {
    let (opening, Some(text)) = preamble::skip_text(lexer)? else { return Err(no_list(lexer.buffer.line())) };
    if opening.is_some() {
        return Err(text.refusal("more terms follow; correct it, or start the line with #"));
    } else if last_row_terms == 1 || text.numbers > 0 {
        collector.warn_of(text.passed_over());
    }
    text.check()
}

/// Reads the rest of the `[4]` with which R counts its way through a vector.
fn skip_count(lexer: &mut Lexer, collector: &Collector, open: Token) -> Outcome<()> {
    let next = collector.terms.len() as i64 + 1;
    let is_right = [lexer.next()?.kind, lexer.next()?.kind] == [Kind::Plain(next), Kind::Close(b'[')];
    let fault = || Fault::at(open.line, format!("expected [{next}] to count the terms; keep one whole vector"));
    if is_right { Ok(()) } else { Err(fault()) }
}

/// Takes a list token by token.
#[derive(Default)]
pub struct List {
    in_brackets: bool,
    row_terms: usize,
    has_rows: bool,
    after_dots: bool,
    separators: Separators,
}

impl List {
    pub fn new(in_brackets: bool) -> Self {
        Self { in_brackets, ..Self::default() }
    }

    fn end_row(&mut self) {
        (self.row_terms, self.has_rows) = (0, true);
        self.separators.end_row();
    }

    /// Takes the lexer's latest token. Returns whether to go on.
    #[inline]
    pub fn take(&mut self, lexer: &mut Lexer, collector: &mut Collector, token: Token) -> Outcome<bool> {
        let (word, aim) = (lexer.word(token), collector.rows.aim);
        self.separators.pass(token);
        self.after_dots |= word.is_dots();
        if token.ends_line() || word.is_dots() {
            return Ok(true);
        } else if if matches!(aim, Aim::List | Aim::RowsAsList) { collector.declines_another() } else { collector.more }
        {
            return Ok(false);
        } else if self.after_dots {
            let problem =
                "the list goes on after dots, so terms are missing; print it in full (in NumPy, with tolist())";
            return Err(Fault::at(token.line, problem));
        } else if self.has_rows && aim == Aim::List {
            return Err(no_list(token.line));
        }
        // Maxima sets a minus sign apart.
        let is_negated = self.in_brackets && word.text == b"-" && (self.row_terms == 0 || self.separators.has_comma());
        let is_typed = self.in_brackets && is_term_type(word);
        if word.is_numeric() || is_typed || is_negated {
            self.separators.check(word, token, self.in_brackets, collector)?;
        }
        self.row_terms += 1;
        if is_typed || is_negated {
            let term = unwrap_term(lexer, token.line, is_typed)?;
            collector.field(Word::new(&term, token.line))?;
        } else {
            collector.field(word)?;
        }
        lexer.buffer.note_term();
        Ok(true)
    }
}

/// Reads the `(5)` of `np.int64(5)`, or the `3` of `- 3`.
fn unwrap_term(lexer: &mut Lexer, line: u64, is_typed: bool) -> Outcome<Vec<u8>> {
    let opens = !is_typed || lexer.next()?.kind == Kind::Open(b'(');
    let token = lexer.next_past_line_ends()?;
    let term = [if is_typed { vec![] } else { vec![b'-'] }, lexer.word(token).spelling()].concat();
    let is_sound = opens && if is_typed { lexer.next()?.kind == Kind::Close(b'(') } else { token.gap.delimiters == 0 };
    if is_sound { Ok(term) } else { Err(Fault::at(line, "a term is not an integer; correct it")) }
}
