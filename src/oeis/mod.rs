//! The catalogue of OEIS entries, and the ways in which they read a grid.

mod catalogue;
mod reading;
#[cfg(test)]
mod tests;

pub(crate) use catalogue::{CATALOGUE, Entry};
pub(crate) use reading::Reading;
