//! The whole picture as a buffer of the `image` crate, and the formats that it encodes from there.

use std::io::{self, Cursor, Write};

use image::codecs::tiff::TiffEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageBuffer, ImageEncoder, ImageError};

use super::Page;
use super::rasterize::Rasterized;
use crate::grid::Window;
use crate::observer::{Observer, Stage};
use crate::raster::{Depth, Pixels, stream_strips};
use crate::scene::Scene;

/// Tags, types and a unit of TIFF 6.0, which Exif shares.
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const RESOLUTION_UNIT: u16 = 296;
const PREDICTOR: u16 = 317;
const SHORT: u16 = 3;
const RATIONAL: u16 = 5;
const INCH: u16 = 2;
const ENTRY_BYTES: usize = 12;

pub fn to_image(scene: &dyn Scene, area: Window, observer: &dyn Observer) -> io::Result<DynamicImage> {
    collect(&Cropped(scene.as_pixels().unwrap_or(&Rasterized(scene)), area), observer)
}

struct Cropped<'a>(&'a dyn Pixels, Window);

impl Pixels for Cropped<'_> {
    fn bounds(&self) -> Window {
        Window::sized(self.1.width(), self.1.height())
    }

    fn depth(&self) -> Depth {
        self.0.depth()
    }

    fn tile(&self, area: Window) -> crate::error::Result<Vec<u8>> {
        self.0.tile(area.shifted(self.1.corner()))
    }

    fn shrinkage(&self) -> usize {
        self.0.shrinkage()
    }
}

fn collect(pixels: &dyn Pixels, observer: &dyn Observer) -> io::Result<DynamicImage> {
    let (bounds, depth) = (pixels.bounds(), pixels.depth());
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(bounds.area() * depth.channels())?;
    stream_strips(pixels, observer, std::convert::identity, |strip| {
        strip.rows().for_each(|row| bytes.extend_from_slice(row));
        Ok(())
    })?;
    let (width, height) = (bounds.width() as u32, bounds.height() as u32);
    let image = match depth {
        Depth::Rgb => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgb8),
        _ => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageLuma8),
    };
    Ok(image.expect("the strips hold every pixel"))
}

fn encode(image: &DynamicImage, encoder: impl ImageEncoder, page: Page) -> io::Result<()> {
    Stage::new(page.observer, "encoding", 0);
    encoder.write_image(image.as_bytes(), image.width(), image.height(), image.color().into()).map_err(cause)
}

fn cause(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

pub fn write_tiff(pixels: &dyn Pixels, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let image = collect(pixels, page.observer)?;
    // The encoder seeks, which a pipe cannot.
    let mut file = Vec::new();
    file.try_reserve_exact(image.as_bytes().len() + (1 << 16))?;
    encode(&image, TiffEncoder::new(Cursor::new(&mut file)), page)?;
    amend_tags(&mut file, page.dots_per_inch()).ok_or_else(|| io::Error::other("the TIFF encoder left out a tag"))?;
    out.write_all(&file)
}

pub fn write_webp(pixels: &dyn Pixels, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = WebPEncoder::new_lossless(out);
    if let Some(dpi) = page.dots_per_inch() {
        encoder.set_exif_metadata(exif(dpi)).map_err(io::Error::other)?;
    }
    let image = collect(pixels, page.observer)?;
    // The encoder would abort where its own buffers do not fit: a copy in RGBA, and the file.
    Vec::<[u8; 8]>::new().try_reserve_exact(pixels.bounds().area())?;
    encode(&image, encoder, page)
}

fn rational(dpi: f64) -> [u32; 2] {
    let denominator = (1e9 / dpi).clamp(1.0, 1e6).floor();
    [(dpi * denominator).round() as u32, denominator as u32]
}

/// `image` writes the tags in this machine's byte order. It cannot set the resolution, and it adds a predictor that
/// libtiff warns of in an uncompressed file.
fn amend_tags(file: &mut [u8], dpi: Option<f64>) -> Option<()> {
    let short = |file: &[u8], at: usize| Some(u16::from_ne_bytes(*file.get(at..)?.first_chunk()?));
    let offset = |file: &[u8], at: usize| Some(u32::from_ne_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let directory = offset(file, 4)?;
    let count = short(file, directory)?;
    let entries = directory + 2..directory + 2 + usize::from(count) * ENTRY_BYTES;
    let entry = |file: &[u8], tag: u16| entries.clone().step_by(ENTRY_BYTES).find(|&at| short(file, at) == Some(tag));
    if let Some(dpi) = dpi {
        for tag in [X_RESOLUTION, Y_RESOLUTION] {
            let at = offset(file, entry(file, tag)? + 8)?;
            file.get_mut(at..at + 8)?.copy_from_slice(rational(dpi).map(u32::to_ne_bytes).as_flattened());
        }
        let at = entry(file, RESOLUTION_UNIT)? + 8;
        file.get_mut(at..at + 2)?.copy_from_slice(&INCH.to_ne_bytes());
    }
    if let Some(at) = entry(file, PREDICTOR) {
        // The four bytes after the entries point to the next directory, and move with them.
        file.get_mut(at..entries.end + 4)?.rotate_left(ENTRY_BYTES);
        file[directory..][..2].copy_from_slice(&(count - 1).to_ne_bytes());
    }
    Some(())
}

/// WebP has no resolution of its own, and keeps it in Exif: a TIFF directory without an image.
fn exif(dpi: f64) -> Vec<u8> {
    const AFTER_DIRECTORY: u32 = 8 + 2 + 3 * ENTRY_BYTES as u32 + 4;
    let mut exif = b"II*\0\x08\0\0\0\x03\0".to_vec();
    for (tag, kind, value) in [
        (X_RESOLUTION, RATIONAL, AFTER_DIRECTORY),
        (Y_RESOLUTION, RATIONAL, AFTER_DIRECTORY + 8),
        (RESOLUTION_UNIT, SHORT, INCH.into()),
    ] {
        exif.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
        exif.extend([1, value].map(u32::to_le_bytes).as_flattened());
    }
    exif.extend([0; 4]);
    exif.extend(rational(dpi).map(u32::to_le_bytes).as_flattened().repeat(2));
    exif
}
