//! From places in a table of colours to pixels.

use super::{Depth, Rgba};
use crate::simd;
use crate::source::narrow::Width;

/// As [`look_up`], for places that fit a byte.
pub fn look_up_bytes(mut places: Vec<u8>, table: &[Rgba], depth: Depth) -> Vec<u8> {
    // With an entry for every byte, no place needs a check.
    let full: [Rgba; 256] = std::array::from_fn(|place| table.get(place).copied().unwrap_or_default());
    if depth == Depth::Gray8 && table.len() <= 16 {
        simd::look_up(&mut places, std::array::from_fn(|place| full[place][0]));
        return places;
    }
    look_up(&places, &full, depth)
}

#[inline(always)]
pub fn look_up<T: Width>(places: &[T], table: &[Rgba], depth: Depth) -> Vec<u8> {
    let colour = |&place: &T| table[place.into() as usize];
    if let [first, rest @ ..] = places
        && rest == &places[..rest.len()]
    {
        return colour(first)[..depth.channels()].repeat(places.len());
    }
    match depth {
        Depth::Gray8 => places.iter().map(|place| colour(place)[0]).collect(),
        Depth::Rgba => Vec::from_iter(places.iter().map(colour)).into_flattened(),
        Depth::Rgb => {
            let (quads, rest) = places.as_chunks::<4>();
            let mut pixels = Vec::with_capacity(quads.len() + 1);
            pixels.extend(quads.iter().map(|quad| {
                // A store of four bytes is quicker than two for three, and the next pixel overwrites the spare one.
                let mut bytes = [0; 12];
                bytes[0..4].copy_from_slice(&colour(&quad[0]));
                bytes[3..7].copy_from_slice(&colour(&quad[1]));
                bytes[6..10].copy_from_slice(&colour(&quad[2]));
                bytes[9..].copy_from_slice(&colour(&quad[3])[..3]);
                bytes
            }));
            let mut pixels = pixels.into_flattened();
            rest.iter().for_each(|place| pixels.extend(&colour(place)[..3]));
            pixels
        }
    }
}
