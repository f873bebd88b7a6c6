//! A deflate block of literals alone (RFC 1951, section 3.2.7).
//!
//! Counts of primes are close to noise: matches save a tenth of the size, and finding them takes ten times as long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::simd::vectorised;

const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = END_OF_BLOCK + 1;

/// Four codes of this length fit a word beside the seven bits left over from the last.
const LONGEST_CODE: u8 = 14;
const ROOM: u32 = 4 * LONGEST_CODE as u32;

const PAIRS: usize = 1 << 16;

/// From this many bytes on, a table of the codes of all pairs repays its making.
const SMALLEST_FOR_TABLE: usize = 1 << 18;

/// The code is built from about this many bytes, taken in runs from all over the data.
const SAMPLE: usize = 1 << 12;
const SAMPLE_RUN: usize = 64;

/// The bytes that are coded between two copies to the output.
const BATCH: usize = 2048;

/// Appends the data as one block and a sync flush, so that any other block can follow.
pub fn compress(data: &[u8], out: &mut Vec<u8>) {
    let lengths = code_lengths(&sampled_counts(data));
    let codes = canonical_codes(&lengths);
    let mut bits = Bits { out, pending: 0, len: 0 };

    bits.put(0b100, 3); // Not the last block; dynamic codes.
    bits.put(0, 5); // 257 literal and length codes.
    bits.put(1, 5); // Two distance codes, unused: some readers want a complete set.
    bits.put(15, 4); // All 19 code length codes: none for the three repeats, and four bits for each length.
    (0..19).for_each(|symbol| bits.put(if symbol < 3 { 0 } else { 4 }, 3));
    lengths.iter().chain(&[1, 1]).for_each(|length| bits.put((length.reverse_bits() >> 4).into(), 4));

    let (words, rest) = data.as_chunks();
    vectorised!(_ => if data.len() < SMALLEST_FOR_TABLE {
        put_words(&mut bits, words, #[inline(always)] |pair| pair_code(pair, &codes, &lengths));
    } else {
        let (pair_codes, pair_lengths) = pair_tables(&codes, &lengths);
        let (pair_codes, pair_lengths) = (&pair_codes[..PAIRS], &pair_lengths[..PAIRS]);
        put_words(&mut bits, words, #[inline(always)] |pair| {
            let pair = usize::from(u16::from_le_bytes(pair));
            (pair_codes[pair], pair_lengths[pair])
        });
    });
    for symbol in rest.iter().map(|&byte| usize::from(byte)).chain([END_OF_BLOCK]) {
        bits.put(codes[symbol], lengths[symbol]);
    }

    bits.put(0, 3); // An empty stored block, which ends on a byte.
    bits.put(0, (8 - bits.len) % 8);
    out.extend([0, 0, 0xff, 0xff]);
}

struct Bits<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    len: u8,
}

impl Bits<'_> {
    fn put(&mut self, value: u64, len: u8) {
        self.pending |= value << self.len;
        self.len += len;
        while self.len >= 8 {
            self.out.push(self.pending as u8);
            (self.pending, self.len) = (self.pending >> 8, self.len - 8);
        }
    }
}

#[inline(always)]
fn pair_code(pair: [u8; 2], codes: &[u64; SYMBOLS], lengths: &[u8; SYMBOLS]) -> (u32, u8) {
    let [first, second] = pair.map(usize::from);
    ((codes[first] as u32) | (codes[second] as u32) << lengths[first], lengths[first] + lengths[second])
}

#[inline(always)]
fn pair_tables(codes: &[u64; SYMBOLS], lengths: &[u8; SYMBOLS]) -> (Vec<u32>, Vec<u8>) {
    let (mut pair_codes, mut pair_lengths) = (Vec::with_capacity(PAIRS), Vec::with_capacity(PAIRS));
    for second in 0..=u8::MAX {
        let row = (0..END_OF_BLOCK).map(|first| pair_code([first as u8, second], codes, lengths));
        pair_codes.extend(row.clone().map(|(code, _)| code));
        pair_lengths.extend(row.map(|(_, length)| length));
    }
    (pair_codes, pair_lengths)
}

#[inline(always)]
fn put_words(bits: &mut Bits, words: &[[u8; 8]], code_of: impl Fn([u8; 2]) -> (u32, u8)) {
    let quad = |bytes: &[u8]| {
        let ((low, shift), (high, rest)) = (code_of([bytes[0], bytes[1]]), code_of([bytes[2], bytes[3]]));
        (u64::from(low) | u64::from(high) << shift, u32::from(shift) + u32::from(rest))
    };
    let (mut pending, mut len) = (bits.pending, u32::from(bits.len));
    let mut buffer = [0; 2 * BATCH + 8];
    for batch in words.chunks(BATCH / 8) {
        let mut end = 0;
        let mut put = |code: u64, length: u32| {
            (pending, len) = (pending | code << len, len + length);
            // The remainder changes nothing, and spares the bounds check.
            buffer[end % (2 * BATCH)..][..8].copy_from_slice(&pending.to_le_bytes());
            (end, pending, len) = (end + len as usize / 8, pending >> (len & !7), len % 8);
        };
        for word in batch {
            let ((low, low_length), (high, high_length)) = (quad(&word[..4]), quad(&word[4..]));
            if low_length + high_length <= ROOM {
                put(low | high << low_length, low_length + high_length);
            } else {
                put(low, low_length);
                put(high, high_length);
            }
        }
        bits.out.extend_from_slice(&buffer[..end]);
    }
    (bits.pending, bits.len) = (pending, len as u8);
}

fn sampled_counts(data: &[u8]) -> [u64; SYMBOLS] {
    let mut counts = [0; SYMBOLS];
    // An odd stride does not keep to the same columns of a picture.
    let runs = data.chunks(SAMPLE_RUN).step_by((data.len() / SAMPLE) | 1);
    runs.flatten().for_each(|&byte| counts[usize::from(byte)] += 1);
    counts
}

/// Huffman's lengths, with a code for every symbol: the sample may have missed some.
fn code_lengths(counts: &[u64; SYMBOLS]) -> [u8; SYMBOLS] {
    let mut floor = counts.iter().sum::<u64>() * 3 / 2 + 1;
    loop {
        let leaves = counts.iter().map(|count| (count << LONGEST_CODE).max(floor));
        let mut heap: BinaryHeap<_> = leaves.zip(0..).map(Reverse).collect();
        let mut parents = vec![0; SYMBOLS];
        while let (Some(Reverse((a, left))), Some(Reverse((b, right)))) = (heap.pop(), heap.pop()) {
            (parents[left], parents[right]) = (parents.len(), parents.len());
            heap.push(Reverse((a + b, parents.len())));
            parents.push(0);
        }
        let mut depths = vec![0; parents.len()];
        (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
        if depths.iter().all(|&depth| depth <= LONGEST_CODE) {
            return std::array::from_fn(|symbol| depths[symbol]);
        }
        // Rare symbols that count for more make a shallower tree.
        floor += floor / 2 + 1;
    }
}

/// The codes of RFC 1951, section 3.2.2, with their bits in the order of writing.
fn canonical_codes(lengths: &[u8; SYMBOLS]) -> [u64; SYMBOLS] {
    let (mut codes, mut next) = ([0; SYMBOLS], 0u64);
    for length in 1..=LONGEST_CODE {
        next <<= 1;
        for symbol in (0..SYMBOLS).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = next.reverse_bits() >> (64 - length);
            next += 1;
        }
    }
    codes
}
