//! The library's one error type.

use std::panic::AssertUnwindSafe;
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
/// Messages speak of options by the names of their methods: `size` is [`Figure::size`](crate::Figure::size).
///
/// ```
/// let error = "hilbret".parse::<seqgrid::Layout>().unwrap_err();
/// assert!(error.to_string().contains("did you mean 'hilbert'?"));
/// ```
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    /// With options as `--flag`.
    message: String,
    cause: Option<AssertUnwindSafe<io::Error>>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message with options as the command line has them.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cause: None }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn formula(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Formula, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the work was cancelled")
    }

    pub(crate) fn advising(self, way_out: &str) -> Self {
        Self { message: format!("{}; {way_out}", self.message), ..self }
    }

    /// `failure` reads like "cannot read b.txt".
    pub(crate) fn io(failure: impl fmt::Display, cause: &io::Error) -> Self {
        Self::caused(format!("{failure}: {cause}"), cause)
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
        Self::caused(format!("cannot write {name}: {cause}; {way_out}"), cause)
    }

    /// One of our own errors that passed through a writer comes back as it was.
    fn caused(message: String, cause: &io::Error) -> Self {
        if let Some(own) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return Self::new(own.kind, &own.message);
        }
        let copy = cause.raw_os_error().map(io::Error::from_raw_os_error);
        let copy = copy.unwrap_or_else(|| io::Error::new(cause.kind(), cause.to_string()));
        Self { kind: ErrorKind::Io(cause.kind()), message, cause: Some(AssertUnwindSafe(copy)) }
    }

    pub(crate) fn out_of_memory(what: impl fmt::Display) -> Self {
        let message = format!("not enough memory for {what}; ask for fewer cells, or free some memory");
        Self::new(ErrorKind::Io(io::ErrorKind::OutOfMemory), message)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// Replaces each `--flag` that stands as a word of its own. What is quoted, and any line of a formula, stays.
pub(crate) fn respelled(message: &str, spell: impl Fn(&str) -> String) -> String {
    let mut in_command = false;
    let mut respell = |word: &str| {
        in_command ^= word.matches('`').count() % 2 == 1;
        let (bracket, bare) = word.split_at(usize::from(word.starts_with('(')));
        let flag = bare.strip_prefix("--").filter(|rest| !in_command && rest.starts_with(char::is_lowercase));
        let Some(rest) = flag else { return word.to_owned() };
        let (name, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(rest.len()));
        bracket.to_owned() + &spell(name) + after
    };
    let line = |line: &str| {
        if line.contains(" | ") { line.to_owned() } else { line.split_inclusive(' ').map(&mut respell).collect() }
    };
    message.split_inclusive('\n').map(line).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&respelled(&self.message, |flag| match flag {
            "input" => "`terms`".to_owned(),
            "mod" => "`modulo`".to_owned(),
            "width" => "`width_mm`".to_owned(),
            "compress" => "`compression`".to_owned(),
            _ => format!("`{}`", flag.replace('-', "_")),
        }))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref().map(|cause| &cause.0 as _)
    }
}
