//! The user's own terms or mines.

use std::io::{self, Read};

use num_bigint::BigInt;

use crate::error::{Error, Result};
use crate::input;
use crate::observer::{Observer, Stage};
use crate::value::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Terms,
    Mines,
}

pub enum Supply<'a> {
    Iterator(Box<dyn Iterator<Item = BigInt> + 'a>),
    File(String, Box<dyn Read + 'a>),
}

impl Supply<'_> {
    /// At least one term and at most `wanted`, and whether there were more.
    pub fn take(self, wanted: Option<usize>, observer: &dyn Observer) -> Result<(Terms, bool)> {
        match self {
            Self::File(name, source) => {
                let source = Metered { source, stage: Stage::new(observer, "reading", 0) };
                let reading = input::read(&name, source, wanted)?;
                reading.warnings.iter().for_each(|warning| observer.warning(warning));
                Ok((reading.terms, reading.more))
            }
            Self::Iterator(mut source) => {
                let terms = collect(source.by_ref().take(wanted.unwrap_or(usize::MAX)))?;
                if terms.len() == 0 {
                    return Err(Error::input("the iterator gave no terms"));
                }
                let more = Some(terms.len()) == wanted && source.next().is_some();
                Ok((terms, more))
            }
        }
    }
}

pub fn collect(source: impl IntoIterator<Item = BigInt>) -> Result<Terms> {
    let mut terms = Terms::default();
    for term in source {
        match i64::try_from(&term) {
            Ok(small) => terms.push(small)?,
            Err(_) => terms.push_decimal(&term.to_string())?,
        }
    }
    Ok(terms)
}

struct Metered<'a, R> {
    source: R,
    stage: Stage<'a>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&len| self.stage.advance(len as u64))
    }
}
