//! Cells as shapes: their fills, the grid between them, and the outlines of marked ones.

use std::io;

use super::{Canvas, Cap, Look, Outline, Pen, Sheet, point};
use crate::grid::{Cell, Window, cell};
use crate::palette::{BLACK, Rgb, WHITE, ink_on};
use crate::raster::Paint;
use crate::value::Value;

const GRID: Rgb = [96; 3];

/// A mark is at least this many of its line widths across, however small its cell.
const SMALLEST_MARK: f64 = 8.0;

/// The cells near an area of the page, with their values.
pub struct Patch<'a> {
    pub sheet: &'a Sheet,
    pub paint: Paint<'a>,
    pub window: Window,
    values: Vec<Value<'a>>,
}

impl<'a> Patch<'a> {
    pub fn new(sheet: &'a Sheet, paint: Paint<'a>, area: Window) -> Self {
        let window = sheet.cells_near(area);
        Self { sheet, paint, window, values: if window.is_empty() { Vec::new() } else { paint.field.values(window) } }
    }

    pub fn value(&self, cell: Cell) -> Value<'a> {
        if self.window.contains(cell) { self.values[self.window.slot(cell)] } else { Value::OffBoard }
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

/// Shapes that only abut let the ground show between them, so each reaches under those that are drawn later.
pub fn fill(patch: &Patch, canvas: &mut dyn Canvas) -> io::Result<()> {
    let sheet = patch.sheet;
    for here in patch.cells() {
        let centre = sheet.centre(here);
        let comes_later = |step: Cell| (step.y, step.x) > (0, 0) && patch.value(here + step) != Value::OffBoard;
        let outline = if !sheet.is_hex() && [cell(1, 0), cell(0, 1), cell(1, 1)].into_iter().all(comes_later) {
            Outline::rectangle(centre - point(0.5, 0.5) * sheet.pitch, centre + point(1.0, 1.0) * sheet.pitch)
        } else {
            Outline::polygon(sheet.sides().flat_map(|(step, from, to)| {
                let reach = sheet.offset(step) * 0.5;
                let flap = comes_later(step).then(|| [from + reach, to + reach]).into_iter().flatten();
                std::iter::once(from).chain(flap).map(move |corner| centre + corner)
            }))
        };
        canvas.fill(&outline, patch.paint.ground(patch.value(here)))?;
    }
    Ok(())
}

pub fn rule_grid(patch: &Patch, canvas: &mut dyn Canvas) -> io::Result<()> {
    let (sheet, region) = (patch.sheet, patch.sheet.region);
    let (mut inner, mut outer) = (Vec::new(), Vec::new());
    for (step, from, to) in sheet.sides() {
        // Sides that continue one another come in turn and point the same way, and so join into one line.
        let mut cells: Vec<Cell> = patch.cells().collect();
        if step.y == 0 {
            cells.sort_by_key(|cell| cell.x);
        }
        let (from, to) = if from.x + from.y < to.x + to.y { (from, to) } else { (to, from) };
        for here in cells {
            let side = (sheet.centre(here) + from, sheet.centre(here) + to);
            if !region.contains(here + step) {
                outer.push(side);
            } else if (step.y, step.x) > (0, 0) {
                inner.push(side);
            }
        }
    }
    let cap = if sheet.is_hex() { Cap::Round } else { Cap::Square };
    canvas.lines(inner, Pen { colour: GRID, width: sheet.grid_width(), cap })?;
    canvas.lines(outer, Pen { colour: ink_on(patch.paint.colouring.background()), width: sheet.frame_width(), cap })
}

/// Black with a white lining, which shows on any colour and keeps a gray figure gray.
pub fn mark(sheet: &Sheet, look: &Look, area: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
    let width = sheet.mark_width();
    let lining = (width / 2.0).max(sheet.hairline);
    // A plot has no margin, so its marks stay inside their cells.
    let across = (sheet.pitch - if look.board { 0.0 } else { width }).max(SMALLEST_MARK * width);
    for (colour, across, width) in [(WHITE, across - width, 2.0 * lining), (BLACK, across, width)] {
        for centre in look.marks.iter().map(|&cell| sheet.centre(cell)) {
            if centre.line_meets(centre, across, area) {
                let outline =
                    Outline::polygon(sheet.sides().map(|(_, corner, _)| centre + corner * (across / sheet.pitch)));
                canvas.stroke(&outline, Pen { colour, width, cap: Cap::Butt })?;
            }
        }
    }
    Ok(())
}
