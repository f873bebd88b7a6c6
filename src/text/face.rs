//! One font file: its glyphs for a string, and their outlines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ttf_parser::GlyphId;

use crate::scene::{Outline, Point, Segment, point};

pub struct Face {
    data: Cow<'static, [u8]>,
}

#[derive(Clone)]
pub struct Glyph {
    pub face: Arc<Face>,
    pub id: u16,
    /// From the start of its run, with y downwards.
    pub at: Point,
    /// The bytes of the run's string that it stands for. Of several glyphs for one character, the first has them all.
    pub source: Range<usize>,
}

impl Face {
    pub fn parse(data: impl Into<Cow<'static, [u8]>>) -> Result<Self, ttf_parser::FaceParsingError> {
        let data = data.into();
        ttf_parser::Face::parse(&data, 0)?;
        Ok(Self { data })
    }

    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// Finding the tables again takes microseconds, and spares the face a lifetime.
    pub fn tables(&self) -> ttf_parser::Face<'_> {
        ttf_parser::Face::parse(&self.data, 0).expect("it was parsed before")
    }
}

impl Glyph {
    /// One em high, with its origin on the baseline.
    pub fn outline(&self) -> Outline {
        trace(&self.face.tables(), GlyphId(self.id))
    }
}

pub fn trace(tables: &ttf_parser::Face, glyph: GlyphId) -> Outline {
    let mut tracer = Tracer { outline: Outline::default(), at: Point::default(), em: tables.units_per_em().into() };
    tables.outline_glyph(glyph, &mut tracer);
    tracer.outline
}

struct Tracer {
    outline: Outline,
    at: Point,
    em: f64,
}

impl Tracer {
    fn point(&self, x: f32, y: f32) -> Point {
        point(x.into(), (-y).into()) * (1.0 / self.em)
    }

    fn add(&mut self, x: f32, y: f32, segment: impl FnOnce(Point) -> Segment) {
        self.at = self.point(x, y);
        self.outline.0.push(segment(self.at));
    }
}

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(x, y, Segment::Move);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(x, y, Segment::Line);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control) = (self.at, self.point(x1, y1));
        let towards_control = |end: Point| end + (control - end) * (2.0 / 3.0);
        self.add(x, y, |to| Segment::Cubic(towards_control(from), towards_control(to), to));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second) = (self.point(x1, y1), self.point(x2, y2));
        self.add(x, y, |to| Segment::Cubic(first, second, to));
    }

    fn close(&mut self) {
        self.outline.0.push(Segment::Close);
    }
}
