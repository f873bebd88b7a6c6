//! Forms with one term a line: b-files, spreadsheets and bare columns.

use super::collector::Collector;
use super::fault::{Outcome, Problem};
use super::lexer::Lexer;
use super::number;
use super::token::{Kind, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    Term,
    IndexTerm,
    /// R and pandas write their own row labels first.
    LabelIndexTerm,
}

pub fn read(lexer: &mut Lexer, collector: &mut Collector, columns: Columns) -> Outcome<()> {
    let mut indices = Indices::default();
    let mut term_column = None;
    loop {
        let mut token = lexer.next_past_line_ends()?;
        if token.kind == Kind::End || collector.declines_another() {
            return Ok(());
        }
        if columns == Columns::LabelIndexTerm {
            token = next_field(lexer)?;
        }
        if columns != Columns::Term {
            let index = index(lexer, token)?;
            indices.follow(index).map_err(|problem| problem.at(token.line))?;
            token = next_field(lexer)?;
            if lexer.is_word(token, number::is_padded_group) && token.gap.is_one_comma() && !token.gap.spaced {
                return Err(Problem::comma_in_number(index, lexer.text().escape_ascii()).at(token.line));
            }
        }
        // An empty column is harmless, but a term must not slip into another column's place.
        let column = token.gap.delimiters.max(u8::from(columns != Columns::Term));
        if column != *term_column.get_or_insert(column) {
            return Err(lexer.blame(token, Problem::EmptyField));
        }
        collector.push(lexer, token)?;
        let after = lexer.next()?;
        if !after.ends_line() {
            return Err(lexer.blame(after, Problem::ExtraField));
        }
    }
}

#[inline(always)]
fn next_field(lexer: &mut Lexer) -> Outcome<Token> {
    let token = lexer.next()?;
    if token.ends_line() { Err(Problem::MissingField.at(token.line)) } else { Ok(token) }
}

/// The lexer's latest token as an index.
#[inline]
pub fn index(lexer: &Lexer, token: Token) -> Outcome<i128> {
    match token.kind {
        Kind::Plain(index) => Ok(index.into()),
        Kind::Text => {
            let mut digits = String::new();
            number::parse(lexer.text(), &mut digits).map_err(|problem| problem.at(token.line))?;
            digits.parse().map_err(|_| lexer.blame(token, Problem::IndexTooLarge))
        }
        _ => Err(lexer.blame(token, Problem::NotANumber)),
    }
}

/// Checks that indices keep rising, or keep falling, by one.
#[derive(Default)]
struct Indices {
    last: Option<i128>,
    step: Option<i128>,
}

impl Indices {
    #[inline]
    fn follow(&mut self, found: i128) -> Result<(), Problem> {
        let Some(last) = self.last.replace(found) else { return Ok(()) };
        let step = *self.step.get_or_insert_with(|| if last.checked_sub(1) == Some(found) { -1 } else { 1 });
        let expected = last.checked_add(step);
        if expected == Some(found) { Ok(()) } else { Err(Problem::WrongIndex { found, expected }) }
    }
}
