//! The interface of the formula language, until that is in place.
use crate::{
    error::{Error, Result},
    observer::Observer,
    value::Terms,
};
pub enum Role {
    Value,
    Mines,
    Highlight,
}
pub struct Formula;
impl Formula {
    pub fn new(_: &str, _: Role, _: Option<u64>) -> Result<Self> {
        Err(Error::usage("this build cannot do that"))
    }
    pub fn uses_place(&self) -> bool {
        false
    }
    pub fn uses_value(&self) -> bool {
        false
    }
    pub fn is_recurrence(&self) -> bool {
        false
    }
    pub fn evaluate(&self, _: &Cells, _: &dyn Observer) -> Result<Terms> {
        Err(Error::usage("this build cannot do that"))
    }
}
pub struct Cells<'a> {
    pub runs: &'a [std::ops::Range<u64>],
    pub x: &'a [i64],
    pub y: &'a [i64],
    pub values: &'a Terms,
}
