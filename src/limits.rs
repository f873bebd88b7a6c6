//! Every limit, in one place. `docs/limits.md` lists them for users.

/// Terms in one list of terms or mines.
pub const TERMS: usize = 100_000_000;

/// Digits in one term.
pub const TERM_DIGITS: usize = 1_000_000;

/// Memory for the terms of one list that do not fit 64 bits.
pub const LONG_TERM_BYTES: usize = 1 << 29;

/// Steps in the cycle that the exact Hilbert map, or its inverse, solves.
pub const HILBERT_CYCLE: u64 = 2_000_000;
