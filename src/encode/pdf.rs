//! PDF: one page that is exactly the figure.

use std::io::{self, Write};

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::fonts::Fonts;
use super::operators::{Image, Insert, Operators, fill_upright};
use super::{Page, deflate};
use crate::raster::Depth;
use crate::scene::Scene;

/// Each row says which PNG filter it uses.
const PNG_PREDICTOR: i32 = 15;

pub fn write(scene: &dyn Scene, page: Page, out: &mut dyn Write) -> io::Result<()> {
    write_operators(&Operators::of(scene, page)?, page.record, out)
}

pub fn write_operators(operators: &Operators, record: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut next = Ref::new(1);
    let [catalogue, pages, sheet, content, info] = std::array::from_fn(|_| next.bump());
    let mut pdf = Pdf::new();
    // Older pdfTeX warns of anything later.
    pdf.set_version(1, 4);
    pdf.catalog(catalogue).pages(pages);
    pdf.pages(pages).kids([sheet]).count(1);
    // `recall` looks for it before any stream.
    pdf.document_info(info).subject(TextStr(record));

    let (mut objects, mut fonts, mut text) = (Vec::new(), Fonts::default(), Vec::new());
    operators.splice(&mut text, |insert, text| match insert {
        Insert::Image(image) => {
            let name = format!("image{}", objects.len());
            writeln!(text, "/{name} Do")?;
            objects.push((name, add_image(&mut pdf, &mut next, image)));
            Ok(())
        }
        Insert::Text(line, placement) => line.runs(*placement).try_for_each(|(run, at)| fonts.show(run, at, text)),
    })?;
    pdf.stream(content, &deflate::bytes(&text)?).filter(Filter::FlateDecode);
    for &symbol in &operators.symbols {
        let (id, mut shape) = (next.bump(), Vec::new());
        fill_upright(symbol.outline(), &mut shape)?;
        pdf.form_xobject(id, &shape).bbox(Rect::new(-1.0, -1.0, 1.0, 1.0)).resources();
        objects.push((symbol.name(), id));
    }
    let fonts = fonts.embed(&mut pdf, &mut next)?;

    let mut sheet = pdf.page(sheet);
    sheet
        .parent(pages)
        .media_box(Rect::new(0.0, 0.0, operators.size.x as f32, operators.size.y as f32))
        .contents(content);
    let mut resources = sheet.resources();
    resources.x_objects().pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    if !fonts.is_empty() {
        resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    }
    resources.finish();
    sheet.finish();
    out.write_all(&pdf.finish())
}

fn add_image(pdf: &mut Pdf, next: &mut Ref, image: &Image) -> Ref {
    let alpha = image.alpha.as_ref().map(|alpha| add_image(pdf, next, alpha));
    let (id, width) = (next.bump(), image.bounds.width() as i32);
    let mut object = pdf.image_xobject(id, &image.data);
    object.width(width).height(image.bounds.height() as i32).bits_per_component(8).interpolate(false);
    object.color_space_name(Name(if image.depth == Depth::Rgb { b"DeviceRGB" } else { b"DeviceGray" }));
    object.filter(Filter::FlateDecode);
    if let Some(alpha) = alpha {
        object.s_mask(alpha);
    }
    object.insert(Name(b"DecodeParms")).dict().pairs([
        (Name(b"Predictor"), PNG_PREDICTOR),
        (Name(b"Colors"), image.depth.channels() as i32),
        (Name(b"BitsPerComponent"), 8),
        (Name(b"Columns"), width),
    ]);
    id
}
