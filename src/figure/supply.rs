//! The user's own terms or mines, and what to tell the user about them.

use std::io::{self, Read};

use num_bigint::BigInt;

use crate::error::{Error, Result};
use crate::grid::Window;
use crate::input;
use crate::observer::{Observer, Stage};
use crate::palette::Scale;
use crate::rule::Field;
use crate::value::{Terms, Value};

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

/// Whether a few far values leave most of the first `count` cells in one sliver of the ramp.
pub fn is_crowded(field: &Field, count: usize, scale: Scale) -> bool {
    const SAMPLES: usize = 500;
    const SLIVER: f64 = 1.0 / 128.0;
    let sample = |index: usize| match field.values(Window::of(field.region().board.cell(index as u64)))[0] {
        Value::Number(number) => Some(scale.point(number)),
        _ => None,
    };
    let mut points: Vec<f64> = (0..count).step_by((count / SAMPLES) | 1).filter_map(sample).collect();
    points.sort_by(f64::total_cmp);
    let is_wide = scale.steps().is_none_or(|(_, steps)| steps as f64 > 2.0 / SLIVER);
    let most = (points.len() * 2).div_ceil(3).max(2);
    is_wide && points.windows(most).any(|crowd| crowd[most - 1] - crowd[0] < SLIVER)
}
