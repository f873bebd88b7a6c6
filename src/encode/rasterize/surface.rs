//! The pixels of a tile while it is drawn. They have the file's own depth, so a plot passes through untouched.

use crate::grid::{Cell, Window, cell};
use crate::palette::{Rgb, WHITE};
use crate::raster::{Depth, Rgba, opaque};

pub struct Surface {
    area: Window,
    depth: Depth,
    /// Empty while every pixel is `ground`.
    bytes: Vec<u8>,
    ground: Rgba,
}

impl Surface {
    pub fn new(area: Window, depth: Depth) -> Self {
        let [red, green, blue] = WHITE;
        Self { area, depth, bytes: Vec::new(), ground: [red, green, blue, 0] }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes();
        self.bytes
    }

    pub fn move_origin(&mut self, offset: Cell) {
        self.area = self.area.shifted(offset * -1);
    }

    #[inline]
    fn bytes(&mut self) -> &mut [u8] {
        if self.bytes.is_empty() {
            self.bytes = self.ground[..self.depth.channels()].repeat(self.area.area());
        }
        &mut self.bytes
    }

    /// The rows of a part that is not empty.
    fn rows(&mut self, part: Window) -> impl Iterator<Item = &mut [u8]> {
        let [start, stride, len] =
            [self.area.slot(part.corner()), self.area.width(), part.width()].map(|pixels| self.depth.row_bytes(pixels));
        self.bytes()[start..].chunks_mut(stride).take(part.height()).map(move |row| &mut row[..len])
    }

    pub fn fill(&mut self, part: Window, colour: Rgb) {
        if part == self.area {
            (self.bytes, self.ground) = (Vec::new(), opaque(colour));
        } else if !part.is_empty() {
            let filled = opaque(colour)[..self.depth.channels()].repeat(part.width());
            self.rows(part).for_each(|row| row.copy_from_slice(&filled));
        }
    }

    /// Lays an image over a part.
    pub fn paste(&mut self, part: Window, image: Vec<u8>, depth: Depth) {
        let is_clear = self.bytes.is_empty() && self.ground[3] == 0;
        if depth != self.depth || depth == Depth::Rgba && !is_clear {
            for (at, pixel) in part.cells().zip(image.chunks_exact(depth.channels())) {
                let [red, green, blue, alpha] = Depth::rgba(pixel);
                self.blend(at, [red, green, blue], alpha);
            }
        } else if part == self.area {
            self.bytes = image;
        } else {
            let rows = image.chunks_exact(depth.row_bytes(part.width()));
            self.rows(part).zip(rows).for_each(|(row, from)| row.copy_from_slice(from));
        }
    }

    /// Paints a part through a mask, which has a byte for each of its pixels.
    pub fn cover(&mut self, part: Window, mask: &[u8], colour: Rgb) {
        const GROUP: usize = 16;
        for (y, row) in part.rows().zip(mask.chunks_exact(part.width())) {
            // Most of the mask of a line is blank.
            let groups = part.columns().step_by(GROUP).zip(row.chunks(GROUP));
            for (left, group) in groups.filter(|(_, group)| group.first_chunk() != Some(&[0; GROUP])) {
                group.iter().zip(left..).for_each(|(&alpha, x)| self.blend(cell(x, y), colour, alpha));
            }
        }
    }

    #[inline(always)]
    pub fn blend(&mut self, at: Cell, colour: Rgb, alpha: u8) {
        if alpha == 0 {
            return;
        }
        let (depth, slot, alpha) = (self.depth, self.area.slot(at), u32::from(alpha));
        let mix = |old: &mut u8, new: u8, share: u32, whole: u32| {
            *old = ((u32::from(new) * share + u32::from(*old) * (whole - share) + whole / 2) / whole) as u8;
        };
        match depth {
            Depth::Gray8 => mix(&mut self.bytes()[slot], colour[0], alpha, 255),
            Depth::Rgb => {
                let pixel = &mut self.bytes().as_chunks_mut::<3>().0[slot];
                pixel.iter_mut().zip(colour).for_each(|(old, new)| mix(old, new, alpha, 255));
            }
            Depth::Rgba => {
                let [channels @ .., below] = &mut self.bytes().as_chunks_mut::<4>().0[slot];
                let together = 255 * alpha + u32::from(*below) * (255 - alpha);
                channels.iter_mut().zip(colour).for_each(|(old, new)| mix(old, new, 255 * alpha, together));
                mix(below, u8::MAX, alpha, 255);
            }
        }
    }
}
