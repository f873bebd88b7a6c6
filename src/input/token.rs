//! The pieces that the lexer cuts the text into.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An integer of up to 18 digits, written as Rust would print it.
    Plain(i64),
    /// Any other number or word. The lexer holds its text until the next token.
    Text,
    Open(Bracket),
    Close(Bracket),
    Equals,
    LineEnd,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    /// How many commas and semicolons.
    pub delimiters: u8,
    pub semicolon: bool,
    /// Blank space or quotes set the token apart.
    pub spaced: bool,
}

impl Gap {
    pub fn is_one_comma(self) -> bool {
        self.delimiters == 1 && !self.semicolon
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            delimiters: self.delimiters.saturating_add(next.delimiters),
            semicolon: self.semicolon || next.semicolon,
            spaced: self.spaced || next.spaced,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    pub line: u64,
}

impl Token {
    pub fn ends_line(self) -> bool {
        matches!(self.kind, Kind::LineEnd | Kind::End)
    }
}
