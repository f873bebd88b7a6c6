//! The hand-written coder against a stock decoder.

use fastrand::Rng;

use super::block::{self, FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH, Step};
use super::*;

/// A byte of which each value is rarer than the one before by a factor.
fn skewed(random: &mut Rng, odds: f64) -> u8 {
    (random.f64().ln() / odds.ln()) as u8
}

fn inflated(mut blocks: Vec<u8>, len: usize) -> Vec<u8> {
    blocks.extend(EMPTY_LAST_BLOCK);
    let (mut inflate, mut data) = (zlib_rs::Inflate::new(false, 15), vec![0; len + 1]);
    assert_eq!(inflate.decompress(&blocks, &mut data, zlib_rs::InflateFlush::Finish), Ok(zlib_rs::Status::StreamEnd));
    data.truncate(inflate.total_out() as usize);
    data
}

#[test]
fn literal_blocks_inflate_to_their_data() {
    let mut random = Rng::with_seed(7);
    for len in [0, 1, 7, 31, 32, 33, 2049, 100_003] {
        for (odds, spacing) in [(1e-9, 1), (0.3, 34), (0.5, 1), (0.5, 16), (0.5, 4), (0.62, 24), (0.99, 1)] {
            let mut data: Vec<_> = (0..len).map(|_| !skewed(&mut random, odds).wrapping_mul(spacing)).collect();
            // A run of bytes that the sample may miss, and that take the longest codes.
            data.iter_mut().skip(len / 2).take(300).for_each(|byte| *byte = random.u8(..));
            let mut blocks = Vec::new();
            block::write(&data, &[], &mut blocks);
            block::write(&data, &[], &mut blocks);
            assert!(inflated(blocks, 2 * len) == data.repeat(2), "{len} bytes at {odds}");
        }
    }
}

#[test]
fn every_length_and_distance_is_spelled_right() {
    let mut random = Rng::with_seed(3);
    let (mut data, mut steps) = (Vec::new(), Vec::new());
    for (distance, length) in (1..=FARTHEST_MATCH).zip((SHORTEST_MATCH..=LONGEST_MATCH).cycle()) {
        let literals = random.u32(1..4);
        data.extend((0..literals).map(|_| random.u8(..)));
        (0..length).for_each(|_| data.push(data[data.len() - distance]));
        steps.push(Step { literals, length: length as u16, distance: distance as u16 });
    }
    let mut blocks = Vec::new();
    block::write(&data, &steps, &mut blocks);
    assert!(inflated(blocks, data.len()) == data);
}

/// Noise, runs of one colour and copies of earlier stretches, of all lengths.
fn patchwork(random: &mut Rng, len: usize, odds: f64) -> Vec<u8> {
    let mut colours = vec![0];
    while colours.len() < len {
        let (stretch, back) = (1 << random.u32(..10), random.usize(1..=colours.len().min(40_000)));
        let stretch = random.usize(1..=stretch);
        match random.u8(..4) {
            0 => colours.resize(colours.len() + stretch, skewed(random, odds)),
            1 => (0..stretch).for_each(|_| colours.push(colours[colours.len() - back])),
            _ => colours.extend((0..stretch).map(|_| skewed(random, odds))),
        }
    }
    colours.truncate(len);
    colours
}

#[test]
fn words_inflate_to_their_strip_and_rival_zlib() {
    let mut random = Rng::with_seed(5);
    for (width, height) in [(1, 1), (1, 500), (15, 9), (16, 9), (67, 300), (1000, 150), (70_001, 2)] {
        for depth in [Depth::Gray8, Depth::Rgb, Depth::Rgba] {
            for (odds, texture) in
                [(0.4, Texture::Noise), (0.4, Texture::Fine), (0.8, Texture::Fine), (0.98, Texture::Fine)]
            {
                let (lead, palette) = (random.usize(..2), [(); 256].map(|()| random.u32(..).to_le_bytes()));
                let mut bytes = Vec::new();
                for row in patchwork(&mut random, width * height, odds).chunks(width) {
                    bytes.extend(&[0][..lead]);
                    row.iter().for_each(|&colour| bytes.extend(&palette[usize::from(colour)][..depth.channels()]));
                }
                let strip = Strip { bytes, stride: lead + depth.row_bytes(width), lead };
                let (mut blocks, mut rival) = (Vec::new(), Vec::new());
                words::compress(&strip, depth, texture, &mut blocks);
                with_matches(&strip.bytes, FAST_LEVEL, &mut rival).unwrap();
                let case = format!("{width} x {height}, {depth:?}, {texture:?}, {odds}");
                assert!(blocks.len() < rival.len() * 8 / 5 + 400, "{case}: {} for {}", blocks.len(), rival.len());
                assert!(inflated(blocks, strip.bytes.len()) == strip.bytes, "{case}");
            }
        }
    }
}

#[test]
fn few_colours_inflate_to_the_filtered_rows() {
    let mut random = Rng::with_seed(9);
    for (width, height) in [(1, 1), (1, 500), (3, 40), (15, 9), (16, 9), (87, 300), (1000, 150), (70_001, 4)] {
        for odds in [1e-9, 0.4, 0.9] {
            let colours = [(); few::MOST_COLOURS].map(|()| random.u32(..).to_le_bytes());
            let (mut places, mut bytes) = (Vec::new(), Vec::new());
            for row in patchwork(&mut random, width * height, odds).chunks(width) {
                for _ in 0..random.usize(1..3) {
                    places.push(0);
                    places.extend(row.iter().map(|place| place % 16));
                    bytes.push(0);
                    row.iter().for_each(|&place| bytes.extend(&colours[usize::from(place % 16)][..3]));
                }
            }
            let mut rows = Strip { bytes, stride: 1 + 3 * width, lead: 1 };
            filter_repeated_rows(&mut rows);
            let places = Strip { bytes: places, stride: 1 + width, lead: 1 };
            let (blocks, checksum, len) = few::Palette::new(&colours).compress(&places);
            assert_eq!((checksum, len), (adler32(1, &rows.bytes), rows.bytes.len()), "{width} x {height}, {odds}");
            assert!(inflated(blocks, len) == rows.bytes, "{width} x {height}, {odds}");
        }
    }
}
