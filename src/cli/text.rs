//! The commands that print text.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::CommandFactory;
use seqgrid::hilbert_map::{self, BigRational};
use seqgrid::{Census, Layout, Observer, Palette, Rule, Sequence};

use crate::arguments::{Arguments, StatsArguments, TermsArguments};
use crate::failure::Failure;
use crate::report::Reporter;
use crate::{draw, numbers};

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

pub fn terms(arguments: &TermsArguments, reporter: &Reporter) -> Result<(), Failure> {
    let sequence = arguments.entry.clone().unwrap_or_else(|| arguments.sequence.sequence());
    let from = arguments.from.unwrap_or(sequence.offset());
    Ok(sequence.write_terms(from, arguments.count, arguments.format, io::stdout().lock(), reporter)?)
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
    let (name, source) = draw::open(path)?;
    Ok(Census::from_json(&name, source)?)
}

fn fraction(text: &str) -> Result<BigRational, Failure> {
    let shown: String = text.chars().take(40).flat_map(char::escape_debug).collect();
    numbers::fraction(text).map_err(|cause| Failure::usage(format!("invalid value '{shown}': {cause}")))
}

pub fn point(t: &str, reporter: &Reporter) -> Result<(), Failure> {
    reporter.progress("solving", 0, 0);
    print_fractions(&<[_; 2]>::from(hilbert_map::point(&fraction(t)?)?), reporter)
}

pub fn preimages(x: &str, y: &str, reporter: &Reporter) -> Result<(), Failure> {
    reporter.progress("solving", 0, 0);
    print_fractions(&hilbert_map::preimages(&fraction(x)?, &fraction(y)?)?, reporter)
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

pub fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "render", &mut script);
    print(|out| out.write_all(&script))
}

/// One page for the program and all its commands.
pub fn man() -> Result<(), Failure> {
    let mut program = Arguments::command();
    program.build();
    print(|out| {
        let page = clap_mangen::Man::new(program.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        for command in program.get_subcommands() {
            let name = command.get_name();
            writeln!(out, ".SH \"RENDER {}\"\n{}.", name.to_uppercase(), command.get_about().unwrap_or_default())?;
            let mut options = Vec::new();
            let own = |argument: clap::Arg| {
                let is_shared = argument.is_global_set() || argument.get_id() == "help";
                argument.help_heading(None).hide(is_shared)
            };
            clap_mangen::Man::new(command.clone().mut_args(own)).render_options_section(&mut options)?;
            let options = String::from_utf8_lossy(&options);
            options.lines().filter(|line| !line.starts_with(".SH")).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        let examples = program.get_after_help().unwrap_or_default().to_string();
        writeln!(out, ".SH EXAMPLES\n.nf")?;
        examples.lines().skip(1).try_for_each(|line| writeln!(out, "{}", line.trim().replace('-', "\\-")))?;
        writeln!(out, ".fi\n.SH \"EXIT STATUS\"\n0 on success, 2 for a wrong call, and 1 for anything else.")
    })
}
