//! From the options of a figure of cells to a text board or CSV.

use std::io::{self, Write};

use super::options::Options;
use super::prepare::{longest_label, prepare};
use super::supply::Supply;
use crate::encode::{self, Format, TextBoard};
use crate::error::Result;
use crate::observer::Observer;
use crate::oeis::Sequence;
use crate::rule::{Recipe, Survey};
use crate::scene::Labels;

pub fn write(
    options: &Options,
    sequence: &Sequence,
    supply: Option<Supply>,
    format: Format,
    observer: &dyn Observer,
    out: &mut dyn Write,
) -> Result<io::Result<()>> {
    let labels = options.labels(format);
    let board = |region, width, is_signed| TextBoard { region, labels, path: options.path, width, is_signed }.checked();
    let early_check = |region| {
        let shows_numbers = sequence.recipe == Recipe::Number && options.role.is_none() && options.modulus.is_none();
        let known = if shows_numbers && labels == Labels::Value { Labels::Number } else { labels };
        let width = longest_label(known, region, &Survey::default());
        if format == Format::Txt { board(region, width, false).map(drop) } else { Ok(()) }
    };
    let prepared = prepare(options, sequence, supply, format, observer, early_check)?;
    let (field, survey) = (&prepared.field, prepared.survey(labels == Labels::Value, observer));
    if format == Format::Csv {
        return Ok(encode::write_csv(field, observer, out));
    }
    let is_signed = labels == Labels::Value && survey.extremes.is_some_and(|(low, _)| low.is_negative());
    Ok(board(field.region(), longest_label(labels, field.region(), &survey), is_signed)?.write(field, observer, out))
}
