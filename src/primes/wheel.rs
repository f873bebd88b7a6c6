//! Thirty numbers to a byte: a bit for each that is coprime to 2, 3 and 5.

use std::ops::Range;

pub const SPAN: u64 = 30;
pub const RESIDUES: [usize; 8] = [1, 7, 11, 13, 17, 19, 23, 29];

/// The least number from which the bits tell all about primality.
pub const FIRST_NUMBER: u64 = 6;

/// Spare bytes, so that a word can be read at any byte.
const PADDING: usize = 8;
const WORD_SPAN: usize = 8 * SPAN as usize;

/// For each residue, how many bits of a byte stand for lower ones.
pub const BITS_BELOW: [u8; 30] = {
    let (mut table, mut residue) = ([0; 30], 1);
    while residue < 30 {
        let below = table[residue - 1];
        table[residue] = below + (RESIDUES[below as usize] < residue) as u8;
        residue += 1;
    }
    table
};

/// The number that each bit of a word stands for.
const BIT_OFFSETS: [u8; 64] = {
    let (mut table, mut bit) = ([0; 64], 0);
    while bit < 64 {
        table[bit] = (30 * (bit / 8) + RESIDUES[bit % 8]) as u8;
        bit += 1;
    }
    table
};

/// The bits of a word that stand for numbers below an offset.
static MASKS_BELOW: [u64; WORD_SPAN + 1] = {
    let (mut table, mut offset) = ([u64::MAX; WORD_SPAN + 1], 0);
    while offset < WORD_SPAN {
        table[offset] = (1 << (8 * (offset / 30) + BITS_BELOW[offset % 30] as usize)) - 1;
        offset += 1;
    }
    table
};

/// For each byte, a 1 at each of its numbers whose bit is set. Two spare zeros make it one vector.
static SPREAD: [[u8; 32]; 256] = {
    let (mut table, mut at) = ([[0; 32]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][RESIDUES[at % 8]] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    table
};

pub struct Segment {
    numbers: Range<u64>,
    bytes: Vec<u8>,
}

impl Segment {
    pub fn around(numbers: Range<u64>) -> Self {
        let numbers = numbers.start / SPAN * SPAN..numbers.end.next_multiple_of(SPAN);
        Self { bytes: vec![0; ((numbers.end - numbers.start) / SPAN) as usize + PADDING], numbers }
    }

    #[inline]
    pub fn numbers(&self) -> &Range<u64> {
        &self.numbers
    }

    #[inline]
    pub fn byte_near(&self, n: u64) -> u8 {
        self.bytes[(n.saturating_sub(self.numbers.start) / SPAN) as usize]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.bytes.len() - PADDING;
        &mut self.bytes[..len]
    }

    /// Writes a byte for each number of a part of the segment: 1 where its bit is set, and else 0.
    #[inline(always)]
    pub fn spread(&self, part: Range<u64>, line: &mut [u8]) {
        let from = (part.start - self.numbers.start) as usize;
        let (bytes, skipped) = (&self.bytes[from / SPAN as usize..], from % SPAN as usize);
        let spread = |at: usize| &SPREAD[usize::from(bytes[at])];
        let line = &mut line[..(part.end - part.start) as usize];
        let (head, body) = line.split_at_mut(line.len().min(SPAN as usize - skipped));
        head.copy_from_slice(&spread(0)[skipped..][..head.len()]);
        let vectors = body.len().saturating_sub(2) / SPAN as usize;
        for at in 0..vectors {
            body[SPAN as usize * at..][..32].copy_from_slice(spread(1 + at));
        }
        for (tail, at) in body[SPAN as usize * vectors..].chunks_mut(SPAN as usize).zip(1 + vectors..) {
            tail.copy_from_slice(&spread(at)[..tail.len()]);
        }
    }

    /// Visits the numbers of a part of the segment whose bits are set, as offsets from the part's start.
    #[inline(always)]
    pub fn each_survivor(&self, part: Range<u64>, mut visit: impl FnMut(usize)) {
        let from = (part.start - self.numbers.start) as usize;
        let (first_byte, skipped) = (from / SPAN as usize, from % SPAN as usize);
        let mut left = (part.end - part.start) as usize + skipped;
        let (mut base, mut mask) = (skipped.wrapping_neg(), !MASKS_BELOW[skipped]);
        for word in self.bytes[first_byte..].as_chunks().0 {
            let mut bits = u64::from_le_bytes(*word) & mask & MASKS_BELOW[left.min(WORD_SPAN)];
            while bits != 0 {
                visit(base.wrapping_add(BIT_OFFSETS[bits.trailing_zeros() as usize].into()));
                bits &= bits - 1;
            }
            if left <= WORD_SPAN {
                return;
            }
            (left, base, mask) = (left - WORD_SPAN, base.wrapping_add(WORD_SPAN), u64::MAX);
        }
    }
}
