//! The measures of a figure of cells, in pixels: where the plot and each cell lie, and how thick a line is.

use super::{Look, Point, Room, point};
use crate::grid::{Cell, HEX_STEPS, Lattice, Window, cell};
use crate::layout::Region;
use crate::raster::{Hexagons, ROW_PITCH};

/// The size of the legend's text, as a share of the plot's longer side: about 8 pt in a column of 84 mm.
const LEGEND_EM: f64 = 1.0 / 26.0;
const SMALLEST_LEGEND_EM: f64 = 12.0;

const SQUARE_SIDES: [Cell; 4] = [cell(1, 0), cell(0, 1), cell(-1, 0), cell(0, -1)];

#[derive(Clone, Copy)]
pub struct Sheet {
    pub region: Region,
    /// The whole figure.
    pub bounds: Window,
    /// The part that the cells take.
    pub plot: Window,
    pub scale: usize,
    /// The width of a cell: the scale, or less than a pixel when shrunk.
    pub pitch: f64,
    /// The width of the thinnest line that prints well.
    pub hairline: f64,
    pub legend_em: f64,
    is_board: bool,
}

impl Sheet {
    /// Hexagons are drawn this wide before they are shrunk.
    pub const HEX_SAMPLING: usize = 2;

    pub fn new(region: Region, look: &Look, legend: Option<Room>, scale: usize, hairline: f64) -> Self {
        let (across, down) = (region.window.width(), region.window.height());
        let (width, height) = match (region.board.lattice(), look.shrink) {
            (Lattice::Square, None) => (across * scale, down * scale),
            (Lattice::Square, Some(factor)) => (across.div_ceil(factor), down.div_ceil(factor)),
            (Lattice::Hex, None) => Hexagons::size(region, scale),
            (Lattice::Hex, Some(factor)) => {
                let (width, height) = Hexagons::size(region, Self::HEX_SAMPLING);
                (width.div_ceil(Self::HEX_SAMPLING * factor), height.div_ceil(Self::HEX_SAMPLING * factor))
            }
        };
        let plot = Window::sized(width, height);
        // Beside a thin strip that size would dwarf the plot.
        let largest_em = (width.min(height) as f64 / 8.0).max(4.0 * SMALLEST_LEGEND_EM);
        let legend_em = (width.max(height) as f64 * LEGEND_EM).clamp(SMALLEST_LEGEND_EM, largest_em).round();
        let pitch = scale as f64 / look.shrink.unwrap_or(1) as f64;
        let mut sheet = Self { region, bounds: plot, plot, scale, pitch, hairline, legend_em, is_board: look.board };

        let edge = if look.board { (sheet.frame_width() / 2.0).ceil() + 1.0 } else { 0.0 };
        let margin = legend.map_or(edge, |_| edge.max(legend_em / 3.0).max(sheet.legend_line() + 1.0)).ceil() as usize;
        let (beside, least_height) = legend.map_or((0, 0), |legend| legend.size(legend_em, height));
        let full_height = height.max(least_height);
        sheet.plot = plot.shifted(cell(margin as i64, (margin + (full_height - height) / 2) as i64));
        sheet.bounds = Window::sized(width + beside + 2 * margin, full_height + 2 * margin);
        sheet
    }

    pub fn is_hex(&self) -> bool {
        self.region.board.is_hex()
    }

    pub fn grid_width(&self) -> f64 {
        (self.pitch / 48.0).round().max(self.hairline)
    }

    /// As odd or even as the grid's width, so that both fall on whole pixels.
    pub fn frame_width(&self) -> f64 {
        let grid = self.grid_width();
        if self.is_hex() { 2.0 * grid } else { grid + 2.0 * (grid / 3.0).round() }
    }

    pub fn mark_width(&self) -> f64 {
        (self.pitch / 15.0).max(self.hairline).max(self.plot.width().max(self.plot.height()) as f64 / 350.0)
    }

    pub fn legend_line(&self) -> f64 {
        (self.legend_em / 20.0).round().max(self.hairline)
    }

    /// The move on the page for a step between cells.
    pub fn offset(&self, step: Cell) -> Point {
        let (x, y) = (step.x as f64, step.y as f64);
        (if self.is_hex() { point(x + y / 2.0, -y * ROW_PITCH) } else { point(x, y) }) * self.pitch
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let corner = point(self.plot.left as f64, self.plot.top as f64);
        if self.is_hex() {
            let Region { window, skew, .. } = self.region;
            let (across, up) = (2 * cell.x + cell.y - skew.0 + 1, 2 * cell.y - (window.top + window.bottom - 1));
            let middle = self.plot.height() as f64 / 2.0;
            return corner + point(0.0, middle) + point(across as f64, -up as f64 * ROW_PITCH) * (self.pitch / 2.0);
        }
        // A grid line of odd width is sharp only when it runs through the middle of its pixels.
        let nudge = if self.is_board { self.grid_width() % 2.0 / 2.0 } else { 0.0 };
        corner + self.offset(cell - self.region.window.corner()) + point(1.0, 1.0) * (self.pitch / 2.0 + nudge)
    }

    /// Each side of a cell, in order around it: the step across it, and its two ends from the cell's centre.
    pub fn sides(&self) -> impl Iterator<Item = (Cell, Point, Point)> {
        let (steps, share) = if self.is_hex() { (&HEX_STEPS[..], 1.0 / 3.0) } else { (&SQUARE_SIDES[..], 0.5) };
        let corner =
            move |side: usize| self.offset(steps[side % steps.len()] + steps[(side + 1) % steps.len()]) * share;
        (0..steps.len()).map(move |side| (steps[side], corner(side + steps.len() - 1), corner(side)))
    }

    /// The cells that show in an area of the page, and those that touch them.
    pub fn cells_near(&self, area: Window) -> Window {
        let (origin, corner) = (self.centre(self.region.window.corner()), self.region.window.corner());
        let under = |pixel: Cell| {
            let Point { x, y } = (point(pixel.x as f64, pixel.y as f64) - origin) * (1.0 / self.pitch);
            let (x, y) = if self.is_hex() { (x + y / ROW_PITCH / 2.0, -y / ROW_PITCH) } else { (x, y) };
            Window::of(corner + cell(x.round() as i64, y.round() as i64))
        };
        let [a, b, c, d] = area.corners().map(under);
        a.hull(b).hull(c).hull(d).grown(2).intersection(self.region.window)
    }
}
