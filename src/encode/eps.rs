//! Encapsulated PostScript, in 7-bit text. Compressed images need language level 3.

use std::io::{self, Write};

use super::operators::{Image, Insert, Operators, fill_upright};
use super::{Page, Pair, Short, comment};
use crate::raster::Depth;
use crate::scene::Scene;

/// A figure is stretched by at most this share to a whole number of points.
const MOST_STRETCH: f64 = 0.01;

/// The PDF operators that the content uses.
const PROLOG: &str = "\
/m /moveto load def /l /lineto load def /c /curveto load def /h /closepath load def
/f /fill load def /S /stroke load def /q /gsave load def /Q /grestore load def
/g /setgray load def /G /setgray load def /rg /setrgbcolor load def /RG /setrgbcolor load def
/w /setlinewidth load def /J /setlinecap load def /j /setlinejoin load def
/W /clip load def /n /newpath load def
/cm {6 array astore concat} bind def /Do {load exec} bind def";

/// On the way to PDF an image would be resampled and made a JPEG. The old settings come back after the figure.
const KEEP_IMAGES: &str = "\
/lossless << /AutoFilterColorImages false /ColorImageFilter /FlateEncode /DownsampleColorImages false
/AutoFilterGrayImages false /GrayImageFilter /FlateEncode /DownsampleGrayImages false >> def
/restore-images {} def
/setdistillerparams where {pop
/former << lossless {pop currentdistillerparams 1 index 2 copy known {get} {pop pop pop} ifelse} forall >> def
/restore-images {former setdistillerparams} def lossless setdistillerparams} if";

pub fn write(scene: &dyn Scene, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let operators = Operators::of(scene, in_whole_points(page, scene))?;
    let has_images = operators.inserts().any(|insert| matches!(insert, Insert::Image(_)));
    let [width, height] = [operators.size.x, operators.size.y].map(|side| Short((side - 1e-6).ceil()));
    writeln!(out, "%!PS-Adobe-3.0 EPSF-3.0")?;
    writeln!(out, "%%BoundingBox: 0 0 {width} {height}\n%%HiResBoundingBox: 0 0 {}", Pair(operators.size))?;
    writeln!(out, "{}%%LanguageLevel: {}", comment::of(page.record), if has_images { 3 } else { 2 })?;
    writeln!(out, "%%EndComments\n%%BeginProlog\n/seqgrid 64 dict def seqgrid begin\n{PROLOG}")?;
    for &symbol in &operators.symbols {
        writeln!(out, "/{} {{", symbol.name())?;
        fill_upright(symbol.outline(), out)?;
        writeln!(out, "}} bind def")?;
    }
    writeln!(out, "end\n%%EndProlog\nseqgrid begin")?;
    if has_images {
        writeln!(out, "{KEEP_IMAGES}")?;
    }
    writeln!(out, "q")?;
    operators.splice(out, |insert, out| match insert {
        Insert::Image(image) => write_image(image, out),
        Insert::Text(line, placement) => line.outlines(*placement).try_for_each(|glyph| fill_upright(&glyph, out)),
    })?;
    writeln!(out, "Q {}end\nshowpage\n%%EOF", if has_images { "restore-images " } else { "" })
}

/// LaTeX and most other programs place an EPS by its box in whole points, so the figure takes the nearest such width.
fn in_whole_points<'a>(page: Page<'a>, scene: &dyn Scene) -> Page<'a> {
    let stretched = |points: f64| {
        let width = points * scene.bounds().width() as f64;
        if (width.round() / width - 1.0).abs() <= MOST_STRETCH { points * width.round() / width } else { points }
    };
    Page { pixel_points: page.pixel_points.map(stretched), ..page }
}

fn write_image(image: &Image, out: &mut dyn Write) -> io::Result<()> {
    let (width, height, channels) = (image.bounds.width(), image.bounds.height(), image.depth.channels());
    let space = if image.depth == Depth::Rgb { "DeviceRGB" } else { "DeviceGray" };
    writeln!(out, "/{space} setcolorspace /data currentfile /ASCII85Decode filter def")?;
    writeln!(out, "{{<< /ImageType 1 /Width {width} /Height {height} /BitsPerComponent 8 /Interpolate false")?;
    writeln!(out, "/Decode [{}] /ImageMatrix [{width} 0 0 -{height} 0 {height}]", "0 1 ".repeat(channels))?;
    writeln!(out, "/DataSource data << /Predictor 15 /Colors {channels} /BitsPerComponent 8 /Columns {width} >>")?;
    // The image stops reading at its last row, and `flushfile` takes the rest.
    writeln!(out, "/FlateDecode filter >> image data flushfile}} exec")?;
    write_ascii85(&image.data, out)
}

fn write_ascii85(data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for groups in data.chunks(4 * 24) {
        // The space keeps a line that begins with % from looking like a comment.
        line.push(b' ');
        for group in groups.chunks(4) {
            let word = u32::from_be_bytes(std::array::from_fn(|at| group.get(at).copied().unwrap_or(0)));
            let digits = [4, 3, 2, 1, 0].map(|power| b'!' + (word / 85u32.pow(power) % 85) as u8);
            line.extend_from_slice(&digits[..=group.len()]);
        }
        line.push(b'\n');
        out.write_all(&line)?;
        line.clear();
    }
    writeln!(out, "~>")
}
