//! A smaller picture, each pixel the mean of a block of another.

use std::ops::Range;

use super::{Depth, Pixels, Rgba, Texture};
use crate::error::Result;
use crate::grid::{Window, cell};
use crate::simd::vectorised;

/// Rows whose bytes add up within 16 bits.
const ROWS_AT_ONCE: usize = 256;

pub struct Shrunk<P> {
    pub source: P,
    pub factor: usize,
}

impl<P: Pixels> Pixels for Shrunk<P> {
    fn bounds(&self) -> Window {
        let source = self.source.bounds();
        Window::sized(source.width().div_ceil(self.factor), source.height().div_ceil(self.factor))
    }

    fn depth(&self) -> Depth {
        self.source.depth()
    }

    fn texture(&self) -> Texture {
        Texture::Fine
    }

    fn shrinkage(&self) -> usize {
        self.factor
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        let (factor, channels, bounds) = (self.factor, self.depth().channels(), self.source.bounds());
        let blocks = Window::new(area.corner() * factor as i64, area.width() * factor, area.height() * factor);
        let mut sums = vec![0u64; area.area() * channels];
        let mut columns = Vec::new();
        for tile in blocks.intersection(bounds).tiles() {
            let mut pixels = self.source.tile(tile)?;
            if channels == 4 {
                pixels.as_chunks_mut().0.iter_mut().for_each(weigh_by_alpha);
            }
            let row_len = tile.width() * channels;
            let mut y = tile.top;
            while y < tile.bottom {
                let block_row = y / factor as i64;
                let end = ((block_row + 1) * factor as i64).min(tile.bottom).min(y + ROWS_AT_ONCE as i64);
                let rows = &pixels[(y - tile.top) as usize * row_len..(end - tile.top) as usize * row_len];
                vectorised!(_ => add_rows(rows, row_len, &mut columns));
                let sums = &mut sums[area.slot(cell(tile.left / factor as i64, block_row)) * channels..];
                let first_block = factor - tile.left as usize % factor;
                match channels {
                    1 => add_blocks::<1>(&columns, first_block, factor, sums),
                    3 => add_blocks::<3>(&columns, first_block, factor, sums),
                    _ => add_blocks::<4>(&columns, first_block, factor, sums),
                }
                y = end;
            }
        }
        let sides =
            |pixels: Range<i64>, end: i64| pixels.map(move |at| (end - at * factor as i64).min(factor as i64) as u64);
        let mut means = Vec::with_capacity(sums.len());
        for (height, row) in sides(area.rows(), bounds.bottom).zip(sums.chunks_exact(area.width() * channels)) {
            for (width, sums) in sides(area.columns(), bounds.right).zip(row.chunks_exact(channels)) {
                let mean =
                    |sum: u64, count: u64| (sum + count / 2).checked_div(count).map_or(u8::MAX, |mean| mean as u8);
                match *sums {
                    [red, green, blue, alpha] => {
                        means.extend([red, green, blue].map(|sum| mean(255 * sum, alpha)));
                        means.push(mean(alpha, width * height));
                    }
                    _ => means.extend(sums.iter().map(|&sum| mean(sum, width * height))),
                }
            }
        }
        Ok(means)
    }
}

/// A clear pixel adds nothing to the colour of its block.
fn weigh_by_alpha([channels @ .., alpha]: &mut Rgba) {
    *channels = channels.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
}

#[inline(always)]
fn add_rows(rows: &[u8], row_len: usize, columns: &mut Vec<u16>) {
    columns.clear();
    columns.resize(row_len, 0);
    for row in rows.chunks_exact(row_len) {
        columns.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u16::from(byte));
    }
}

fn add_blocks<const CHANNELS: usize>(columns: &[u16], first_block: usize, factor: usize, sums: &mut [u64]) {
    let columns = columns.as_chunks::<CHANNELS>().0;
    let (first, rest) = columns.split_at(first_block.min(columns.len()));
    for (block, sums) in std::iter::once(first).chain(rest.chunks(factor)).zip(sums.as_chunks_mut::<CHANNELS>().0) {
        for (channel, sum) in sums.iter_mut().enumerate() {
            *sum += block.iter().map(|column| u64::from(column[channel])).sum::<u64>();
        }
    }
}
