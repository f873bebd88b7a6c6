//! What a cell holds: nothing, a mine, or an integer of any length.

mod integer;
mod terms;

pub use integer::{Decimal, Integer};
pub use terms::Terms;

/// The content of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    OffBoard,
    /// On the board, but past the user's terms or mines.
    Unknown,
    Mine,
    Number(Integer<'a>),
}

impl Value<'_> {
    pub fn small(number: i64) -> Self {
        Value::Number(Integer::Small(number))
    }
}
