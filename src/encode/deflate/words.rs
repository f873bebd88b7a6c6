//! Finds repeats in a picture of small cells, by looking up whole words of pixels: 16, then 4 or 2, then one.
//!
//! zlib tries each byte, and cannot begin on a match until it knows where the last one ended. Words lie at fixed
//! places, so many look-ups are under way at once.

use std::ops::Range;

use super::block::{self, FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH, Step};
use crate::raster::{Depth, Strip, Texture};
use crate::simd::vectorised;

const HASH_BITS: u32 = 13;

/// A block ends after this many steps, which are then still in the cache.
const BLOCK_STEPS: usize = 1 << 15;

/// A row is taken in pieces of this many pixels, and the length of the short words is judged as often.
const PIECE: usize = 1 << 15;

/// Appends blocks that end in a sync flush.
pub fn compress(strip: &Strip, depth: Depth, texture: Texture, out: &mut Vec<u8>) {
    let (data, channels) = (&strip.bytes[..], depth.channels());
    let mut finder = Finder {
        data,
        steps: Vec::with_capacity(BLOCK_STEPS + PIECE),
        coded: 0,
        seen: [[0; _]; _],
        seeks_long_words: texture != Texture::Noise,
        misses: 0,
    };
    let (mut written, mut judged, mut short_word) = (0, 0, 4);
    let rows = (0..data.len()).step_by(strip.stride).map(|start| start + strip.lead..start + strip.stride);
    for piece in
        rows.flat_map(|row| row.clone().step_by(PIECE * channels).map(move |at| at..row.end.min(at + PIECE * channels)))
    {
        let end = piece.end;
        match (depth, short_word) {
            (Depth::Gray8, _) if texture == Texture::Noise => finder.scan::<1, 1, 64>(piece),
            (Depth::Gray8, _) => finder.scan::<1, 1, 16>(piece),
            (Depth::Rgb, 4) => finder.scan::<3, 12, 48>(piece),
            (Depth::Rgb, 2) => finder.scan::<3, 6, 48>(piece),
            (Depth::Rgb, _) => finder.scan::<3, 3, 48>(piece),
            (Depth::Rgba, 4) => finder.scan::<4, 16, 64>(piece),
            (Depth::Rgba, 2) => finder.scan::<4, 8, 64>(piece),
            (Depth::Rgba, _) => finder.scan::<4, 4, 64>(piece),
        }
        if end - judged >= PIECE * channels {
            // The more colours there are, the fewer words of a length lie within deflate's reach.
            if finder.misses * short_word > PIECE / 4 {
                short_word /= 2;
            }
            (judged, finder.misses) = (end, 0);
        }
        if finder.steps.len() >= BLOCK_STEPS || end == data.len() {
            block::write(&data[written..end], &finder.steps, out);
            finder.steps.clear();
            (written, finder.coded) = (end, end);
        }
    }
}

/// For each hash, the low bits of the place where a word was last seen.
type Places = [u16; 1 << HASH_BITS];

struct Finder<'a> {
    data: &'a [u8],
    steps: Vec<Step>,
    /// The end of the last match.
    coded: usize,
    /// For pixels, short words and long words.
    seen: [Places; 3],
    seeks_long_words: bool,
    /// The short words that were not found.
    misses: usize,
}

