//! Large allocations, which fail with a message instead of aborting.

use crate::error::{Error, Result};

pub fn zeroed<T: Clone + Default>(len: usize, purpose: &str) -> Result<Vec<T>> {
    let mut buffer = reserved(len, purpose)?;
    buffer.resize(len, T::default());
    Ok(buffer)
}

pub fn reserved<T>(len: usize, purpose: &str) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    let mebibytes = len.saturating_mul(size_of::<T>()) >> 20;
    buffer.try_reserve_exact(len).map_err(|_| Error::out_of_memory(format_args!("{purpose} ({mebibytes} MiB)")))?;
    Ok(buffer)
}
