//! Chooses between sieving and testing, by cost. The choice changes the time taken and never the answer.

use std::ops::Range;

use rayon::prelude::*;

use super::wheel::{SPAN, Segment};
use super::{Primes, sieve};
use crate::error::Result;
use crate::observer::{Observer, Stage};
use crate::{limits, memory, parallel};

/// Costs in nanoseconds, from profiles. Only their ratios matter.
const TEST_PER_CELL_AND_BIT: f64 = 0.3;
const SIEVE_PER_NUMBER_AND_BIT: f64 = 0.006;
const SIEVE_PER_PRIME_AND_SEGMENT: f64 = 8.0;
const SIEVE_PER_SEGMENT: f64 = 500.0;

/// Collects the ranges that will be asked about, and joins near ones into stretches worth sieving.
#[derive(Default)]
pub struct Plan {
    sieved: Vec<Range<u64>>,
    sieved_numbers: u64,
    open: Range<u64>,
    open_cells: u64,
}

impl Plan {
    /// `cells` of these numbers will be needed. Ranges come by rising start.
    pub fn need(&mut self, numbers: Range<u64>, cells: u64) {
        let added = numbers.end.saturating_sub(self.open.end);
        let worth_joining = added as f64 * SIEVE_PER_NUMBER_AND_BIT < cells as f64 * TEST_PER_CELL_AND_BIT;
        if self.open.is_empty() || numbers.start > self.open.end && !worth_joining {
            self.close();
            self.open = numbers.clone();
        }
        self.open.end = self.open.end.max(numbers.end);
        self.open_cells += cells;
    }

    fn close(&mut self) {
        let (open, cells) = (std::mem::take(&mut self.open), std::mem::take(&mut self.open_cells));
        let bits = f64::from(open.end.max(2).ilog2());
        let testing = cells as f64 * bits * TEST_PER_CELL_AND_BIT;
        if testing < SIEVE_PER_SEGMENT || open.end > sieve::DEEPEST.pow(2) {
            return;
        }
        let len = open.end - open.start;
        let restart = SIEVE_PER_SEGMENT + sieving_primes(open.end) * SIEVE_PER_PRIME_AND_SEGMENT;
        let sieving =
            len as f64 * bits * SIEVE_PER_NUMBER_AND_BIT + len.div_ceil(segment_span(open.end)) as f64 * restart;
        let start = (open.start / SPAN * SPAN).max(self.sieved.last().map_or(0, |last| last.end));
        let room = limits::SIEVE_BYTES * SPAN - self.sieved_numbers;
        let end = open.end.next_multiple_of(SPAN).min(start + room);
        if sieving < testing && start < end {
            self.sieved.push(start..end);
            self.sieved_numbers += end - start;
        }
    }

    pub fn sieve(mut self, observer: &dyn Observer) -> Result<Primes> {
        self.close();
        // The segments are allocated one by one, so see first that all of them will fit.
        if self.sieved_numbers / SPAN > 64 << 20 {
            memory::reserved::<u8>((self.sieved_numbers / SPAN) as usize, "the sieve")?;
        }
        let stage = Stage::new(observer, "sieving", self.sieved_numbers);
        let parts: Vec<_> = self
            .sieved
            .into_iter()
            .flat_map(|stretch| parallel::cut(stretch.clone(), segment_span(stretch.end)))
            .collect();
        let sift = |numbers: Range<u64>| {
            let mut segment = Segment::around(numbers.clone());
            sieve::sift(&mut segment, sieve::DEEPEST);
            stage.advance(numbers.end - numbers.start);
            segment
        };
        Ok(Primes { segments: parts.into_par_iter().with_max_len(1).map(sift).collect() })
    }
}

/// About how many primes it takes to sieve up to `end`.
fn sieving_primes(end: u64) -> f64 {
    let root = (end as f64).sqrt().max(8.0);
    root / (root.ln() - 1.0)
}

/// Segments are long enough to repay the division that each sieving prime needs, and else short, to share out.
fn segment_span(end: u64) -> u64 {
    (16 * end.isqrt()).clamp(20 << 10, (end.isqrt() / 2).clamp(384 << 10, 4 << 20)) * SPAN
}
