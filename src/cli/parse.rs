//! Reads the command line, and treats the name of a command like any other name.

use std::path::Path;

use clap::{CommandFactory, Parser, Subcommand};

use crate::arguments::{Arguments, Command};
use crate::failure::Failure;

/// How alike, from 0 to 1, a word must be to a command to pass for a slip.
const LIKENESS: f64 = 0.8;

/// Ends the program itself for the help and for clap's own errors.
pub fn command_line() -> Result<Arguments, Failure> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let first =
        words.get(1).map(|word| word.to_string_lossy().to_ascii_lowercase().replace('_', "-")).unwrap_or_default();
    if Command::has_subcommand(&first) || first == "help" {
        words[1] = first.into();
        return Ok(Arguments::parse_from(words));
    }
    let parsed = Arguments::try_parse_from(words);
    // A mistyped command would be taken for a file without an extension.
    let is_a_file = parsed.as_ref().is_ok_and(|arguments| arguments.draw.file.format.is_some());
    let may_be_a_slip = !is_a_file && !first.starts_with('-') && Path::new(&first).extension().is_none();
    let program = Arguments::command();
    let mut names = program.get_subcommands().map(clap::Command::get_name);
    match names.find(|name| may_be_a_slip && strsim::jaro(&first, name) > LIKENESS) {
        Some(name) => {
            Err(Failure::usage(format!("unknown command '{}'; did you mean '{name}'?", first.escape_debug())))
        }
        None => Ok(parsed.unwrap_or_else(|error| error.exit())),
    }
}
