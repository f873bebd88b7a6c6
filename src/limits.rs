//! Every limit, in one place. `docs/limits.md` lists them for users.

/// Terms in one list of terms or mines.
pub const TERMS: usize = 100_000_000;

/// Digits in one term.
pub const TERM_DIGITS: usize = 1_000_000;

/// Memory for the terms of one list that do not fit 64 bits.
pub const LONG_TERM_BYTES: usize = 1 << 29;

/// Zeros that the exponent of a term like `1e6` may stand for.
pub const EXPONENT_ZEROS: usize = 10_000;

/// Bytes in one line of a list. A data line may be the whole file.
pub const LINE_BYTES: u64 = 1 << 32;

/// Bytes of comments, headers and blank space from one term of a list to the next.
pub const BYTES_BETWEEN_TERMS: u64 = 1 << 24;

/// Lines of titles and headers above the terms of a list, not counting comments.
pub const HEADER_LINES: usize = 1000;
