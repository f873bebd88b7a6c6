//! Loops over bytes, in the widest vectors that the CPU offers at run time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

pub const LANES: usize = 32;

/// Runs an expression compiled for this CPU. What it calls gains only where that is inlined.
macro_rules! vectorised {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}
pub(crate) use vectorised;

/// Replaces each byte, which is below 16, by its entry in the table.
pub fn look_up(bytes: &mut [u8], table: [u8; 16]) {
    let (vectors, rest) = bytes.as_chunks_mut::<LANES>();
    vectorised!(simd => {
        let table = u8x32::block_splat(u8x16::load_array(simd, table));
        for vector in vectors {
            table.swizzle_dyn_within_blocks(u8x32::load_array_ref(simd, vector)).store_array(vector);
        }
    });
    rest.iter_mut().for_each(|byte| *byte = table[usize::from(*byte)]);
}

pub fn reverse(forwards: &[u8], backwards: &mut Vec<u8>) {
    backwards.resize(forwards.len(), 0);
    vectorised!(_ => {
        for (to, from) in backwards.iter_mut().zip(forwards.iter().rev()) {
            *to = *from;
        }
    });
}

/// Pairs two lists of one length, which is not 0.
pub fn interleave<T: Copy>(even: &[T], odd: &[T], pairs: &mut Vec<[T; 2]>) {
    pairs.resize(even.len(), [even[0]; 2]);
    vectorised!(_ => {
        for ([first, second], (&even, &odd)) in pairs.iter_mut().zip(even.iter().zip(odd)) {
            (*first, *second) = (even, odd);
        }
    });
}
