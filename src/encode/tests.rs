//! The hand-written coders against a stock decoder.

mod vectors;

use super::*;

/// Bytes in which each value is rarer than the one before by a factor.
fn skewed(random: &mut fastrand::Rng, len: usize, odds: f64) -> Vec<u8> {
    (0..len).map(|_| (random.f64().ln() / odds.ln()) as u8).collect()
}

fn inflated(mut blocks: Vec<u8>, len: usize) -> Vec<u8> {
    blocks.extend([0x03, 0x00]);
    let (mut inflate, mut data) = (zlib_rs::Inflate::new(false, 15), vec![0; len + 1]);
    assert_eq!(inflate.decompress(&blocks, &mut data, zlib_rs::InflateFlush::Finish), Ok(zlib_rs::Status::StreamEnd));
    data.truncate(inflate.total_out() as usize);
    data
}

#[test]
fn literal_blocks_inflate_to_their_data() {
    let mut random = fastrand::Rng::with_seed(7);
    for (len, odds) in [0, 1, 7, 8, 9, 2049, 100_003, 300_001]
        .into_iter()
        .flat_map(|len| [1e-9, 0.5, 0.62, 0.99].map(|odds| (len, odds)))
    {
        let mut data = skewed(&mut random, len, odds);
        // A run of bytes that the sample may miss, and that take the longest codes.
        data.iter_mut().skip(len / 2).take(300).for_each(|byte| *byte = random.u8(..));
        let mut blocks = Vec::new();
        huffman::compress(&data, &mut blocks);
        huffman::compress(&data, &mut blocks);
        assert!(inflated(blocks, 2 * len) == data.repeat(2), "{len} bytes at {odds}");
    }
}

#[test]
fn short_numbers_have_no_exponent_or_negative_zero() {
    assert_eq!([1e-7, -1e-7, 0.5, 2.0 / 3.0].map(|number| Short(number).to_string()), ["0", "0", "0.5", "0.6667"]);
}
