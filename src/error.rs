//! The library's one error type.

use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
///
/// ```
/// use seqgrid::{ErrorKind, Layout};
///
/// assert_eq!("hilbret".parse::<Layout>().unwrap_err().kind(), ErrorKind::Usage);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A wrong name or number, or options that contradict each other.
    Usage,
    /// The request passes one of the documented limits.
    Limit,
    /// A file of terms or a stored census is malformed, or too large.
    Input,
    /// The system refused to read, write or allocate.
    Io(io::ErrorKind),
}

/// A failure, with a message that names its cause and the way out.
///
/// Messages speak of options by their command-line names: `--size` is [`Figure::size`](crate::Figure::size).
///
/// ```
/// let error = "hilbret".parse::<seqgrid::Layout>().unwrap_err();
/// assert!(error.to_string().contains("did you mean 'hilbert'?"));
/// ```
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Usage, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    /// `failure` reads like "cannot write out.png".
    pub(crate) fn io(failure: impl fmt::Display, cause: &io::Error) -> Self {
        Self { kind: ErrorKind::Io(cause.kind()), message: format!("{failure}: {cause}") }
    }

    /// Adds to the end of the message.
    pub(crate) fn then(mut self, more: &str) -> Self {
        self.message.push_str(more);
        self
    }

    pub(crate) fn out_of_memory(what: impl fmt::Display) -> Self {
        let message = format!("not enough memory for {what}; ask for fewer cells, or free some memory");
        Self { kind: ErrorKind::Io(io::ErrorKind::OutOfMemory), message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
