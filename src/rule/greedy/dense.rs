//! The values on each line of a board that is about as long as it is wide: a bit for each value on each line.

use super::Taken;
use crate::grid::{Cell, Lines};

/// A bit for each of 256 values.
type Bits = [u64; 4];
const BITS: usize = 256;

/// The values on each line of `N` families.
pub struct Dense<const N: usize> {
    /// Each family, with what to add to a line's number to get its place.
    families: [(Lines, i64); N],
    /// `planes[v / 256][place]`: the next cell's lines lie beside this one's, in memory that is already cached.
    planes: Vec<Vec<Bits>>,
    /// For each line, how many of its first planes are full.
    full: Vec<u32>,
}

impl<const N: usize> Dense<N> {
    pub fn new(families: [Lines; N], span: impl Fn(Lines) -> (i64, i64)) -> Self {
        let mut places = 0;
        let families = families.map(|lines| {
            let (first, last) = span(lines);
            places += last - first + 1;
            (lines, places - last - 1)
        });
        Self { families, planes: Vec::new(), full: vec![0; places as usize] }
    }
}

impl<const N: usize> Taken for Dense<N> {
    #[inline]
    fn take(&mut self, cell: Cell) -> u32 {
        let places = self.families.map(|(lines, shift)| (lines.through(cell) + shift) as usize);
        let union = |plane: &[Bits]| -> Bits {
            places.iter().fold([0; 4], |all, &place| std::array::from_fn(|word| all[word] | plane[place][word]))
        };
        let is_full = |bits: Bits| bits.into_iter().fold(u64::MAX, |all, word| all & word) == u64::MAX;

        let skipped = places.iter().map(|&place| self.full[place] as usize).max().unwrap_or(0);
        let open = self.planes[skipped..].iter().position(|plane| !is_full(union(plane)));
        let depth = open.map_or(self.planes.len(), |open| skipped + open);
        if open.is_none() {
            self.planes.push(vec![[0; 4]; self.full.len()]);
        }
        let held = union(&self.planes[depth]);
        let word = held.iter().position(|&word| word != u64::MAX).unwrap_or(0);
        let bit = held[word].trailing_ones();
        for place in places {
            self.planes[depth][place][word] |= 1 << bit;
            if self.planes[depth][place][word] == u64::MAX {
                let full = &mut self.full[place];
                *full += self.planes[*full as usize..].iter().take_while(|plane| is_full(plane[place])).count() as u32;
            }
        }
        (depth * BITS + word * 64) as u32 + bit
    }
}
