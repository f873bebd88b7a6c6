//! A picture of a size that a notebook can show.

use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder};

use crate::encode::{self, Format};
use crate::error::{Error, Result};
use crate::figure::Plot;
use crate::grid::Window;
use crate::observer::Observer;
use crate::scene::Scene;

/// A longer side is shrunk by a whole factor.
const MOST_PIXELS_A_SIDE: usize = 1500;

/// The parts in which a huge picture is drawn.
const PART_WIDTH: usize = 1 << 14;
const PART_PIXELS: usize = 1 << 24;

/// Passes on no warnings, as those about a huge picture's file do not apply.
struct Silent<'a>(&'a dyn Observer);

impl Observer for Silent<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// The figure's own PNG, or a smaller one.
pub fn png(plot: &Plot, observer: &dyn Observer) -> Result<Vec<u8>> {
    let (silent, mut file) = (Silent(observer), Vec::new());
    let scene = plot.scene(&silent)?;
    let bounds = scene.bounds();
    let factor = bounds.width().max(bounds.height()).div_ceil(MOST_PIXELS_A_SIDE);
    if factor == 1 {
        return plot.write(Format::Png, &mut file, observer).map(|()| file);
    }
    let small = Window::sized(bounds.width().div_ceil(factor), bounds.height().div_ceil(factor));
    let (pixels, colour) = shrunk(&*scene, factor, small, &silent)?;
    let encoded =
        PngEncoder::new(&mut file).write_image(&pixels, small.width() as u32, small.height() as u32, colour.into());
    encoded.map_err(|cause| Error::writing("the preview", &std::io::Error::other(cause))).map(|()| file)
}

/// The mean of each square of `factor` pixels a side.
fn shrunk(scene: &dyn Scene, factor: usize, small: Window, observer: &dyn Observer) -> Result<(Vec<u8>, ColorType)> {
    let (bounds, mut sums, mut colour) = (scene.bounds(), Vec::new(), ColorType::L8);
    let width = bounds.width().min(PART_WIDTH);
    for part in bounds.split(width, PART_PIXELS / width) {
        let image = encode::to_image(scene, part, observer).map_err(|cause| Error::io("cannot draw", &cause))?;
        colour = image.color();
        let channels = usize::from(colour.channel_count());
        sums.resize(small.area() * channels, 0u64);

        // Rows are added up first, which is the bulk of the work and runs in vectors.
        let mut columns = vec![0u32; part.width() * channels];
        for (row, y) in image.as_bytes().chunks(columns.len()).zip(part.top as usize..) {
            columns.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u32::from(byte));
            if (y + 1) % factor == 0 || y + 1 == part.bottom as usize {
                for (column, x) in columns.chunks(channels).zip(part.left as usize..) {
                    let pixel = &mut sums[(y / factor * small.width() + x / factor) * channels..];
                    pixel.iter_mut().zip(column).for_each(|(sum, &more)| *sum += u64::from(more));
                }
                columns.fill(0);
            }
        }
    }
    let side = |at: i64, whole: usize| factor.min(whole - at as usize * factor) as u64;
    let areas = small.cells().map(|at| side(at.x, bounds.width()) * side(at.y, bounds.height()));
    let pixels = sums.chunks(colour.channel_count().into()).zip(areas);
    Ok((pixels.flat_map(|(sums, area)| sums.iter().map(move |sum| ((sum + area / 2) / area) as u8)).collect(), colour))
}
