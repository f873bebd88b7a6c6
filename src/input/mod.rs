//! Reads users' terms, in whichever form they come. `docs/input.md` lists the forms.
//!
//! Bytes pass through [`encoding`] and [`source`] to the [`lexer`]. Then [`preamble`] passes over titles, [`form`]
//! tells the form from the first rows, and one of [`table`], [`list`] and [`oeis`] fills the [`collector`].

mod collector;
mod encoding;
mod fault;
mod form;
mod lexer;
mod list;
mod number;
mod oeis;
mod preamble;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod token;

use std::io::Read;

use crate::error::Result;
use crate::value::Terms;
use collector::Collector;
use fault::{Outcome, Warning};
use form::Form;
use lexer::Lexer;

#[derive(Debug)]
pub struct Reading {
    pub terms: Terms,
    /// Further terms, sound or not, follow the wanted ones.
    pub more: bool,
    pub warnings: Vec<String>,
}

/// Reads all terms of `source`, or stops at the first one past `wanted`. Messages call the source `name`.
pub fn read(name: &str, source: impl Read, wanted: Option<usize>) -> Result<Reading> {
    let mut warnings = Vec::new();
    let (terms, more) = collect(Box::new(source), wanted, &mut warnings).map_err(|fault| fault.into_error(name))?;
    Ok(Reading { terms, more, warnings: warnings.iter().map(|warning| warning.describe(name)).collect() })
}

fn collect(source: Box<dyn Read + '_>, wanted: Option<usize>, warnings: &mut Vec<Warning>) -> Outcome<(Terms, bool)> {
    let lexer = &mut Lexer::new(encoding::decode(source)?);
    let form = form::detect(lexer, warnings)?;
    let mut collector = Collector::new(wanted);
    let outcome = match form {
        Form::Table(columns) => table::read(lexer, &mut collector, columns),
        Form::DataLine => list::read_data_line(lexer, &mut collector),
        Form::Bracketed => list::read_bracketed(lexer, &mut collector),
        Form::Stripped => oeis::read_stripped(lexer, &mut collector),
        Form::Entry => oeis::read_entry(lexer, &mut collector),
    };
    if lexer.first_comment().is_some_and(oeis::says_synthesized) {
        warnings.push(Warning::Synthesized);
    }
    collector.finish(outcome, warnings)
}
