//! Draws integer sequences on grids.

mod error;
pub mod hilbert_map;
mod limits;
mod value;

pub use error::{Error, ErrorKind};
