//! What a cell holds: nothing, a mine, or an integer of any length.

mod big;
mod integer;
mod terms;

pub use integer::{Decimal, Integer, Owned};
pub use terms::Terms;

/// The content of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    OffBoard,
    /// On the board, but with no value: blank, or past the user's terms or mines.
    Unknown,
    Mine,
    Number(Integer<'a>),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn number(self) -> Option<Integer<'a>> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn small(number: i64) -> Self {
        Value::Number(Integer::Small(number))
    }
}
