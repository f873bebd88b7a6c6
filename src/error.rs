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
    /// A formula has no value in some cell, as when it divides by zero.
    Formula,
    /// The [`Observer`](crate::Observer) asked to stop.
    Cancelled,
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

    pub(crate) fn formula(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Formula, message: message.into() }
    }

    pub(crate) fn cancelled() -> Self {
        Self { kind: ErrorKind::Cancelled, message: "the work was cancelled".to_owned() }
    }

    /// `failure` reads like "cannot read b.txt".
    pub(crate) fn io(failure: impl fmt::Display, cause: &io::Error) -> Self {
        Self { kind: ErrorKind::Io(cause.kind()), message: format!("{failure}: {cause}") }
    }

    pub(crate) fn writing(name: impl fmt::Display, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        let way_out = match cause.kind() {
            NotFound => "create its folder first",
            PermissionDenied | ReadOnlyFilesystem => "choose a place that you may write to",
            StorageFull | QuotaExceeded | FileTooLarge => "free some space, or choose another disk",
            IsADirectory => "give the name of a file",
            OutOfMemory => "use png, which streams, or a smaller --size",
            _ => "check the place that it goes to",
        };
        Self { kind: ErrorKind::Io(cause.kind()), message: format!("cannot write {name}: {cause}; {way_out}") }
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
