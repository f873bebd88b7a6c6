//! The files that the program reads.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::ArgMatches;
use same_file::Handle;

use crate::error::{Error, Result};
use crate::figure::{Figure, Supply};
use crate::settings::Options;

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether the user types the terms, so that a bar would be in the way.
pub fn reads_the_terminal(matches: &ArgMatches) -> bool {
    let matches = matches.subcommand().map_or(matches, |(_, arguments)| arguments);
    let files = ["input", "mines", "grid", "walk"].into_iter().filter_map(|name| matches.try_get_raw(name).ok()?);
    files.flatten().any(|file| file == "-") && io::stdin().is_terminal()
}

/// A source of text, and its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if is_standard(path) {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    Ok((path.display().to_string(), Box::new(Supply::open_file(path)?)))
}

/// The figure with its files open.
pub fn figure(options: Options, output: Option<&Path>) -> Result<Figure<'static>> {
    let highlighted = options.highlights.iter().filter_map(|text| crate::figure::highlighted_file(text));
    for input in highlighted.chain(options.font.as_deref()) {
        output.map_or(Ok(()), |output| check_apart(input, output))?;
    }
    let mut reads_standard_input = None;
    Figure::of_options(options, |option, path| {
        if is_standard(path)
            && let Some(other) = reads_standard_input.replace(option)
        {
            return Err(Error::usage(format!("--{other} and --{option} cannot both read standard input; name a file")));
        }
        output.map_or(Ok(()), |output| check_apart(path, output))?;
        open(path).map(|(name, source)| Supply::File(name, source))
    })
}

/// Refuses an output that would overwrite the input.
pub fn check_apart(input: &Path, output: &Path) -> Result<()> {
    // Only a regular file can be lost, and opening a named pipe to compare it would block.
    let handle = |path: &Path, standard: fn() -> io::Result<Handle>| {
        let handle = if is_standard(path) { standard() } else { path.is_file().then(|| Handle::from_path(path))? };
        handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
    };
    match (handle(input, Handle::stdin), handle(output, Handle::stdout)) {
        (Some(read), Some(written)) if read == written => {
            Err(Error::usage(format!("the output {} is the input too; give it another name", output.display())))
        }
        _ => Ok(()),
    }
}
