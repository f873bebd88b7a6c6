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

/// Packs two bytes that are multiples of 17 into one, the first in its high half.
pub fn pack_halves(bytes: &[u8], packed: &mut [u8]) {
    let (pairs, rest) = bytes.as_chunks::<{ 2 * LANES }>();
    let (whole, tail) = packed.split_at_mut(pairs.len() * LANES);
    vectorised!(simd => {
        for (pair, vector) in pairs.iter().zip(whole.as_chunks_mut().0) {
            let (first, second) = u8x32::from_slice(simd, &pair[..LANES]).deinterleave(u8x32::from_slice(simd, &pair[LANES..]));
            (first & 0xf0 | second & 0x0f).store_array(vector);
        }
    });
    for (pair, byte) in rest.chunks(2).zip(tail) {
        *byte = pair[0] & 0xf0 | pair.get(1).map_or(0, |second| second & 0x0f);
    }
}

pub fn reverse(forwards: &[u8], backwards: &mut Vec<u8>) {
    backwards.resize(forwards.len(), 0);
    vectorised!(_ => {
        for (to, from) in backwards.iter_mut().zip(forwards.iter().rev()) {
            *to = *from;
        }
    });
}
