//! The options of a figure as they were given, and the defaults of those that were not.

use num_bigint::BigInt;

use super::supply::Role;
use crate::encode::{Compression, Format};
use crate::grid::{Lattice, Window, cell};
use crate::layout::Region;
use crate::oeis::Sequence;
use crate::palette::{Palette, Ramp, Rgb};
use crate::rule::{Recipe, Rivals};
use crate::scene::{Labels, Look, Style};

const PLOT_SIZE: u64 = 1024;
const BOARD_SIZE: u64 = 16;
const BOARD_RINGS: u64 = 5;

#[derive(Debug)]
pub enum Subject {
    Grid(Sequence),
    Dots(u64),
}

#[derive(Clone, Copy, Debug)]
pub enum Size {
    Cells(u64, u64),
    Rings(u64),
}

impl Size {
    pub fn cells(self) -> (u64, u64) {
        match self {
            Self::Cells(width, height) => (width, height),
            Self::Rings(rings) => {
                let side = rings.saturating_mul(2).saturating_add(1);
                (side, side)
            }
        }
    }
}

#[derive(Debug)]
pub struct Options {
    pub subject: Subject,
    pub role: Option<Role>,
    pub size: Option<Size>,
    pub origin: Option<(i64, i64)>,
    pub modulus: Option<u64>,
    pub ramp: Option<Ramp>,
    pub reverse: bool,
    pub range: Option<(BigInt, BigInt)>,
    pub log: bool,
    pub background: Option<Rgb>,
    pub style: Option<Style>,
    pub labels: Option<Labels>,
    pub path: bool,
    pub marks: Vec<u64>,
    pub legend: bool,
    pub scale: Option<u64>,
    pub shrink: Option<u64>,
    pub width_mm: Option<f64>,
    pub dpi: Option<u64>,
    pub format: Option<Format>,
    pub compression: Option<Compression>,
}

impl Options {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            role: None,
            size: None,
            origin: None,
            modulus: None,
            ramp: None,
            reverse: false,
            range: None,
            log: false,
            background: None,
            style: None,
            labels: None,
            path: false,
            marks: Vec::new(),
            legend: false,
            scale: None,
            shrink: None,
            width_mm: None,
            dpi: None,
            format: None,
            compression: None,
        }
    }

    pub fn is_board(&self) -> bool {
        self.style == Some(Style::Board)
    }

    pub fn labels(&self, format: Format) -> Labels {
        self.labels.unwrap_or(if self.is_board() || format == Format::Txt { Labels::Value } else { Labels::None })
    }

    /// Whether there is something to draw in every cell.
    pub fn is_decorated(&self, format: Format) -> bool {
        Look::decorates(self.is_board(), self.labels(format), self.path)
    }

    /// The rule that gives the cells their values. Terms take its place, and need only the cells' numbers.
    pub fn recipe(&self, sequence: &Sequence) -> Recipe {
        if self.role == Some(Role::Terms) { Recipe::Number } else { sequence.recipe }
    }

    pub fn ramp(&self, sequence: &Sequence) -> Ramp {
        self.ramp.clone().unwrap_or(Ramp::Named(match self.recipe(sequence) {
            Recipe::Count(_) => Palette::Gray,
            Recipe::Greedy { rivals: Rivals::Aligned | Rivals::On(_), .. } => Palette::Spectrum,
            Recipe::Greedy { .. } | Recipe::Number => Palette::Viridis,
        }))
    }

    /// `None` where the number of terms decides.
    pub fn size(&self, sequence: &Sequence, format: Format) -> Option<Size> {
        let default = match (self.is_decorated(format) || format == Format::Txt, sequence.board.lattice()) {
            (true, Lattice::Hex) => Size::Rings(BOARD_RINGS),
            (true, Lattice::Square) => Size::Cells(BOARD_SIZE, BOARD_SIZE),
            (false, _) => sequence.plotted_rings().map_or(Size::Cells(PLOT_SIZE, PLOT_SIZE), Size::Rings),
        };
        self.size.or((self.role != Some(Role::Terms)).then_some(default))
    }

    /// Moves a region to the user's origin.
    pub fn placed(&self, mut region: Region) -> Region {
        if let Some((x, y)) = self.origin {
            region.window = Window::new(cell(x, y), region.window.width(), region.window.height());
        }
        region
    }
}
