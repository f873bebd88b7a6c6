//! The few things that a format must be able to draw.

use std::io;
use std::ops::{Add, Mul, Sub};

use super::{Scene, Symbol};
use crate::grid::{Cell, Window};
use crate::palette::Rgb;
use crate::raster::Pixels;
use crate::text::{Line, Placement};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// Whether a line from here to `other`, `reach` thick on each side, may show in the area.
    pub fn line_meets(self, other: Self, reach: f64, area: Window) -> bool {
        let meets =
            |a: f64, b: f64, from: i64, to: i64| a.max(b) + reach >= from as f64 && a.min(b) - reach <= to as f64;
        meets(self.x, other.x, area.left, area.right) && meets(self.y, other.y, area.top, area.bottom)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    Cubic(Point, Point, Point),
    Close,
}

#[derive(Clone, Debug, Default)]
pub struct Outline(pub Vec<Segment>);

impl Outline {
    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut corners = corners.into_iter();
        let first = corners.next().map(Segment::Move);
        Self(first.into_iter().chain(corners.map(Segment::Line)).chain([Segment::Close]).collect())
    }

    pub fn rectangle(from: Point, to: Point) -> Self {
        Self::polygon([from, point(to.x, from.y), to, point(from.x, to.y)])
    }

    /// The edge of an area of pixels, moved outwards.
    pub fn around(area: Window, by: f64) -> Self {
        let (from, to) = (point(area.left as f64, area.top as f64), point(area.right as f64, area.bottom as f64));
        Self::rectangle(from - point(by, by), to + point(by, by))
    }

    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        for segment in &mut self.0 {
            *segment = match *segment {
                Segment::Move(to) => Segment::Move(map(to)),
                Segment::Line(to) => Segment::Line(map(to)),
                Segment::Cubic(first, second, to) => Segment::Cubic(map(first), map(second), map(to)),
                Segment::Close => Segment::Close,
            };
        }
        self
    }

    /// Adds a line, joined to the last one where that ends at its start.
    pub fn line(&mut self, from: Point, to: Point) {
        if let [.., Segment::Move(before) | Segment::Line(before), Segment::Line(end)] = &mut self.0[..]
            && (*end - from).length() < 1e-6
        {
            let (old, new) = (*end - *before, to - from);
            if (old.x * new.y - old.y * new.x).abs() < 1e-9 && old.x * new.x + old.y * new.y > 0.0 {
                *end = to;
                return;
            }
        } else {
            self.0.push(Segment::Move(from));
        }
        self.0.push(Segment::Line(to));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// Ends that reach half the width past their point, and sharp corners.
    Square,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f64,
    pub cap: Cap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub centre: Point,
    pub radius: f64,
    pub colour: Rgb,
}

pub trait Canvas {
    /// Whether shapes stay sharp at any zoom. A canvas of pixels gets images only at their own size.
    fn is_vector(&self) -> bool;

    /// Stretches an image over an area, without smoothing.
    fn image(&mut self, pixels: &dyn Pixels, area: Window) -> io::Result<()>;

    /// Fills by the non-zero rule.
    fn fill(&mut self, outline: &Outline, colour: Rgb) -> io::Result<()>;

    fn stroke(&mut self, outline: &Outline, pen: Pen) -> io::Result<()>;

    /// Fills a symbol's outline, scaled by `size`, with its origin at a point.
    fn symbol(&mut self, symbol: Symbol, at: Point, size: f64, colour: Rgb) -> io::Result<()>;

    /// Fills them in order. Neighbours in the list that are alike cost a vector file less.
    fn discs(&mut self, discs: &[Disc]) -> io::Result<()>;

    fn text(&mut self, line: &Line, placement: Placement) -> io::Result<()>;

    /// Until the matching [`leave`](Self::leave), moves the origin by `offset`, and shows only what lies in `clip`,
    /// which is measured from the new origin.
    fn enter(&mut self, offset: Cell, clip: Option<Window>) -> io::Result<()>;

    fn leave(&mut self) -> io::Result<()>;
}

impl dyn Canvas + '_ {
    /// Lets `draw` draw between [`enter`](Canvas::enter) and [`leave`](Canvas::leave).
    pub fn nested(
        &mut self,
        offset: Cell,
        clip: Option<Window>,
        draw: impl FnOnce(&mut dyn Canvas) -> io::Result<()>,
    ) -> io::Result<()> {
        self.enter(offset, clip)?;
        draw(self)?;
        self.leave()
    }

    /// Draws what shows in `area` of another scene, which has its corner at `offset` and is clipped to its bounds.
    pub fn scene(&mut self, scene: &dyn Scene, offset: Cell, area: Window) -> io::Result<()> {
        let shown = area.shifted(offset * -1).intersection(scene.bounds());
        if shown.is_empty() {
            return Ok(());
        }
        self.nested(offset, Some(scene.bounds()), |canvas| scene.draw(shown, canvas))
    }

    /// Strokes any number of lines, in paths short enough for every reader.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = (Point, Point)>, pen: Pen) -> io::Result<()> {
        const LONGEST_PATH: usize = 1000;
        let mut outline = Outline::default();
        for (from, to) in lines {
            if outline.0.len() >= LONGEST_PATH {
                self.stroke(&std::mem::take(&mut outline), pen)?;
            }
            outline.line(from, to);
        }
        if outline.0.is_empty() { Ok(()) } else { self.stroke(&outline, pen) }
    }
}
