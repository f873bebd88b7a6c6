//! Text that keeps its string down to the encoder: fonts, shaping, and breaking into lines. All measures are in ems.

mod face;
mod font;
mod latex;
mod line;
mod signs;
#[cfg(test)]
mod tests;
mod wrap;

pub(crate) use face::{Face, Glyph, trace};
pub(crate) use font::{Font, Run};
pub(crate) use line::{Align, Line, Placement};
