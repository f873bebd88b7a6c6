//! The commands that make a figure.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::ArgMatches;

use super::arguments::Given;
use super::failure::Failure;
use super::interrupt;
use super::report::Reporter;
use super::sources::{self, is_standard};
use crate::settings::Uses;
use crate::{Figure, Format};

pub fn figure(matches: &ArgMatches, reporter: &Reporter) -> Result<(), Failure> {
    let (options, output) = (matches.options()?, matches.path("output"));
    let format = options.format;
    deliver(sources::figure(options, Some(output))?, format, output, reporter)
}

pub fn hilbert_map(steps: u64, matches: &ArgMatches, reporter: &Reporter) -> Result<(), Failure> {
    let options = matches.options_for(Some(Uses::MAP))?;
    let format = options.format;
    deliver(Figure::of_the_map(steps, options), format, matches.path("output"), reporter)
}

fn deliver(figure: Figure, format: Option<Format>, output: &Path, reporter: &Reporter) -> Result<(), Failure> {
    if !is_standard(output) {
        interrupt::clean_up_on_interrupt()
            .map_err(|cause| Failure::Other(format!("cannot watch for Ctrl-C: {cause}")))?;
        return Ok(figure.observer(reporter).save(output)?);
    }
    if io::stdout().is_terminal() && !matches!(format, Some(Format::Txt | Format::Csv | Format::Svg | Format::Eps)) {
        return Err(Failure::usage(
            "a picture would garble the terminal; redirect it, name a file, or add --format txt",
        ));
    }
    Ok(figure.observer(reporter).write(reporter.stdout())?)
}
