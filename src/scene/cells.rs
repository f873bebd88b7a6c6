//! Cells as shapes: their fills, the lines between and around them, and the outlines of marked ones.

use std::io;

use super::{Canvas, Cap, Look, Outline, Pen, Sheet};
use crate::error::Result;
use crate::grid::{Cell, Window, cell};
use crate::palette::{BLACK, Rgb, WHITE};
use crate::raster::Paint;
use crate::value::{Terms, Value};

const GRID: Rgb = [140; 3];

/// A mark is at least this many of its line widths across, however small its cell.
const SMALLEST_MARK: f64 = 6.0;

/// The width of a black line with its white casing, in widths of the line.
pub const CASING: f64 = 1.8;

/// The cells near an area of the page, with their values.
pub struct Patch<'a> {
    pub sheet: &'a Sheet,
    pub paint: Paint<'a>,
    pub window: Window,
    values: Terms,
}

impl<'a> Patch<'a> {
    pub fn new(sheet: &'a Sheet, paint: Paint<'a>, area: Window) -> Result<Self> {
        let window = sheet.cells_near(area);
        Ok(Self {
            sheet,
            paint,
            window,
            values: if window.is_empty() { Terms::default() } else { paint.values(window)? },
        })
    }

    pub fn value(&self, cell: Cell) -> Value<'_> {
        if self.window.contains(cell) { self.values.value(self.window.slot(cell)) } else { Value::OffBoard }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.window.cells().filter(|&cell| self.value(cell) != Value::OffBoard)
    }

    /// Visits the cells by rising index.
    pub fn walk(&self, mut visit: impl FnMut(u64, Cell)) {
        self.sheet.region.board.each_cell_in(self.window, |index, cell| {
            if self.value(cell) != Value::OffBoard {
                visit(index, cell);
            }
        });
    }
}

/// Hexagons that only abut let the ground show between them, so each reaches under those that are drawn later.
pub fn fill(patch: &Patch, canvas: &mut dyn Canvas) -> io::Result<()> {
    let sheet = patch.sheet;
    // Cells off the board must cover the image beneath a plot on squares too.
    let covers_all = !sheet.is_hex() && !patch.paint.board;
    patch.window.cells().filter(|&here| covers_all || sheet.region.contains(here)).try_for_each(|here| {
        let corners = sheet.sides().flat_map(|(step, from, _)| {
            let has_flap =
                sheet.is_hex() && !patch.paint.board && is_forward(step) && sheet.region.contains(here + step);
            std::iter::once(from).chain(has_flap.then(|| sheet.offset(step)))
        });
        let outline = Outline::polygon(corners.map(|corner| sheet.centre(here) + corner));
        canvas.fill(&outline, patch.paint.ground(patch.value(here)))
    })
}

/// Whether a step leads to a later cell, counting row by row.
fn is_forward(step: Cell) -> bool {
    (step.y, step.x) > (0, 0)
}

/// Draws the chosen sides of some cells, which come row by row.
fn rule(
    sheet: &Sheet,
    cells: Vec<Cell>,
    is_chosen: impl Fn(Cell, Cell) -> bool,
    (colour, width): (Rgb, f64),
    canvas: &mut dyn Canvas,
) -> io::Result<()> {
    let mut by_column = cells.clone();
    by_column.sort_by_key(|cell| cell.x);
    let is_chosen = &is_chosen;
    // Sides that continue one another come in turn and point the same way, and so join into one line.
    let lines = sheet.sides().flat_map(|(step, from, to)| {
        let (from, to) = if from.x + from.y < to.x + to.y { (from, to) } else { (to, from) };
        let chosen = if step.y == 0 { &by_column } else { &cells }.iter().filter(move |&&here| is_chosen(here, step));
        chosen.map(move |&here| (sheet.centre(here) + from, sheet.centre(here) + to))
    });
    canvas.lines(lines, Pen { colour, width, cap: if sheet.is_hex() { Cap::Round } else { Cap::Square } })
}

pub fn rule_grid(patch: &Patch, canvas: &mut dyn Canvas) -> io::Result<()> {
    let is_inner = |here: Cell, step: Cell| is_forward(step) && patch.sheet.region.contains(here + step);
    rule(patch.sheet, patch.cells().collect(), is_inner, (GRID, patch.sheet.grid_width()), canvas)
}

/// The line around all the cells.
pub fn rule_rim(sheet: &Sheet, area: Window, ink: Rgb, width: f64, canvas: &mut dyn Canvas) -> io::Result<()> {
    let (region, near) = (sheet.region, sheet.cells_near(area.grown(width as i64)));
    // Only the ends of a row can be on the rim, so a huge plot costs no more than its edge.
    let ends_of = |y: i64| {
        let [above, row, below] = [y - 1, y, y + 1].map(|y| region.columns(y));
        let middle = above.start.max(row.start).max(below.start) + 1..above.end.min(row.end).min(below.end) - 1;
        let (start, end) = (row.start.max(near.left), row.end.min(near.right));
        let left_end = if middle.is_empty() { end } else { middle.start.min(end) };
        (start..left_end).chain(middle.end.max(left_end).max(start)..end).map(move |x| cell(x, y))
    };
    rule(
        sheet,
        near.rows().flat_map(ends_of).collect(),
        |here, step| !region.contains(here + step),
        (ink, width),
        canvas,
    )
}

/// Black on a white casing, which shows on any colour and keeps a gray figure gray.
pub fn mark(sheet: &Sheet, look: &Look, area: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
    let width = sheet.mark_width();
    let clearance = if look.board { sheet.frame_width() } else { 0.0 };
    let across = (sheet.pitch - CASING * width - clearance).max(SMALLEST_MARK * width);
    for (colour, width) in [(WHITE, CASING * width), (BLACK, width)] {
        for centre in look.marks.iter().map(|&cell| sheet.centre(cell)) {
            if centre.line_meets(centre, across, area) {
                let corners = sheet.sides().map(|(_, corner, _)| centre + corner * (across / sheet.pitch));
                canvas.stroke(&Outline::polygon(corners), Pen { colour, width, cap: Cap::Butt })?;
            }
        }
    }
    Ok(())
}
