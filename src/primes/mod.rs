//! Which numbers in a range are prime, near zero or far from it.

mod plan;
mod sieve;
#[cfg(test)]
mod tests;
mod wheel;

pub use plan::Plan;

use std::ops::Range;

use wheel::Segment;

/// Below this many numbers, `machine_prime`'s own trial division beats a shallow sieve.
const SHORTEST_SIEVED: u64 = 257;

/// Answers for every number below 2⁶³: from the sieve where a [`Plan`] found that cheaper, and else by testing.
#[derive(Default)]
pub struct Primes {
    /// Disjoint and rising.
    segments: Vec<Segment>,
}

impl Primes {
    /// Loads the sieve at these rising numbers into the cache. Here the loads overlap, where marking waits for each.
    pub fn prefetch(&self, numbers: impl Iterator<Item = u64>) {
        let mut numbers = numbers.peekable();
        let Some(&first) = numbers.peek() else { return };
        let mut loaded = 0;
        for segment in self.meeting(first..u64::MAX) {
            while let Some(n) = numbers.next_if(|&n| n < segment.numbers().end) {
                loaded ^= segment.byte_near(n);
            }
            if numbers.peek().is_none() {
                break;
            }
        }
        std::hint::black_box(loaded);
    }

    /// As [`mark`](Self::mark) with each number at its own offset, thirty at a time.
    #[inline(always)]
    pub fn mark_line(&self, numbers: Range<u64>, line: &mut [u8]) {
        let offset = |n: u64| (n - numbers.start) as usize;
        let mut next = numbers.start;
        for segment in self.meeting(numbers.clone()) {
            let part =
                segment.numbers().start.max(next).max(wheel::FIRST_NUMBER)..segment.numbers().end.min(numbers.end);
            if !part.is_empty() {
                let spread = segment.spread(part.clone(), &mut line[offset(part.start)..]);
                self.mark(next..spread.start, &mut line[offset(next)..], |offset| offset);
                next = spread.end;
            }
        }
        self.mark(next..numbers.end, &mut line[offset(next)..], |offset| offset);
    }

    #[inline(always)]
    fn meeting(&self, numbers: Range<u64>) -> impl Iterator<Item = &Segment> {
        let first = self.segments.partition_point(|segment| segment.numbers().end <= numbers.start);
        self.segments[first..].iter().take_while(move |segment| segment.numbers().start < numbers.end)
    }

    /// Sets `plane[slot(i)]` to 1 for each prime `numbers.start + i`. A slot past the plane's end is not wanted.
    #[inline(always)]
    pub fn mark(&self, numbers: Range<u64>, plane: &mut [u8], slot: impl Fn(usize) -> usize + Copy) {
        let mut next = numbers.start;
        // The wheel has no place for its own primes.
        while next < numbers.end.min(wheel::FIRST_NUMBER) {
            test(next..next + 1, numbers.start, plane, slot);
            next += 1;
        }
        for segment in self.meeting(next..numbers.end) {
            if next < segment.numbers().start {
                test(next..segment.numbers().start, numbers.start, plane, slot);
                next = segment.numbers().start;
            }
            let end = segment.numbers().end.min(numbers.end);
            let skipped = (next - numbers.start) as usize;
            segment.each_survivor(next..end, |offset| {
                if let Some(byte) = plane.get_mut(slot(skipped + offset)) {
                    *byte = 1;
                }
            });
            next = end;
        }
        if next < numbers.end {
            test(next..numbers.end, numbers.start, plane, slot);
        }
    }
}

/// As [`Primes::mark`] with offsets from `base`, by deterministic tests on what a shallow sieve leaves.
#[inline(never)]
fn test(numbers: Range<u64>, base: u64, plane: &mut [u8], slot: impl Fn(usize) -> usize) {
    let mut check = |n: u64, is_prime: &dyn Fn(u64) -> bool| {
        if let Some(byte) = plane.get_mut(slot((n - base) as usize)) {
            *byte = is_prime(n).into();
        }
    };
    let len = numbers.end - numbers.start;
    if len < SHORTEST_SIEVED {
        return numbers.filter(|&n| n % 2 == 1 || n == 2).for_each(|n| check(n, &|n| machine_prime::is_prime(n)));
    }
    // A prime much larger than the range seldom strikes it, and costs a division all the same.
    let depth = 2 * len;
    let is_prime = |n: u64| n <= depth.saturating_mul(depth) || machine_prime::is_prime_wc(n);
    let mut segment = Segment::around(numbers.clone());
    sieve::sift(&mut segment, depth);
    segment.each_survivor(numbers.clone(), |offset| check(numbers.start + offset as u64, &is_prime));
}
