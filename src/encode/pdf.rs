//! PDF: one page that is exactly the figure, without any font.

use std::io::{self, Write};

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::operators::{Image, Operators};
use super::{Page, deflate};
use crate::raster::Depth;
use crate::scene::Scene;

/// Each row says which PNG filter it uses.
const PNG_PREDICTOR: i32 = 15;

pub fn write(scene: &dyn Scene, page: Page, out: &mut dyn Write) -> io::Result<()> {
    let operators = Operators::of(scene, page)?;
    let mut next = Ref::new(1);
    let [catalogue, pages, sheet, content, info] = std::array::from_fn(|_| next.bump());
    let mut pdf = Pdf::new();
    // Older pdfTeX warns of anything later.
    pdf.set_version(1, 4);
    pdf.catalog(catalogue).pages(pages);
    pdf.pages(pages).kids([sheet]).count(1);
    pdf.document_info(info).subject(TextStr(page.record));

    let (mut objects, mut text) = (Vec::new(), Vec::new());
    operators.splice(&mut text, |number, image, text| {
        let id = next.bump();
        add_image(&mut pdf, id, image);
        objects.push((format!("image{number}"), id));
        writeln!(text, "/image{number} Do")
    })?;
    pdf.stream(content, &deflate::bytes(&text)?).filter(Filter::FlateDecode);
    for &symbol in &operators.symbols {
        let id = next.bump();
        pdf.form_xobject(id, &Operators::of_symbol(symbol)?).bbox(Rect::new(-1.0, -1.0, 1.0, 1.0)).resources();
        objects.push((symbol.name(), id));
    }

    let mut sheet = pdf.page(sheet);
    sheet
        .parent(pages)
        .media_box(Rect::new(0.0, 0.0, operators.size.x as f32, operators.size.y as f32))
        .contents(content);
    sheet.resources().x_objects().pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    sheet.finish();
    out.write_all(&pdf.finish())
}

fn add_image(pdf: &mut Pdf, id: Ref, image: &Image) {
    let (width, bits) = (image.bounds.width() as i32, i32::from(image.depth.bits()));
    let mut object = pdf.image_xobject(id, &image.data);
    object.width(width).height(image.bounds.height() as i32).bits_per_component(bits).interpolate(false);
    object.color_space_name(Name(if image.depth == Depth::Rgb { b"DeviceRGB" } else { b"DeviceGray" }));
    object.filter(Filter::FlateDecode);
    object.insert(Name(b"DecodeParms")).dict().pairs([
        (Name(b"Predictor"), PNG_PREDICTOR),
        (Name(b"Colors"), image.depth.channels() as i32),
        (Name(b"BitsPerComponent"), bits),
        (Name(b"Columns"), width),
    ]);
}
