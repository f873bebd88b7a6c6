//! Everything that the reader has to say to its user.

use std::{fmt, io};

use crate::error::{Error, ErrorKind};
use crate::limits;

const EXCERPT_CHARACTERS: usize = 32;

const FORMS: &str = "the terms as a b-file, one a line, or like 5, -3, 0, 12";

pub type Outcome<T> = Result<T, Fault>;

/// A problem and its line. Boxed, to keep the results of the hot functions small.
pub struct Fault(Box<(Problem, Option<u64>)>);

impl Fault {
    pub fn casts_doubt_on_earlier_terms(&self) -> bool {
        matches!(self.0.0, Problem::SeveralSequences | Problem::ExtraField(_) | Problem::CommaInNumber(_))
    }

    pub fn into_error(self, name: &str) -> Error {
        match *self.0 {
            (Problem::Io(cause), _) => Error::io(format_args!("cannot read {name}"), &cause),
            (Problem::Storage(error), _) if error.kind() != ErrorKind::Input => error,
            (problem, Some(line)) => Error::input(format!("{name}, line {line}: {problem}")),
            (problem, None) => Error::input(format!("{name} {problem}")),
        }
    }
}

/// A piece of the input, quoted, cut short and safe to print on a terminal.
pub struct Excerpt(String);

