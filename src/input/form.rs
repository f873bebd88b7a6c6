//! Tells the form of the input from its first rows.

use super::fault::{Outcome, Problem, Warning};
use super::lexer::Lexer;
use super::preamble::{self, Heading, Opening};
use super::table::{self, Columns};
use super::token::{Gap, Kind};

/// A row of this many fields is taken for a data line at once, since it may never end.
const WIDE: usize = 4;

pub enum Form {
    Table(Columns),
    DataLine,
    Bracketed,
    Stripped,
    Entry,
}

/// Leaves the lexer where the reader of the form begins.
pub fn detect(lexer: &mut Lexer, warnings: &mut Vec<Warning>) -> Outcome<Form> {
    let (opening, heading) = preamble::skip(lexer)?;
    let form = match opening {
        Opening::Rows => form_of_rows(lexer, heading.as_ref(), warnings)?,
        Opening::DataLine => Form::DataLine,
        Opening::Bracketed => Form::Bracketed,
        Opening::Stripped => Form::Stripped,
        Opening::Entry => Form::Entry,
    };
    // A header may be the first term mistyped, and to drop that would shift the whole picture.
    let is_doubtful = |heading: &Heading| match form {
        Form::Table(Columns::Term) | Form::DataLine => !heading.is_column_name,
        Form::Table(_) => !heading.is_column_name && heading.numbers > 0,
        Form::Bracketed | Form::Stripped | Form::Entry => false,
    };
    if let Some(heading) = heading.filter(is_doubtful) {
        warnings.push(Warning::Header { line: heading.line, text: heading.first_word });
    }
    Ok(form)
}

fn form_of_rows(lexer: &mut Lexer, heading: Option<&Heading>, warnings: &mut Vec<Warning>) -> Outcome<Form> {
    let first = Row::peek(lexer, 0);
    if first.fields >= WIDE {
        return Ok(Form::DataLine);
    }
    let header_cells = heading.map_or(0, |heading| heading.cells);
    let has_row_labels = heading.is_some_and(|heading| heading.has_empty_corner) && first.before.delimiters == 0;
    let is_delimited = first.within.delimiters > 0 || first.after.delimiters > 0;
    match (header_cells, first.fields) {
        (2, 3) if has_row_labels => return Ok(Form::Table(Columns::LabelIndexTerm)),
        (1, 2) if has_row_labels => return Ok(Form::Table(Columns::IndexTerm)),
        (2.., 1 | 2) if is_delimited => return Ok(Form::Table(Columns::IndexTerm)),
        (3, 3) if is_delimited => return Err(Problem::Columns.at(first.line)),
        _ => {}
    }

    let second = Row::peek(lexer, 1);
    if first.is_numbered_header_of(second) {
        lexer.skip_line()?;
        return Ok(Form::Table(if first.fields == 1 { Columns::IndexTerm } else { Columns::LabelIndexTerm }));
    }
    if first.runs_on_into(second) {
        return if first.fields > 1 && starts_with_indices(lexer, first, second) {
            Err(Problem::TableOrDataLine.at(first.line))
        } else {
            Ok(Form::DataLine)
        };
    }
    match (first.fields, second.fields) {
        (1, _) => Ok(Form::Table(Columns::Term)),
        (2, 0) if !is_delimited => {
            warnings.push(Warning::LonePair { line: first.line });
            Ok(Form::Table(Columns::IndexTerm))
        }
        (2, 1..) => Ok(Form::Table(Columns::IndexTerm)),
        (3, 2..) if second.start.is_some() => Err(Problem::Columns.at(second.line)),
        _ => Ok(Form::DataLine),
    }
}

/// Whether lines that end in commas may as well be a spreadsheet with an empty last column.
fn starts_with_indices(lexer: &mut Lexer, first: Row, second: Row) -> bool {
    let Some(step @ (1 | -1)) = first.step_to(second) else { return false };
    let third = Row::peek(lexer, 2);
    second.after.is_one_comma() && (third.fields == 0 || second.step_to(third) == Some(step))
}

/// The outline of a line that is not blank. Past the last one, rows have no fields.
#[derive(Clone, Copy, Default)]
struct Row {
    line: u64,
    /// Counted up to [`WIDE`].
    fields: usize,
    start: Option<i128>,
    before: Gap,
    within: Gap,
    after: Gap,
}

impl Row {
    fn peek(lexer: &mut Lexer, rows_ahead: usize) -> Self {
        lexer.look_ahead(|lexer| {
            for _ in 0..rows_ahead {
                Self::read(lexer)?;
            }
            Self::read(lexer)
        })
    }

    fn read(lexer: &mut Lexer) -> Outcome<Self> {
        let first = lexer.next_past_line_ends()?;
        if first.kind == Kind::End {
            return Ok(Self::default());
        }
        let start = table::index(lexer, first).ok();
        let mut row = Self { line: first.line, fields: 1, start, before: first.gap, ..Self::default() };
        while row.fields < WIDE {
            // A fault ends the row here, and is reported once the reading proper gets to it.
            let Ok(token) = lexer.next() else { break };
            if token.ends_line() {
                row.after = token.gap;
                break;
            }
            row.fields += 1;
            row.within = token.gap;
        }
        Ok(row)
    }

    fn runs_on_into(self, next: Self) -> bool {
        self.before.delimiters == 0 && self.after.then(next.before).is_one_comma()
    }

    /// pandas heads columns that have no names with `,0` or `,0,1`.
    fn is_numbered_header_of(self, next: Self) -> bool {
        (self.before.delimiters, self.start, self.after.delimiters) == (1, Some(0), 0)
            && self.fields <= 2
            && (next.before.delimiters, next.fields) == (0, self.fields + 1)
    }

    fn step_to(self, next: Self) -> Option<i128> {
        next.start?.checked_sub(self.start?).filter(|_| self.fields == next.fields)
    }
}