impl Finder<'_> {
    /// The lengths are in bytes.
    fn scan<const PIXEL: usize, const SHORT: usize, const LONG: usize>(&mut self, piece: Range<usize>) {
        let (data, Range { start: mut at, end }) = (self.data, piece);
        vectorised!(_ => {
            while let Some(word) = data[at..end].first_chunk::<LONG>() {
                if word[PIXEL..] == word[..LONG - PIXEL] {
                    at = self.flat::<PIXEL>(at, end);
                } else if self.seeks_long_words && let Some(distance) = self.recall(2, word, at) {
                    let more = common_len(&data[at + LONG..end], &data[at + LONG - distance..]);
                    // Whole words keep to the blocks of a curve, whose rows come again.
                    let length = LONG + more / LONG * LONG;
                    self.copy_long(at, length, distance);
                    at += length;
                } else {
                    self.short_words::<PIXEL, SHORT>(word, at);
                    at += LONG;
                }
            }
            let whole = (end - at) / SHORT * SHORT;
            self.short_words::<PIXEL, SHORT>(&data[at..at + whole], at);
            self.pixels::<PIXEL>(&data[at + whole..end], at + whole);
        });
    }

    /// Takes a run of one colour, and gives its end.
    #[inline(always)]
    fn flat<const PIXEL: usize>(&mut self, mut start: usize, end: usize) -> usize {
        let data = self.data;
        let run_end = start + PIXEL + common_len(&data[start + PIXEL..end], &data[start..]) / PIXEL * PIXEL;
        while start > self.coded && data[start - 1] == data[start - 1 + PIXEL] {
            start -= 1;
        }
        if start >= PIXEL && data[start - PIXEL..start] == data[start..start + PIXEL] {
            self.copy_long(start, run_end - start, PIXEL);
        } else {
            self.pixels::<PIXEL>(&data[start..start + PIXEL], start);
            self.copy_long(start + PIXEL, run_end - start - PIXEL, PIXEL);
        }
        run_end
    }

    #[inline(always)]
    fn short_words<const PIXEL: usize, const SHORT: usize>(&mut self, bytes: &[u8], start: usize) {
        if SHORT == PIXEL {
            return self.pixels::<PIXEL>(bytes, start);
        }
        for (along, word) in bytes.as_chunks::<SHORT>().0.iter().enumerate() {
            let at = start + along * SHORT;
            if let Some(distance) = self.recall(1, word, at) {
                self.copy(at, SHORT, distance);
            } else {
                self.misses += 1;
                self.pixels::<PIXEL>(word, at);
            }
        }
    }

    #[inline(always)]
    fn pixels<const PIXEL: usize>(&mut self, bytes: &[u8], start: usize) {
        if PIXEL < SHORTEST_MATCH {
            return;
        }
        for (along, pixel) in bytes.as_chunks::<PIXEL>().0.iter().enumerate() {
            let at = start + along * PIXEL;
            if let Some(distance) = self.recall(0, pixel, at) {
                self.copy(at, PIXEL, distance);
            }
        }
    }

    /// How far back the word at this place was last seen, if that is within reach.
    #[inline(always)]
    fn recall<const LEN: usize>(&mut self, table: usize, word: &[u8; LEN], at: usize) -> Option<usize> {
        let last = std::mem::replace(&mut self.seen[table][hash(word)], at as u16);
        let distance = usize::from((at as u16).wrapping_sub(last));
        ((1..=FARTHEST_MATCH).contains(&distance) && self.data[at - distance..at - distance + LEN] == *word)
            .then_some(distance)
    }

    #[inline(always)]
    fn copy(&mut self, at: usize, length: usize, distance: usize) {
        self.steps.push(Step { literals: (at - self.coded) as u32, length: length as u16, distance: distance as u16 });
        self.coded = at + length;
    }

    #[inline(always)]
    fn copy_long(&mut self, mut at: usize, mut length: usize, distance: usize) {
        while length > LONGEST_MATCH {
            let part = LONGEST_MATCH.min(length - SHORTEST_MATCH);
            self.copy(at, part, distance);
            (at, length) = (at + part, length - part);
        }
        self.copy(at, length, distance);
    }
}

#[inline(always)]
fn hash<const LEN: usize>(word: &[u8; LEN]) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut sum = 0u64;
    for (part, turn) in word.chunks(8).zip(0..) {
        let mut bytes = [0; 8];
        bytes[..part.len()].copy_from_slice(part);
        sum = sum.wrapping_add(u64::from_le_bytes(bytes).rotate_left(11 * turn));
    }
    (sum.wrapping_mul(ODD) >> (64 - HASH_BITS)) as usize
}

/// How many bytes of the first agree with the second, which is no shorter.
#[inline(always)]
fn common_len(first: &[u8], second: &[u8]) -> usize {
    let mut same = 0;
    while let (Some(a), Some(b)) = (first[same..].first_chunk::<64>(), second[same..].first_chunk())
        && a == b
    {
        same += 64;
    }
    while let (Some(&a), Some(&b)) = (first[same..].first_chunk(), second[same..].first_chunk()) {
        match u64::from_le_bytes(a) ^ u64::from_le_bytes(b) {
            0 => same += 8,
            difference => return same + difference.trailing_zeros() as usize / 8,
        }
    }
    same + first[same..].iter().zip(&second[same..]).take_while(|(a, b)| a == b).count()
}
