//! One deflate block, with codes built from a sample of it (RFC 1951, sections 3.2.5 and 3.2.7).

use super::bits::{Bits, joined};
use super::huffman::Huffman;
use super::literals::Literals;
use crate::simd::vectorised;

const END_OF_BLOCK: usize = 256;

/// The bytes, the end of the block, and the lengths.
pub const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;

pub const SHORTEST_MATCH: usize = 3;
pub const LONGEST_MATCH: usize = 258;
pub const FARTHEST_MATCH: usize = 1 << 15;

/// The codes are built from about this many literals and as many matches.
const SAMPLE: usize = 1 << 12;

/// Some bytes as they are, and then a copy of earlier ones.
#[derive(Clone, Copy)]
pub struct Step {
    pub literals: u32,
    pub length: u16,
    pub distance: u16,
}

/// A symbol, and the extra bits after it.
type Spelling = (usize, (u64, u32));

#[inline(always)]
fn spell_length(length: usize) -> Spelling {
    if length == LONGEST_MATCH {
        return (SYMBOLS - 1, (0, 0));
    }
    let above = length.saturating_sub(SHORTEST_MATCH);
    let extra = (above | 4).ilog2() - 2;
    (END_OF_BLOCK + 1 + 4 * extra as usize + (above >> extra), (above as u64 & ((1 << extra) - 1), extra))
}

#[inline(always)]
fn spell_distance(distance: u16) -> Spelling {
    let above = usize::from(distance) - 1;
    let extra = (above | 2).ilog2() - 1;
    (2 * extra as usize + (above >> extra), (above as u64 & ((1 << extra) - 1), extra))
}

/// How often each symbol and each kind of distance occurs.
pub struct Counts([u64; SYMBOLS], [u64; DISTANCES]);

impl Counts {
    pub const ZERO: Self = Self([0; _], [0; _]);

    pub fn add_byte(&mut self, byte: u8, times: u64) {
        self.0[usize::from(byte)] += times;
    }

    #[inline(always)]
    pub fn add_match(&mut self, length: usize, distance: u16, times: u64) {
        self.0[spell_length(length).0] += times;
        self.1[spell_distance(distance).0] += times;
    }
}

pub struct Codes {
    pub symbols: Huffman<SYMBOLS>,
    distances: Huffman<DISTANCES>,
    lengths: [(u64, u32); LONGEST_MATCH + 1],
}

impl Codes {
    pub fn new(counts: &Counts) -> Self {
        let (symbols, distances) = (Huffman::new(&counts.0), Huffman::new(&counts.1));
        let lengths = std::array::from_fn(|length| {
            let (symbol, extra) = spell_length(length);
            joined(symbols.of(symbol), extra)
        });
        Self { symbols, distances, lengths }
    }

    #[inline(always)]
    pub fn begin(&self, bits: &mut Bits) {
        bits.put((0b100, 3)); // Not the last block; dynamic codes.
        bits.put(((SYMBOLS - 257) as u64, 5));
        bits.put(((DISTANCES - 1) as u64, 5));
        bits.put((15, 4)); // All 19 code length codes: none for the three repeats, and four bits for each length.
        for symbol in 0..19 {
            bits.put((if symbol < 3 { 0 } else { 4 }, 3));
        }
        for length in self.symbols.lengths.iter().chain(&self.distances.lengths) {
            bits.put(((length.reverse_bits() >> 4).into(), 4));
        }
    }

    #[inline(always)]
    pub fn of_match(&self, length: usize, distance: u16) -> (u64, u32) {
        let (symbol, extra) = spell_distance(distance);
        joined(self.lengths[length], joined(self.distances.of(symbol), extra))
    }

    #[inline(always)]
    pub fn end(&self, mut bits: Bits) {
        bits.put(self.symbols.of(END_OF_BLOCK));
        bits.sync_flush();
    }
}

/// Appends a block and a sync flush. What the steps leave at the end of the data is literal.
pub fn write(data: &[u8], steps: &[Step], out: &mut Vec<u8>) {
    let codes = Codes::new(&sampled_counts(data, steps));
    let literals = Literals::new(&codes.symbols);
    vectorised!(simd => {
        let mut buffer = [0; _];
        let mut bits = Bits::new(out, &mut buffer);
        codes.begin(&mut bits);
        let mut at = 0;
        for step in steps {
            if step.literals > 0 {
                literals.put(simd, &data[at..][..step.literals as usize], &mut bits);
            }
            bits.put(codes.of_match(step.length.into(), step.distance));
            at += step.literals as usize + usize::from(step.length);
        }
        literals.put(simd, &data[at..], &mut bits);
        codes.end(bits);
    });
}

fn sampled_counts(data: &[u8], steps: &[Step]) -> Counts {
    let mut counts = Counts::ZERO;
    Sampler::of(steps.len()).visit(steps, |step, weight| counts.add_match(step.length.into(), step.distance, weight));
    let matched: usize = steps.iter().map(|step| usize::from(step.length)).sum();
    let (mut literals, mut at) = (Sampler::of(data.len() - matched), 0);
    let mut count = |bytes| literals.visit(bytes, |byte, weight| counts.add_byte(byte, weight));
    for step in steps {
        if step.literals > 0 {
            count(&data[at..][..step.literals as usize]);
        }
        at += step.literals as usize + usize::from(step.length);
    }
    count(&data[at..]);
    counts
}

/// Picks from a list that comes in parts. Its strides are uneven, so that it keeps to no column or channel.
struct Sampler {
    mean_stride: u64,
    next: usize,
    phase: u32,
}

impl Sampler {
    fn of(len: usize) -> Self {
        Self { mean_stride: (len / SAMPLE).max(1) as u64, next: 0, phase: 0 }
    }

    #[inline(always)]
    fn visit<T: Copy>(&mut self, part: &[T], mut count: impl FnMut(T, u64)) {
        const GOLDEN_TURN: u32 = 0x9e37_79b9;
        while let Some(&item) = part.get(self.next) {
            count(item, self.mean_stride);
            self.phase = self.phase.wrapping_add(GOLDEN_TURN);
            self.next += 1 + ((u64::from(self.phase) * (2 * self.mean_stride - 1)) >> 32) as usize;
        }
        self.next -= part.len();
    }
}
