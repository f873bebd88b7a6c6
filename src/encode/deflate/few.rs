//! Codes an RGB picture of at most sixteen colours straight from their places in the palette.
//!
//! Four places name one entry of a table, which says where those pixels were last seen. Nothing is hashed or
//! compared, and the bytes of the pixels are never laid out.

use zlib_rs::adler32::{adler32, adler32_combine};

use super::FILTER_UP;
use super::bits::{Bits, joined};
use super::block::{Codes, Counts, FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH};
use crate::raster::{Rgba, Strip};
use crate::simd::{self, vectorised};

pub const MOST_COLOURS: usize = 16;

const CHANNELS: usize = 3;
const WORD: usize = 4;

/// So many pixels of one colour make a run.
const FLAT: usize = 16;

/// The codes are built from the rows in the middle of a strip that hold about this many pixels.
const SAMPLE: usize = 1 << 15;

const ADLER_MODULUS: u64 = 65_521;

pub struct Palette([[u8; CHANNELS]; MOST_COLOURS]);

impl Palette {
    pub fn new(colours: &[Rgba]) -> Self {
        Self(std::array::from_fn(|place| {
            colours.get(place).map_or([0; _], |&[red, green, blue, _]| [red, green, blue])
        }))
    }

    /// A block that ends in a sync flush, and the checksum and length of the PNG rows that it holds.
    pub fn compress(&self, places: &Strip) -> (Vec<u8>, u32, usize) {
        let rows: Vec<_> = places.bytes.chunks_exact(places.stride).map(|row| &row[places.lead..]).collect();
        let (mut finder, mut counts) =
            (Finder { seen: vec![0; 1 << 16].try_into().expect("so long"), at: 0 }, Counts::ZERO);
        let sampled = SAMPLE.div_ceil(places.stride).max(2).min(rows.len());
        finder
            .scan(&rows[(rows.len() - sampled) / 2..][..sampled], &mut Counter { palette: self, counts: &mut counts });

        let (codes, mut out) = (Codes::new(&counts), Vec::with_capacity(places.bytes.len() / 2));
        let pixels =
            self.0.map(|pixel| pixel.iter().fold((0, 0), |all, &byte| joined(all, codes.symbols.of(byte.into()))));
        vectorised!(_ => {
            let mut buffer = [0; _];
            let mut writer = Writer { bits: Bits::new(&mut out, &mut buffer), codes: &codes, pixels };
            codes.begin(&mut writer.bits);
            finder.scan(&rows, &mut writer);
            codes.end(writer.bits);
        });

        let (mut checksum, len, mut plane) = (1, 1 + CHANNELS * rows[0].len(), Vec::new());
        for (y, row) in rows.iter().enumerate() {
            let (filter, pixels) = if repeats(&rows, y) { (FILTER_UP, &[][..]) } else { (0, *row) };
            checksum = adler32_combine(checksum, self.checksum(filter, pixels, len as u64, &mut plane), len as u64);
        }
        (out, checksum, len * rows.len())
    }

    /// Adler's two sums are linear in the bytes, so those of a row follow from those of each channel.
    fn checksum(&self, filter: u8, places: &[u8], len: u64, plane: &mut Vec<u8>) -> u32 {
        let (mut plain, mut weighted) = (1 + u64::from(filter), len * (1 + u64::from(filter)));
        for channel in 0..CHANNELS {
            places.clone_into(plane);
            simd::look_up(plane, self.0.map(|pixel| pixel[channel]));
            let sums = u64::from(adler32(0, plane));
            plain += sums & 0xffff;
            weighted += CHANNELS as u64 * (sums >> 16) + channel as u64 * (ADLER_MODULUS - (sums & 0xffff));
        }
        (((weighted % ADLER_MODULUS) << 16) | (plain % ADLER_MODULUS)) as u32
    }
}

fn repeats(rows: &[&[u8]], y: usize) -> bool {
    y > 0 && rows[y] == rows[y - 1]
}

