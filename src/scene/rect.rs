//! A rectangle on the page, in fractions of a pixel.

use super::{Outline, Point, point};
use crate::grid::Window;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left and bottom-right corners.
    pub from: Point,
    pub to: Point,
}

impl Rect {
    pub fn new(corner: Point, size: Point) -> Self {
        Self { from: corner, to: corner + size }
    }

    pub fn at(point: Point) -> Self {
        Self { from: point, to: point }
    }

    pub fn of(window: Window) -> Self {
        Self {
            from: point(window.left as f64, window.top as f64),
            to: point(window.right as f64, window.bottom as f64),
        }
    }

    pub fn holding(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::hull)
    }

    pub fn size(self) -> Point {
        self.to - self.from
    }

    pub fn width(self) -> f64 {
        self.size().x
    }

    pub fn height(self) -> f64 {
        self.size().y
    }

    pub fn centre(self) -> Point {
        (self.from + self.to) * 0.5
    }

    pub fn corners(self) -> [Point; 4] {
        [self.from, point(self.to.x, self.from.y), self.to, point(self.from.x, self.to.y)]
    }

    pub fn outline(self) -> Outline {
        Outline::rectangle(self.from, self.to)
    }

    pub fn grown(self, by: f64) -> Self {
        Self { from: self.from - point(by, by), to: self.to + point(by, by) }
    }

    pub fn shifted(self, by: Point) -> Self {
        Self { from: self.from + by, to: self.to + by }
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            from: point(self.from.x.min(other.from.x), self.from.y.min(other.from.y)),
            to: point(self.to.x.max(other.to.x), self.to.y.max(other.to.y)),
        }
    }

    /// Whether they share more than an edge.
    pub fn meets(self, other: Self) -> bool {
        self.from.x < other.to.x && other.from.x < self.to.x && self.from.y < other.to.y && other.from.y < self.to.y
    }

    pub fn holds(self, other: Self) -> bool {
        self.hull(other) == self
    }

    pub fn nearest(self, to: Point) -> Point {
        point(to.x.max(self.from.x).min(self.to.x), to.y.max(self.from.y).min(self.to.y))
    }

    pub fn is_crossed_by(self, line: (Point, Point)) -> bool {
        part_inside(line, &self.corners()).is_some()
    }

    /// The whole pixels that it touches.
    pub fn pixels(self) -> Window {
        let Self { from, to } = self.grown(-1e-6);
        Window {
            left: from.x.floor() as i64,
            top: from.y.floor() as i64,
            right: to.x.ceil() as i64,
            bottom: to.y.ceil() as i64,
        }
    }
}

/// Positive where `other` turns clockwise from `one` on the page.
pub fn cross(one: Point, other: Point) -> f64 {
    one.x * other.y - one.y * other.x
}

/// The sides of a polygon.
pub fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The stretch of a line, within 0 to 1, that lies strictly inside a convex polygon.
pub fn part_inside((from, to): (Point, Point), corners: &[Point]) -> Option<(f64, f64)> {
    let sense = cross(corners[1] - corners[0], corners[2] - corners[1]).signum();
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for (start, end) in sides(corners) {
        let [before, after] = [from, to].map(|at| sense * cross(end - start, at - start) - 1e-6);
        match (before > 0.0, after > 0.0) {
            (false, false) => return None,
            (false, true) => enters = enters.max(before / (before - after)),
            (true, false) => leaves = leaves.min(before / (before - after)),
            (true, true) => {}
        }
    }
    (enters < leaves).then_some((enters, leaves))
}
