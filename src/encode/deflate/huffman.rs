//! Huffman codes as deflate has them (RFC 1951, section 3.2.2).

/// The longest code that deflate allows.
const LONGEST: u8 = 15;

pub struct Huffman<const SYMBOLS: usize> {
    /// With their bits in the order of writing.
    pub codes: [u16; SYMBOLS],
    pub lengths: [u8; SYMBOLS],
}

impl<const SYMBOLS: usize> Huffman<SYMBOLS> {
    /// Every symbol gets a code, since the counts are of a sample.
    pub fn new(counts: &[u64; SYMBOLS]) -> Self {
        let lengths = limited_lengths(counts);
        let (mut codes, mut next) = ([0; SYMBOLS], 0u32);
        for length in 1..=LONGEST {
            next <<= 1;
            for symbol in (0..SYMBOLS).filter(|&symbol| lengths[symbol] == length) {
                codes[symbol] = (next.reverse_bits() >> (32 - length)) as u16;
                next += 1;
            }
        }
        Self { codes, lengths }
    }

    /// A symbol's code and its length.
    #[inline(always)]
    pub fn of(&self, symbol: usize) -> (u64, u32) {
        (self.codes[symbol].into(), self.lengths[symbol].into())
    }
}

fn limited_lengths<const SYMBOLS: usize>(counts: &[u64; SYMBOLS]) -> [u8; SYMBOLS] {
    let mut rising: [usize; SYMBOLS] = std::array::from_fn(|symbol| symbol);
    rising.sort_by_key(|&symbol| counts[symbol]);
    let mut floor = counts.iter().sum::<u64>() + 1;
    loop {
        let depths = depths(&rising.map(|symbol| (counts[symbol] << LONGEST).max(floor)));
        if depths.iter().all(|&depth| depth <= LONGEST) {
            let mut lengths = [0; SYMBOLS];
            rising.into_iter().zip(depths).for_each(|(symbol, depth)| lengths[symbol] = depth);
            return lengths;
        }
        // Rare symbols that count for more make a shallower tree.
        floor += floor / 2 + 1;
    }
}

/// The depths in Huffman's tree of leaves with rising weights, and then of its inner nodes, which arise rising too.
fn depths(leaves: &[u64]) -> Vec<u8> {
    let (mut weights, mut parents) = (leaves.to_vec(), vec![0; 2 * leaves.len() - 1]);
    let (mut leaf, mut inner) = (0, leaves.len());
    for node in leaves.len()..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves.len() && (inner == node || weights[leaf] <= weights[inner]);
            let lightest = if takes_leaf { &mut leaf } else { &mut inner };
            (weight, parents[*lightest]) = (weight + weights[*lightest], node);
            *lightest += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths
}
