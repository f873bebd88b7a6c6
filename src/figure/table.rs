//! From a plot to a text board or CSV.

use std::io::{self, Write};

use super::compose::longest_label;
use super::plot::Content;
use crate::encode::{self, Format, TextBoard};
use crate::error::Result;
use crate::layout::Region;
use crate::observer::Observer;
use crate::scene::Labels;
use crate::sequence::Sequence;
use crate::settings::Options;
use crate::source::Survey;

fn text_board(options: &Options, region: Region, labels: Labels, survey: &Survey) -> Result<TextBoard> {
    let width = match labels {
        Labels::Both => longest_label(Labels::Number, region, survey) + 1 + survey.longest(),
        _ => longest_label(labels, region, survey),
    };
    let is_signed = labels == Labels::Value && survey.extremes().is_some_and(|(low, _)| low.is_negative());
    TextBoard { region, labels, path: options.path, width, is_signed }.checked()
}

/// Refuses a board that is too wide whatever its values are.
pub fn check(options: &Options, sequence: &Sequence, region: Region, format: Format) -> Result<()> {
    let labels = match options.labels(format) {
        Labels::Value if sequence.values_are_numbers() => Labels::Number,
        labels => labels,
    };
    if format == Format::Txt { text_board(options, region, labels, &Survey::EMPTY).map(drop) } else { Ok(()) }
}

pub fn write(
    options: &Options,
    content: &Content,
    format: Format,
    observer: &dyn Observer,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (field, labels) = (&content.field, options.labels(format));
    if format == Format::Csv {
        return encode::write_csv(field, observer, out);
    }
    let survey = content.survey_if(matches!(labels, Labels::Value | Labels::Both), observer)?;
    text_board(options, field.region(), labels, survey)?.write(field, observer, out)
}
