//! A line of runs, and its place on the page.

use super::{Font, Run};
use crate::error::Result;
use crate::palette::Rgb;
use crate::scene::{Outline, Point, point};

const EXPONENT_SIZE: f64 = 0.72;
const EXPONENT_RISE: f64 = 0.38;

/// A run with its size and the rise of its baseline, in the line's ems.
#[derive(Clone, Debug)]
pub struct Span {
    pub run: Run,
    pub size: f64,
    pub rise: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Line(pub Vec<Span>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// On the baseline: the line's start, middle or end.
    pub at: Point,
    pub align: Align,
    /// The pixels in an em.
    pub size: f64,
    pub colour: Rgb,
    /// Whether it reads upwards, with its top to the left.
    pub turned: bool,
}

impl Font {
    pub fn line(&self, text: &str) -> Result<Line> {
        Ok(Line(vec![Span { run: self.shape(text)?, size: 1.0, rise: 0.0 }]))
    }

    /// Such as 10¹⁸. The exponent may be empty.
    pub fn power(&self, base: &str, exponent: &str) -> Result<Line> {
        let mut line = self.line(base)?;
        if !exponent.is_empty() {
            line.0.push(Span { run: self.shape(exponent)?, size: EXPONENT_SIZE, rise: EXPONENT_RISE });
        }
        Ok(line)
    }
}

impl Line {
    pub fn text(&self) -> String {
        self.0.iter().map(|span| span.run.text.as_str()).collect()
    }

    pub fn width(&self) -> f64 {
        self.0.iter().map(|span| span.run.width * span.size).sum()
    }

    pub fn ascent(&self) -> f64 {
        self.most(|span| span.run.ascent * span.size + span.rise)
    }

    pub fn descent(&self) -> f64 {
        self.most(|span| span.run.descent * span.size - span.rise)
    }

    fn most(&self, measure: impl Fn(&Span) -> f64) -> f64 {
        self.0.iter().map(measure).fold(0.0, f64::max)
    }

    /// Each run with a placement of its own, by its start.
    pub fn runs(&self, placement: Placement) -> impl Iterator<Item = (&Run, Placement)> {
        let mut along = -placement.align.share() * self.width();
        self.0.iter().map(move |span| {
            let at = placement.locate(point(along, -span.rise));
            along += span.run.width * span.size;
            (&span.run, Placement { at, align: Align::Left, size: placement.size * span.size, ..placement })
        })
    }

    /// The top-left and bottom-right corners of the room that it takes on the page, which holds all its ink.
    pub fn corners(&self, placement: Placement) -> (Point, Point) {
        let start = -placement.align.share() * self.width();
        let [a, b] = [point(start, -self.ascent()), point(start + self.width(), self.descent())]
            .map(|corner| placement.locate(corner));
        (point(a.x.min(b.x), a.y.min(b.y)), point(a.x.max(b.x), a.y.max(b.y)))
    }

    /// The shape of each glyph that has one, on the page.
    pub fn outlines(&self, placement: Placement) -> impl Iterator<Item = Outline> {
        let glyphs = self.runs(placement).flat_map(|(run, placement)| {
            run.glyphs.iter().map(move |glyph| glyph.outline().mapped(|at| placement.locate(glyph.at + at)))
        });
        glyphs.filter(|outline| !outline.0.is_empty())
    }
}

impl Align {
    /// The share of a line that lies before its anchor.
    fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Placement {
    /// Where a point of the text lies that is so many ems along and below the anchor.
    pub fn locate(self, ems: Point) -> Point {
        self.at + (if self.turned { point(ems.y, -ems.x) } else { ems }) * self.size
    }
}
