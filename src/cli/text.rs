//! The commands that print text.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use seqgrid::hilbert_map::{self, BigRational};
use seqgrid::{Census, Layout, Observer, Palette, Rule, Sequence};

use crate::arguments::{StatsArguments, TermsArguments};
use crate::failure::Failure;
use crate::report::Reporter;
use crate::{numbers, sources};

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

pub fn terms(arguments: &TermsArguments, reporter: &Reporter) -> Result<(), Failure> {
    let sequence = arguments.entry.clone().unwrap_or_else(|| arguments.sequence.sequence());
    let from = arguments.from.unwrap_or(sequence.offset());
    let Some(later) = arguments.count.checked_sub(1) else { return Ok(()) };
    Ok(sequence.write_terms(from..=from.saturating_add(later), arguments.format, reporter.stdout(), reporter)?)
}

pub fn stats(arguments: &StatsArguments, reporter: &Reporter) -> Result<(), Failure> {
    let census = match arguments.merge.split_first() {
        Some((first, rest)) => rest.iter().try_fold(stored(first)?, |census, path| {
            census.merge(stored(path)?).map_err(|error| Failure::Other(format!("{}: {error}", path.display())))
        })?,
        None => {
            let sequence = arguments.sequence.sequence();
            let range = arguments.from.unwrap_or(sequence.offset())..=arguments.to.unwrap_or_default();
            Census::take(&sequence, range, reporter)?
        }
    };
    reporter.finish();
    print(|out| if arguments.json { writeln!(out, "{}", census.to_json()) } else { write!(out, "{census}") })
}

fn stored(path: &Path) -> Result<Census, Failure> {
    let (name, source) = sources::open(path)?;
    Ok(Census::from_json(&name, source)?)
}

fn fraction(name: &str, text: &str) -> Result<BigRational, Failure> {
    numbers::fraction(text).map_err(|cause| Failure::usage(format!("invalid value for {name}: {cause}")))
}

pub fn point(t: &str, reporter: &Reporter) -> Result<(), Failure> {
    reporter.progress("solving", 0, 0);
    print_fractions(&<[_; 2]>::from(hilbert_map::point(&fraction("T", t)?)?), reporter)
}

pub fn preimages(x: &str, y: &str, reporter: &Reporter) -> Result<(), Failure> {
    reporter.progress("solving", 0, 0);
    print_fractions(&hilbert_map::preimages(&fraction("X", x)?, &fraction("Y", y)?)?, reporter)
}

fn print_fractions(fractions: &[BigRational], reporter: &Reporter) -> Result<(), Failure> {
    let line = fractions.iter().map(BigRational::to_string).collect::<Vec<_>>().join(" ");
    reporter.finish();
    print(|out| writeln!(out, "{line}"))
}

pub fn list() -> Result<(), Failure> {
    print(|out| {
        writeln!(out, "Layouts (--layout):")?;
        Layout::ALL.iter().try_for_each(|layout| writeln!(out, "  {layout:15}{}", layout.summary()))?;
        writeln!(out, "\nRules (--rule):")?;
        Rule::ALL.iter().try_for_each(|rule| writeln!(out, "  {rule:15}{}", rule.summary()))?;
        writeln!(out, "\nPalettes (--palette):")?;
        Palette::ALL.iter().try_for_each(|palette| writeln!(out, "  {palette:15}{}", palette.summary()))?;
        writeln!(out, "\nSequences of the OEIS (--oeis, terms):")?;
        Sequence::catalogue().try_for_each(|entry| {
            let [a_number, summary, author] =
                [entry.a_number(), entry.summary(), entry.author()].map(Option::unwrap_or_default);
            writeln!(out, "  {a_number}  {summary} ({author})")
        })
    })
}