trait Sink {
    fn byte(&mut self, byte: u8);
    fn pixel(&mut self, place: u8);
    fn copy(&mut self, length: usize, distance: u16);

    #[inline(always)]
    fn copy_long(&mut self, mut length: usize, distance: u16) {
        while length > LONGEST_MATCH {
            let part = LONGEST_MATCH.min(length - SHORTEST_MATCH);
            self.copy(part, distance);
            length -= part;
        }
        self.copy(length, distance);
    }
}

struct Finder {
    /// For each word, the byte at which it last began.
    seen: Box<[u32; 1 << 16]>,
    at: u32,
}

impl Finder {
    #[inline(always)]
    fn scan(&mut self, rows: &[&[u8]], sink: &mut impl Sink) {
        // All that was seen before is then out of reach.
        let mut at = self.at + FARTHEST_MATCH as u32 + 1;
        for (y, &row) in rows.iter().enumerate() {
            if repeats(rows, y) {
                sink.byte(FILTER_UP);
                sink.byte(0);
                match CHANNELS * row.len() - 1 {
                    zeros @ ..SHORTEST_MATCH => (0..zeros).for_each(|_| sink.byte(0)),
                    zeros => sink.copy_long(zeros, 1),
                }
            } else {
                sink.byte(0);
                self.row(row, at + 1, sink);
            }
            at += 1 + (CHANNELS * row.len()) as u32;
        }
        self.at = at;
    }

    #[inline(always)]
    fn row(&mut self, mut rest: &[u8], mut at: u32, sink: &mut impl Sink) {
        while let Some(group) = rest.first_chunk::<FLAT>() {
            let (words, flat) = (group.as_chunks().0, [group[0]; FLAT]);
            let mut len = FLAT;
            if *group == flat {
                len *= rest.as_chunks().0.iter().take_while(|&&group| group == flat).count();
                self.word(words[0], at, sink);
                sink.copy_long(CHANNELS * (len - WORD), CHANNELS as u16);
            } else {
                for (&word, along) in words.iter().zip(0..) {
                    self.word(word, at + along * (CHANNELS * WORD) as u32, sink);
                }
            }
            (rest, at) = (&rest[len..], at + (CHANNELS * len) as u32);
        }
        let (words, last) = rest.as_chunks();
        words.iter().zip(0..).for_each(|(&word, along)| self.word(word, at + along * (CHANNELS * WORD) as u32, sink));
        last.iter().for_each(|&place| sink.pixel(place));
    }

    #[inline(always)]
    fn word(&mut self, word: [u8; WORD], at: u32, sink: &mut impl Sink) {
        let bytes = u32::from_le_bytes(word);
        let distance = at - std::mem::replace(&mut self.seen[usize::from((bytes | bytes >> 12) as u16)], at);
        if distance <= FARTHEST_MATCH as u32 {
            sink.copy(CHANNELS * WORD, distance as u16);
        } else {
            for place in word {
                sink.pixel(place);
            }
        }
    }
}

struct Counter<'a> {
    palette: &'a Palette,
    counts: &'a mut Counts,
}

impl Sink for Counter<'_> {
    fn byte(&mut self, byte: u8) {
        self.counts.add_byte(byte, 1);
    }

    fn pixel(&mut self, place: u8) {
        self.palette.0[usize::from(place)].into_iter().for_each(|byte| self.byte(byte));
    }

    #[inline(always)]
    fn copy(&mut self, length: usize, distance: u16) {
        self.counts.add_match(length, distance, 1);
    }
}

struct Writer<'a> {
    bits: Bits<'a>,
    codes: &'a Codes,
    pixels: [(u64, u32); MOST_COLOURS],
}

impl Sink for Writer<'_> {
    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.bits.put(self.codes.symbols.of(byte.into()));
    }

    #[inline(always)]
    fn pixel(&mut self, place: u8) {
        self.bits.put(self.pixels[usize::from(place) % MOST_COLOURS]);
    }

    #[inline(always)]
    fn copy(&mut self, length: usize, distance: u16) {
        self.bits.put(self.codes.of_match(length, distance));
    }
}
