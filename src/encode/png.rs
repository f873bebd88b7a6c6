//! PNG without palette, alpha or colour space, which pdfTeX copies into a paper as it is.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit, chunk};

use super::{Page, deflate};
use crate::raster::{Depth, Pixels};

const INCHES_IN_A_METRE: f64 = 1000.0 / 25.4;

pub fn write(pixels: &dyn Pixels, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let (bounds, depth) = (pixels.bounds(), pixels.depth());
    let mut encoder = Encoder::new(out, bounds.width() as u32, bounds.height() as u32);
    encoder.set_color(if depth == Depth::Rgb { ColorType::Rgb } else { ColorType::Grayscale });
    encoder.set_depth(BitDepth::Eight);
    encoder.set_pixel_dims(page.dots_per_inch().map(|dpi| {
        let per_metre = (dpi * INCHES_IN_A_METRE).round().max(1.0) as u32;
        PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }
    }));
    if !page.record.is_empty() {
        encoder.add_text_chunk("Comment".to_owned(), page.record.to_owned()).map_err(cause)?;
    }
    let mut writer = encoder.write_header().map_err(cause)?;
    deflate::stream(pixels, page, |part| writer.write_chunk(chunk::IDAT, part).map_err(cause))?;
    writer.finish().map_err(cause)
}

/// The crate's own conversion loses the kind of error, and with it a closed pipe.
fn cause(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
