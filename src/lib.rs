//! Draws integer sequences on grids.

mod error;
mod input;
mod limits;
mod value;

pub use error::{Error, ErrorKind};
