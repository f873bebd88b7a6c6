//! How the program ends when it does not succeed.

use std::io::{self, Write};
use std::process::ExitCode;

use seqgrid::ErrorKind;

#[derive(Debug)]
pub enum Failure {
    /// A wrong call.
    Usage(String),
    Other(String),
    /// The reader has all that it wants, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Usage(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // With standard error closed, the exit code is all that can be said.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(code)
    }
}

impl From<seqgrid::Error> for Failure {
    fn from(error: seqgrid::Error) -> Self {
        match error.kind() {
            ErrorKind::Usage | ErrorKind::Limit => Self::Usage(error.to_string()),
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::Other(error.to_string()),
        }
    }
}

/// From writing to standard output.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write the output: {cause}; check the place that it goes to")),
        }
    }
}
