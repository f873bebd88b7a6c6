//! The sieve of Eratosthenes on one segment of the wheel. Unlike `primal`'s it starts anywhere, so segments run in
//! parallel.

use std::sync::{LazyLock, OnceLock};

use super::wheel::{BITS_BELOW, RESIDUES, SPAN, Segment};
use crate::simd::vectorised;

/// The deepest sieve: its primes take 16 MB.
pub const DEEPEST: u64 = 1 << 26;

/// Bytes that fit any first-level cache.
const BLOCK: usize = 24 << 10;

/// Primes up to here strike one block at a time; larger ones would pay more for the restarts.
const BLOCKWISE: u32 = BLOCK as u32 / 8;

/// Primes up to here are not struck but stamped, in groups whose pattern repeats within `LONGEST_PATTERN` bytes.
const STAMPED: u32 = 100;
const LONGEST_PATTERN: usize = 10_000;

/// The primes from 7 to at least `depth`.
fn sieving_primes(depth: u64) -> &'static [u32] {
    static BY_BITS: [OnceLock<Vec<u32>>; DEEPEST.ilog2() as usize + 1] = [const { OnceLock::new() }; _];
    let bound = depth.clamp(1 << 10, DEEPEST).next_power_of_two() as usize;
    BY_BITS[bound.ilog2() as usize].get_or_init(|| {
        primal::Sieve::new(bound).primes_from(7).take_while(|&p| p <= bound).map(|p| p as u32).collect()
    })
}

fn primes_to(depth: u64) -> &'static [u32] {
    let primes = sieving_primes(depth);
    &primes[..primes.partition_point(|&p| u64::from(p) <= depth)]
}

static PATTERNS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut patterns = vec![vec![u8::MAX]];
    for &p in primes_to(STAMPED.into()) {
        let mut pattern = match patterns.pop_if(|last| last.len() * p as usize <= LONGEST_PATTERN) {
            Some(last) => last.repeat(p as usize),
            None => vec![u8::MAX; p as usize],
        };
        strike_turns(&mut pattern, p as usize);
        patterns.push(pattern);
    }
    patterns
});

/// Leaves the bits of the primes, and of the numbers without a prime factor up to `depth`.
pub fn sift(segment: &mut Segment, depth: u64) {
    let numbers = segment.numbers().clone();
    let (first_byte, bytes) = (numbers.start / SPAN, segment.bytes_mut());
    let primes = primes_to(depth.min(numbers.end.isqrt()).max(STAMPED.into()));
    let struck = &primes[primes.partition_point(|&p| p <= STAMPED)..];
    let (dense, sparse) = struck.split_at(struck.partition_point(|&p| (p as usize) < bytes.len() / 2));
    let (small, medium) = dense.split_at(dense.partition_point(|&p| p <= BLOCKWISE));

    // A turn of the wheel of p is p bytes long. Each prime's first whole turn starts here:
    let turn_start = |p: u32| (first_byte.next_multiple_of(p.into()) - first_byte) as usize;
    let mut next_turns: Vec<usize> = small.iter().map(|&p| turn_start(p)).collect();
    let mut stamped = 0;
    for block_end in (0..bytes.len()).step_by(BLOCK).map(|start| start + BLOCK) {
        // The last turn in a block reaches into the next.
        let reach = bytes.len().min(block_end + BLOCKWISE as usize);
        vectorised!(_ => stamp(&mut bytes[stamped..reach], first_byte + stamped as u64));
        stamped = reach;
        for (&p, next) in small.iter().zip(&mut next_turns) {
            *next += strike_turns(&mut bytes[*next..reach], p as usize);
        }
    }
    for (&p, &next) in small.iter().zip(&next_turns) {
        strike_ends(bytes, p as usize, turn_start(p), next);
    }
    for &p in medium {
        let start = turn_start(p);
        let end = start + strike_turns(&mut bytes[start..], p as usize);
        strike_ends(bytes, p as usize, start, end);
    }
    for &p in sparse {
        strike_each(bytes, numbers.start, p.into());
    }

    // Each sieving prime has struck itself, and nothing has struck 1.
    for p in primes.iter().rev().map(|&p| u64::from(p)).take_while(|&p| p >= numbers.start) {
        if let Some(byte) = bytes.get_mut((p / SPAN - first_byte) as usize) {
            *byte |= 1 << BITS_BELOW[(p % SPAN) as usize];
        }
    }
    if first_byte == 0 {
        bytes[0] &= !1;
    }
}

#[inline(always)]
fn stamp(bytes: &mut [u8], first_byte: u64) {
    bytes.fill(u8::MAX);
    for pattern in PATTERNS.iter() {
        let (mut phase, mut rest) = ((first_byte % pattern.len() as u64) as usize, &mut *bytes);
        while !rest.is_empty() {
            let (part, later) = rest.split_at_mut(rest.len().min(pattern.len() - phase));
            part.iter_mut().zip(&pattern[phase..]).for_each(|(byte, mask)| *byte &= mask);
            (phase, rest) = (0, later);
        }
    }
}

/// The mask that clears the bit of a multiple.
const fn without(multiple: usize) -> u8 {
    !(1 << BITS_BELOW[multiple % 30])
}

/// Strikes the whole turns of `p` in bytes that begin with one, and returns their length.
fn strike_turns(bytes: &mut [u8], p: usize) -> usize {
    /// With the residue of `p` known, the eight masks are constants and the offsets stay in registers.
    fn unrolled<const RESIDUE: usize>(bytes: &mut [u8], p: usize) -> usize {
        let offsets = RESIDUES.map(|factor| p * factor / 30);
        let mut turns = bytes.chunks_exact_mut(p);
        for turn in &mut turns {
            for (offset, factor) in offsets.into_iter().zip(RESIDUES) {
                turn[offset] &= without(RESIDUE * factor);
            }
        }
        let left = turns.into_remainder().len();
        bytes.len() - left
    }
    match p % 30 {
        1 => unrolled::<1>(bytes, p),
        7 => unrolled::<7>(bytes, p),
        11 => unrolled::<11>(bytes, p),
        13 => unrolled::<13>(bytes, p),
        17 => unrolled::<17>(bytes, p),
        19 => unrolled::<19>(bytes, p),
        23 => unrolled::<23>(bytes, p),
        _ => unrolled::<29>(bytes, p),
    }
}

/// Strikes the two cut turns: the one that ends at `start` and the one that begins at `end`.
fn strike_ends(bytes: &mut [u8], p: usize, start: usize, end: usize) {
    for factor in RESIDUES {
        let (offset, mask) = (p * factor / 30, without(p * factor));
        for at in [(start + offset).wrapping_sub(p), end + offset] {
            // Whether a multiple is inside is a coin toss, so those outside do nothing instead of branching.
            let inside = at < bytes.len();
            bytes[if inside { at } else { 0 }] &= if inside { mask } else { u8::MAX };
        }
    }
}

/// Strikes the few multiples of a large prime one by one.
fn strike_each(bytes: &mut [u8], first_number: u64, p: u64) {
    let factor = first_number.div_ceil(p);
    let (mut turn, mut spoke) = (factor / SPAN * SPAN, usize::from(BITS_BELOW[(factor % SPAN) as usize]));
    loop {
        let offset = p * (turn + RESIDUES[spoke % 8] as u64) - first_number;
        let Some(byte) = bytes.get_mut((offset / SPAN) as usize) else { return };
        *byte &= without((offset % SPAN) as usize);
        spoke += 1;
        turn += if spoke % 8 == 0 { SPAN } else { 0 };
    }
}
