//! TIFF in strips that are compressed in parallel, and the directory that WebP takes as Exif.

use std::io::{self, Cursor, Seek, Write};

use tempfile::SpooledTempFile;
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKindStandard};
use tiff::tags::{CompressionMethod, ExtraSamples, PhotometricInterpretation, ResolutionUnit, Tag};
use tiff::{TiffError, TiffResult};

use super::{Page, deflate};
use crate::error::Error;
use crate::raster::{Depth, Pixels, stream_strips};
use crate::units::POINTS_IN_AN_INCH;

/// A longer file waits on disk.
const BYTES_IN_MEMORY: usize = 32 << 20;

type Directory<'a, W> = DirectoryEncoder<'a, W, TiffKindStandard>;

/// The head of the file points past the strips, and a pipe cannot seek back to it. So the file is spooled.
pub fn write(pixels: &dyn Pixels, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let mut spool = SpooledTempFile::new(BYTES_IN_MEMORY);
    encode(pixels, page, &mut spool).map_err(|error| {
        Error::io("cannot keep the tiff in a temporary file (set TMPDIR, or use png)", &cause(error))
    })?;
    spool.rewind()?;
    io::copy(&mut spool, out).map(drop)
}

fn encode(pixels: &dyn Pixels, page: Page, file: impl Write + Seek) -> TiffResult<()> {
    let (bounds, depth, coder) = (pixels.bounds(), pixels.depth(), deflate::Coder::new(pixels, page));
    let mut encoder = TiffEncoder::new(file)?;
    let mut directory = encoder.image_directory()?;
    let (mut offsets, mut lengths, mut rows_per_strip) = (Vec::new(), Vec::new(), 0);
    stream_strips(
        pixels,
        page.observer,
        0,
        |strip| (strip.height(), coder.alone(strip)),
        |(rows, compressed)| {
            let mut compressed = compressed?;
            rows_per_strip = rows_per_strip.max(rows);
            lengths.push(compressed.len() as u32);
            // All that follows must begin at an even offset.
            compressed.resize(compressed.len().next_multiple_of(2), 0);
            offsets.push(directory.write_data(&compressed[..]).map_err(cause)? as u32);
            Ok(())
        },
    )?;

    let colours =
        if depth == Depth::Gray8 { PhotometricInterpretation::BlackIsZero } else { PhotometricInterpretation::RGB };
    directory.write_tag(Tag::ImageWidth, bounds.width() as u32)?;
    directory.write_tag(Tag::ImageLength, bounds.height() as u32)?;
    directory.write_tag(Tag::BitsPerSample, &[u16::from(depth.bits()); 4][..depth.channels()])?;
    directory.write_tag(Tag::SamplesPerPixel, depth.channels() as u16)?;
    directory.write_tag(Tag::PhotometricInterpretation, colours.to_u16())?;
    if depth == Depth::Rgba {
        directory.write_tag(Tag::ExtraSamples, ExtraSamples::UnassociatedAlpha.to_u16())?;
    }
    directory.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
    directory.write_tag(Tag::RowsPerStrip, rows_per_strip as u32)?;
    directory.write_tag(Tag::StripOffsets, &offsets[..])?;
    directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
    finish(directory, POINTS_IN_AN_INCH / Page::points_per_pixel(page.pixel_points, bounds))
}

/// A directory with a resolution and no image.
pub fn exif(dots_per_inch: f64) -> io::Result<Vec<u8>> {
    let mut exif = Vec::new();
    let mut encoder = TiffEncoder::new(Cursor::new(&mut exif)).map_err(cause)?;
    encoder.image_directory().and_then(|directory| finish(directory, dots_per_inch)).map_err(cause)?;
    Ok(exif)
}

fn finish(mut directory: Directory<impl Write + Seek>, dots_per_inch: f64) -> TiffResult<()> {
    let denominator = (1e9 / dots_per_inch).clamp(1.0, 1e6).floor();
    for tag in [Tag::XResolution, Tag::YResolution] {
        directory
            .write_tag(tag, Rational { n: (dots_per_inch * denominator).round() as u32, d: denominator as u32 })?;
    }
    directory.write_tag(Tag::ResolutionUnit, ResolutionUnit::Inch.to_u16())?;
    directory.finish()
}

fn cause(error: TiffError) -> io::Error {
    match error {
        TiffError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
