//! What the options come to where they were not given. One that refines another turns it on.

use crate::encode::Format;
use crate::palette::{Palette, Ramp, Rgb, WHITE};
use crate::rule::{Recipe, Rivals};
use crate::scene::{Labels, Style};
use crate::sequence::{Definition, Sequence};
use crate::settings::{Background, Millimetres, Options};

impl Options {
    pub fn style(&self) -> Style {
        self.style.unwrap_or(if self.dot_size.is_some() { Style::Dots } else { Style::Plot })
    }

    pub fn is_board(&self) -> bool {
        self.style() == Style::Board
    }

    pub fn labels(&self, format: Format) -> Labels {
        self.labels.unwrap_or(if self.is_board() || format == Format::Txt { Labels::Value } else { Labels::None })
    }

    /// Whether there is something to draw in every cell, beside its colour or its dot.
    pub fn is_decorated(&self, format: Format) -> bool {
        self.is_board() || self.path || self.labels(format) != Labels::None
    }

    pub fn has_legend(&self) -> bool {
        self.legend || self.legend_only || self.legend_title.is_some() || self.legend_side.is_some()
    }

    pub fn has_axes(&self) -> bool {
        self.axes || self.x_label.is_some() || self.y_label.is_some()
    }

    pub fn is_transparent(&self) -> bool {
        self.background == Some(Background::Transparent)
    }

    /// The user's background. Inks are chosen for white paper where it is transparent.
    pub fn background(&self) -> Option<Rgb> {
        self.background.map(|background| if let Background::Colour(colour) = background { colour } else { WHITE })
    }

    pub fn width_mm(&self) -> Option<f64> {
        self.width.map(|Millimetres(width)| width)
    }

    /// Whether the figure shows a cell's number, or the user asked for a cell by it.
    pub fn speaks_of_numbers(&self) -> bool {
        matches!(self.labels, Some(Labels::Number | Labels::Both))
            || self.around.is_some()
            || self.walk.is_some()
            || !(self.marks.0.is_empty()
                && self.notes.is_empty()
                && self.insets.is_empty()
                && self.highlights.is_empty())
    }

    pub fn ramp(&self, sequence: &Sequence) -> Ramp {
        self.ramp.clone().unwrap_or(Ramp::Named(match sequence.definition {
            Definition::Rule(Recipe::Count(_)) => Palette::Gray,
            Definition::Rule(Recipe::Greedy { rivals, .. }) if rivals != Rivals::Touching => Palette::Spectrum,
            _ => Palette::Viridis,
        }))
    }
}