impl Excerpt {
    pub fn of(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * EXCERPT_CHARACTERS + 1)]);
        let mut characters = text.chars();
        let mut shown = String::new();
        for character in characters.by_ref().take(EXCERPT_CHARACTERS) {
            match character {
                '"' | '\'' | '\\' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(characters.next().map(|_| "..."));
        Self(shown)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}

pub enum Problem {
    Io(io::Error),
    Storage(Error),
    Foreign { what: &'static str, advice: &'static str },
    NoTerms(&'static str),
    OnlyText(Excerpt),
    HeaderTooLong(Excerpt),
    NoTermInSight,
    LineTooLong,
    TooManyDigits(Excerpt),
    ExponentTooLarge(Excerpt),
    NotANumber(Excerpt),
    NotWhole(Excerpt),
    Rounded(Excerpt),
    Grouped(Excerpt),
    HeaderOrTypo(Excerpt),
    IndexTooLarge(Excerpt),
    WrongIndex { found: i128, expected: Option<i128> },
    MissingField,
    ExtraField(Excerpt),
    EmptyField(Excerpt),
    Columns,
    TableOrDataLine,
    MixedSeparators(Excerpt),
    CommaInNumber(Excerpt),
    Abridged,
    Nested,
    Unclosed,
    AfterList(Excerpt),
    SeveralSequences,
    MisplacedTag(Excerpt),
}

impl Problem {
    pub const BINARY: Self = Self::Foreign { what: "a binary file", advice: "save the terms as plain text" };
    pub const HTML: Self = Self::Foreign {
        what: "an HTML page, perhaps an error page",
        advice: "check the address, and download the terms as plain text",
    };

    pub fn comma_in_number(left: impl fmt::Display, right: impl fmt::Display) -> Self {
        Self::CommaInNumber(Excerpt::of(format!("{left},{right}").as_bytes()))
    }

    #[cold]
    pub fn at(self, line: u64) -> Fault {
        Fault(Box::new((self, Some(line))))
    }

    /// For the problems whose message continues the file's name.
    #[cold]
    pub fn in_file(self) -> Fault {
        Fault(Box::new((self, None)))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::Storage(error) => error.fmt(f),
            Self::Foreign { what, advice } => write!(f, "is {what}; {advice}"),
            Self::NoTerms(why) => write!(f, "{why}; write {FORMS}"),
            Self::OnlyText(text) => write!(f, "{text} is not an integer, and no terms follow; write {FORMS}"),
            Self::HeaderTooLong(text) => write!(
                f,
                "{text} is not an integer, and the text so far passes the limit of {} header lines; \
                 start titles with #, and write {FORMS}",
                limits::HEADER_LINES
            ),
            Self::NoTermInSight => write!(
                f,
                "the text since the last term, if any, passes the limit of {} MiB; remove what is not terms",
                limits::BYTES_BETWEEN_TERMS >> 20
            ),
            Self::LineTooLong => {
                write!(f, "the line passes the limit of {} GiB; write a term a line", limits::LINE_BYTES >> 30)
            }
            Self::TooManyDigits(text) => {
                write!(f, "{text} passes the limit of {} digits; reduce the terms first", limits::TERM_DIGITS)
            }
            Self::ExponentTooLarge(text) => write!(
                f,
                "the exponent of {text} passes the limit of {} zeros; write the digits out",
                limits::EXPONENT_ZEROS
            ),
            Self::NotANumber(text) => write!(f, "{text} is not an integer; correct it, or put # before a comment"),
            Self::NotWhole(text) => {
                write!(f, "{text} is not a whole number; round or scale the terms, and use no thousands separators")
            }
            Self::Rounded(text) => write!(
                f,
                "{text} looks rounded, with its last digits lost; write all digits (in a spreadsheet, format the \
                 column as text)"
            ),
            Self::Grouped(text) => write!(f, "{text} may hold a thousands separator; write the terms as bare digits"),
            Self::HeaderOrTypo(text) => write!(
                f,
                "{text} is not an integer, and its line may be a title or mistyped terms; correct it, or start the \
                 line with #"
            ),
            Self::IndexTooLarge(text) => write!(f, "the index {text} passes 128 bits; leave the indices out"),
            Self::WrongIndex { found, expected } => {
                match expected {
                    Some(expected) => write!(f, "expected index {expected}, found {found}")?,
                    None => write!(f, "index {found} does not follow the one before")?,
                }
                f.write_str("; lines of two fields are index and term, and the indices must run by one. ")?;
                f.write_str("Correct the index or, if all fields are terms, put [ ] around them")
            }
            Self::MissingField => f.write_str("the line has fewer fields than the table; add its index or its term"),
            Self::ExtraField(text) => write!(
                f,
                "{text} is one field more than the table has; remove it or any thousands separator, or put # before \
                 a comment"
            ),
            Self::EmptyField(text) => write!(f, "a field is empty before {text}; fill it in, or remove a separator"),
            Self::Columns => f.write_str(
                "the rows may be a table of several columns, a grid or a wrapped list; keep only the index and term \
                 columns or, if all fields are terms, end each line with a comma or put [ ] around them",
            ),
            Self::TableOrDataLine => f.write_str(
                "the lines end in commas like a data line, but start with what may be indices; keep only index and \
                 term without the last comma or, if all fields are terms, put [ ] around them",
            ),
            Self::MixedSeparators(text) => write!(
                f,
                "the separator before {text} differs from the earlier ones, so some may stand within numbers or \
                 pairs; use one kind throughout, and no thousands separators"
            ),
            Self::CommaInNumber(text) => write!(
                f,
                "the comma in {text} may be a thousands separator; remove it or, if it parts two terms, put a space \
                 after it"
            ),
            Self::Abridged => f.write_str(
                "the list goes on after dots, so terms are missing; print it in full (in NumPy, with tolist())",
            ),
            Self::Nested => f.write_str("the list holds rows or pairs; flatten it, or keep only the terms"),
            Self::Unclosed => {
                f.write_str("the bracket opened here is never closed; check that the list was not cut short")
            }
            Self::AfterList(text) => write!(f, "{text} follows the end of the list; keep one list and nothing else"),
            Self::SeveralSequences => {
                f.write_str("a second sequence starts here; pick one, for instance with grep and its A-number")
            }
            Self::MisplacedTag(text) => {
                write!(f, "the {text} line is out of order; an entry has its terms in %S, %T and %U, in that order")
            }
        }
    }
}

pub enum Warning {
    Synthesized,
    LonePair { line: u64 },
    Header { line: u64, text: Excerpt },
    LongFloat { line: u64, text: Excerpt },
}

impl Warning {
    pub fn describe(&self, name: &str) -> String {
        match self {
            Self::Synthesized => format!(
                "{name} is short: the OEIS synthesized it from the few terms of the entry; compute more for a fuller \
                 picture"
            ),
            Self::LonePair { line } => format!(
                "{name}, line {line}: the two numbers were read as an index and one term; for two terms, put a comma \
                 between them"
            ),
            Self::Header { line, text } => format!(
                "{name}, line {line}: the line starting with {text} was passed over as a header; correct it if it is \
                 a term, or start it with #"
            ),
            Self::LongFloat { line, text } => format!(
                "{name}, line {line}: {text} has more digits than floating point keeps, so its last ones may be \
                 wrong; write the terms as integers"
            ),
        }
    }
}
