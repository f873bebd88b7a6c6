//! Forms with one term a line: b-files, spreadsheets of index and term, and bare columns.

use super::collector::Collector;
use super::fault::{Class, Fault, Outcome};
use super::lexer::{Kind, Lexer, Token};
use super::number::{PADDED, Word};

/// `fields` is 1 for terms alone, 2 after an index, and 3 where R or pandas put their own row labels first.
pub fn read(lexer: &mut Lexer, collector: &mut Collector, fields: usize) -> Outcome<()> {
    let (mut indices, mut term_column) = (Indices::default(), None);
    loop {
        let mut token = lexer.next()?;
        while token.kind == Kind::LineEnd {
            if token.gap.quoted && fields == 1 {
                let problem = "is an empty field, and was passed over; --column 1 leaves its cell with no value";
                collector.warn(Word::new(b"\"\"", token.line), problem);
            }
            token = lexer.next()?;
        }
        if token.kind == Kind::End || collector.declines_another() {
            return Ok(());
        }
        if fields == 3 {
            token = next_field(lexer)?;
        }
        if fields > 1 {
            let is_gap = |lexer: &mut Lexer| lexer.next().map(|term| term.ends_line() && term.gap.delimiters > 0);
            if collector.request.by_index && matches!(token.kind, Kind::Plain(_)) && lexer.look_ahead(is_gap) {
                continue;
            }
            let index = indices.follow(lexer.word(token), collector)?;
            token = next_field(lexer)?;
            match lexer.word(token) {
                word if !word.is_padded_group() => {}
                word if token.gap.is_one_comma() && !token.gap.spaced => return Err(word.may_continue(index)),
                word if token.gap.delimiters == 0 && term_column.is_none() => collector.warn(word, PADDED),
                _ => {}
            }
        }
        // An empty column is harmless, but a term must not slip into another column's place.
        let column = token.gap.delimiters.max(u8::from(fields > 1));
        if column != *term_column.get_or_insert(column) {
            return Err(after_empty_field(lexer.word(token)));
        }
        lexer.buffer.note_term();
        collector.push(lexer.word(token))?;
        let after = lexer.next()?;
        if !after.ends_line() {
            let problem = "is one field more than the table has; remove it or any thousands separator, or put # before \
                           a comment";
            return Err(lexer.word(after).fault(problem).of(Class::ExtraField));
        }
    }
}

pub fn after_empty_field(word: Word) -> Fault {
    word.fault("follows a field that is empty; fill it in, or remove a separator").of(Class::Rows)
}

#[inline(always)]
fn next_field(lexer: &mut Lexer) -> Outcome<Token> {
    let token = lexer.next()?;
    let missing = || Fault::at(token.line, "the line has fewer fields than the table; add its index or its term");
    if token.ends_line() { Err(missing().of(Class::Rows)) } else { Ok(token) }
}

/// Checks that indices keep rising, or keep falling, by one, unless each term is to be placed by its index.
#[derive(Default)]
pub struct Indices {
    last: Option<i128>,
    step: Option<i128>,
}

impl Indices {
    #[inline(always)]
    pub fn follow(&mut self, word: Word, collector: &mut Collector) -> Outcome<i128> {
        let found = word.index()?;
        match self.last.replace(found) {
            _ if collector.request.by_index => collector.place(word)?,
            None => collector.first_index = found.try_into().ok(),
            Some(last) => {
                let step = *self.step.get_or_insert_with(|| if last.checked_sub(1) == Some(found) { -1 } else { 1 });
                if last.checked_add(step) != Some(found) {
                    return Err(out_of_step(found, last.checked_add(step), word.line, collector.request.are_mines));
                }
            }
        }
        Ok(found)
    }
}

#[cold]
fn out_of_step(found: i128, expected: Option<i128>, line: u64, are_mines: bool) -> Fault {
    let cause = match expected {
        Some(expected) => format!("expected index {expected}, found {found}"),
        None => format!("index {found} does not follow the one before"),
    };
    let gaps = if are_mines { "" } else { ", or add --by-index if the indices have gaps" };
    let rule = "lines of two fields are index and term, and the indices must run by one";
    Fault::at(line, format!("{cause}; {rule}. Correct it, remove any thousands separators{gaps}")).of(Class::Rows)
}
