//! The shapes that recur: the mine, and characters as outlines, so that no reader needs a font.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::{Outline, Point, Segment, point};
use crate::text::trace;

/// All that the labels of cells print.
const CHARACTERS: &str = "0123456789−+?N";

/// The height of the digits, in ems.
pub const DIGIT_HEIGHT: f64 = 0.714;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// One unit across, around its origin.
    Mine,
    /// One em high, with its origin on the baseline.
    Character(char),
}

struct Shape {
    outline: Outline,
    advance: f64,
}

static SHAPES: LazyLock<HashMap<Symbol, Shape>> = LazyLock::new(|| {
    let font = ttf_parser::Face::parse(notosans::REGULAR_TTF, 0).expect("the font is built in");
    let em = f64::from(font.units_per_em());
    let character = |character| {
        let glyph = font.glyph_index(character).expect("the font has these characters");
        let advance = f64::from(font.glyph_hor_advance(glyph).unwrap_or(0)) / em;
        (Symbol::Character(character), Shape { outline: trace(&font, glyph), advance })
    };
    CHARACTERS.chars().map(character).chain([(Symbol::Mine, Shape { outline: mine(), advance: 1.0 })]).collect()
});

impl Symbol {
    pub fn outline(self) -> &'static Outline {
        &SHAPES[&self].outline
    }

    pub fn advance(self) -> f64 {
        SHAPES[&self].advance
    }

    /// A name that is safe in any format.
    pub fn name(self) -> String {
        match self {
            Self::Mine => "mine".to_owned(),
            Self::Character(character) => format!("u{:x}", u32::from(character)),
        }
    }
}

/// A ball with eight spikes and a glint.
fn mine() -> Outline {
    let mut segments = circle(point(0.0, 0.0), 0.34, 1.0);
    for spike in 0..8 {
        let (sin, cos) = (f64::from(spike) * TAU / 8.0).sin_cos();
        let (along, across, tip) = (point(cos, sin), point(-sin, cos) * 0.042, if spike % 2 == 0 { 0.5 } else { 0.46 });
        let corners = [along * 0.3 - across, along * tip - across, along * tip + across, along * 0.3 + across];
        segments.extend(Outline::polygon(corners).0);
    }
    segments.extend(circle(point(-0.115, -0.115), 0.075, -1.0));
    Outline(segments)
}

/// `sense` is 1 or −1: a circle that winds the other way is a hole.
fn circle(centre: Point, radius: f64, sense: f64) -> Vec<Segment> {
    const HANDLE: f64 = 0.552_284_75;
    let mut from = point(radius, 0.0);
    let mut segments = vec![Segment::Move(centre + from)];
    for _ in 0..4 {
        let to = point(-from.y, from.x) * sense;
        segments.push(Segment::Cubic(centre + from + to * HANDLE, centre + to + from * HANDLE, centre + to));
        from = to;
    }
    segments.push(Segment::Close);
    segments
}
