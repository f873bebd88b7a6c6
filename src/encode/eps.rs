//! Encapsulated PostScript, in 7-bit text. Compressed images need language level 3.

use std::io::{self, Write};

use super::operators::{Image, Operators};
use super::{Page, Pair, Short};
use crate::raster::Depth;
use crate::scene::Scene;

/// The conventions allow 255 characters a line.
const COMMENT_WIDTH: usize = 240;

/// The PDF operators that the content uses.
const PROLOG: &str = "\
/m /moveto load def /l /lineto load def /c /curveto load def /h /closepath load def
/f /fill load def /S /stroke load def /q /gsave load def /Q /grestore load def
/g /setgray load def /G /setgray load def /rg /setrgbcolor load def /RG /setrgbcolor load def
/w /setlinewidth load def /J /setlinecap load def /j /setlinejoin load def
/W /clip load def /n /newpath load def
/cm {6 array astore concat} bind def /Do {load exec} bind def";

pub fn write(scene: &dyn Scene, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let operators = Operators::of(scene, page)?;
    let [width, height] = [operators.size.x, operators.size.y].map(|side| Short((side - 1e-6).ceil()));
    writeln!(out, "%!PS-Adobe-3.0 EPSF-3.0")?;
    writeln!(out, "%%BoundingBox: 0 0 {width} {height}\n%%HiResBoundingBox: 0 0 {}", Pair(operators.size))?;
    write_record(page.record, out)?;
    writeln!(out, "%%LanguageLevel: {}", if operators.images.is_empty() { 2 } else { 3 })?;
    writeln!(out, "%%EndComments\n%%BeginProlog\n/seqgrid 64 dict def seqgrid begin\n{PROLOG}")?;
    for &symbol in &operators.symbols {
        writeln!(out, "/{} {{", symbol.name())?;
        out.write_all(&Operators::of_symbol(symbol)?)?;
        writeln!(out, "}} bind def")?;
    }
    writeln!(out, "end\n%%EndProlog\nseqgrid begin q")?;
    operators.splice(out, |_, image, out| write_image(image, out))?;
    writeln!(out, "Q end\nshowpage\n%%EOF")
}

/// Breaks lines at spaces. A list too long for one line is broken after a comma, and goes on without a space.
fn write_record(record: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut line = "%%Creator: ".to_owned();
    for part in record.split_inclusive([' ', ',']).flat_map(|part| part.as_bytes().chunks(COMMENT_WIDTH - 4)) {
        if line.len() + part.len() > COMMENT_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, "%%+ ".to_owned()))?;
        }
        line.push_str(&String::from_utf8_lossy(part));
    }
    writeln!(out, "{line}")
}

fn write_image(image: &Image, out: &mut dyn Write) -> io::Result<()> {
    let (width, height, bits, channels) =
        (image.bounds.width(), image.bounds.height(), image.depth.bits(), image.depth.channels());
    let space = if image.depth == Depth::Rgb { "DeviceRGB" } else { "DeviceGray" };
    writeln!(out, "/{space} setcolorspace /data currentfile /ASCII85Decode filter def")?;
    writeln!(out, "{{<< /ImageType 1 /Width {width} /Height {height} /BitsPerComponent {bits} /Interpolate false")?;
    writeln!(out, "/Decode [{}] /ImageMatrix [{width} 0 0 -{height} 0 {height}]", "0 1 ".repeat(channels))?;
    writeln!(out, "/DataSource data << /Predictor 15 /Colors {channels} /BitsPerComponent {bits} /Columns {width} >>")?;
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
