//! The printed size of a figure and its text.

use crate::grid::Window;
use crate::units::POINTS_IN_A_MILLIMETRE;

/// The pixels in an em that the default scale reaches.
const CRISP_EM: f64 = 18.0;

/// In ems: the narrowest figure that those pixels are counted for, and the shortest body at a fixed resolution.
const FEWEST_EMS: f64 = 36.0;
const SHORTEST_BODY: f64 = 22.0;

/// How pixels become a printed size.
#[derive(Clone, Copy)]
pub struct Sizing {
    /// Of the text, and of the whole figure, in points.
    pub text: f64,
    pub width: Option<f64>,
    /// Pixels in a point. A width overrules it.
    pub density: Option<f64>,
    pub is_vector: bool,
}

impl Sizing {
    /// The width in points that a figure with no printed size counts as.
    pub const USUAL_WIDTH: f64 = 120.0 * POINTS_IN_A_MILLIMETRE;

    /// The width of the figure, unless that depends on what it holds.
    pub fn ems_across(self) -> Option<f64> {
        self.width.or(self.density.is_none().then_some(Self::USUAL_WIDTH)).map(|width| width / self.text)
    }

    /// Whether a body is large enough for crisp text, and not dwarfed by it.
    pub fn suits(self, body: Window) -> bool {
        let longer = body.width().max(body.height()) as f64;
        match self.ems_across() {
            // Text that must shrink needs pixels too.
            Some(ems) => body.width() as f64 >= CRISP_EM * ems.max(FEWEST_EMS) || longer >= 4096.0,
            None => longer >= SHORTEST_BODY * self.text * self.density.unwrap_or(1.0),
        }
    }
}
