//! Gathers the wanted terms.

use super::fault::{Outcome, Problem, Warning};
use super::lexer::Lexer;
use super::number::{self, Notation};
use super::token::{Kind, Token};
use crate::value::Terms;

#[derive(Default)]
pub struct Collector {
    terms: Terms,
    wanted: Option<usize>,
    more: bool,
    has_integer_notation: bool,
    float_warning: Option<Warning>,
    digits: String,
}

impl Collector {
    pub fn new(wanted: Option<usize>) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub fn start_over(&mut self) {
        *self = Self::new(self.wanted);
    }

    /// To be asked when another term comes in sight: whether to stop before it.
    #[inline]
    pub fn declines_another(&mut self) -> bool {
        self.more = self.is_full();
        self.more
    }

    pub fn has_declined(&self) -> bool {
        self.more
    }

    fn is_full(&self) -> bool {
        self.wanted == Some(self.terms.len())
    }

    /// Adds the lexer's latest token as a term.
    #[inline]
    pub fn push(&mut self, lexer: &mut Lexer, token: Token) -> Outcome<()> {
        lexer.note_term();
        match token.kind {
            Kind::Plain(term) => {
                self.has_integer_notation = true;
                self.terms.push(term).map_err(|error| Problem::Storage(error).at(token.line))
            }
            Kind::Text => self.push_text(lexer, token),
            _ => Err(lexer.blame(token, Problem::NotANumber)),
        }
    }

    fn push_text(&mut self, lexer: &Lexer, token: Token) -> Outcome<()> {
        match number::parse(lexer.text(), &mut self.digits).map_err(|problem| problem.at(token.line))? {
            Notation::Integer => self.has_integer_notation = true,
            Notation::FloatOrThousands if self.has_integer_notation => return Err(lexer.blame(token, Problem::Grouped)),
            Notation::LongFloat if self.float_warning.is_none() => {
                self.float_warning = Some(Warning::LongFloat { line: token.line, text: lexer.excerpt(token) });
            }
            _ => {}
        }
        self.terms.push_decimal(&self.digits).map_err(|error| Problem::Storage(error).at(token.line))
    }

    /// The terms, and whether more follow. A fault past the wanted terms is forgiven.
    pub fn finish(mut self, outcome: Outcome<()>, warnings: &mut Vec<Warning>) -> Outcome<(Terms, bool)> {
        match outcome {
            Err(fault) if self.is_full() && !fault.casts_doubt_on_earlier_terms() => self.more = true,
            outcome => outcome?,
        }
        if self.terms.len() == 0 && !self.more {
            return Err(Problem::NoTerms("holds an empty list").in_file());
        }
        warnings.extend(self.float_warning);
        Ok((self.terms, self.more))
    }
}
