//! The files that the program reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use crate::arguments::is_standard;
use crate::failure::Failure;

/// A source of text, and its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>), Failure> {
    if is_standard(path) {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    let refuse_folder = |file| if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(file) };
    match File::open(path).and_then(refuse_folder) {
        Ok(file) => Ok((path.display().to_string(), Box::new(file))),
        Err(cause) => Err(Failure::Other(format!("cannot read {}: {cause}; check the name", path.display()))),
    }
}

/// Refuses an output that would overwrite the input.
pub fn check_apart(input: &Path, output: &Path) -> Result<(), Failure> {
    // Only a regular file can be lost, and opening a named pipe to compare it would block.
    let handle = |path: &Path, standard: fn() -> io::Result<Handle>| {
        let handle = if is_standard(path) { standard() } else { path.is_file().then(|| Handle::from_path(path))? };
        handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
    };
    match (handle(input, Handle::stdin), handle(output, Handle::stdout)) {
        (Some(read), Some(written)) if read == written => {
            Err(Failure::usage(format!("the output {} is the input too; give it another name", output.display())))
        }
        _ => Ok(()),
    }
}
