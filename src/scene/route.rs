//! The line through the cells in the order of n.

use std::collections::BTreeMap;
use std::io;

use super::cells::Patch;
use super::labels::Lettering;
use super::{Canvas, Cap, Pen, Point};
use crate::grid::{Cell, Window};
use crate::layout::Region;
use crate::palette::{Rgb, ink_on};

const JUMP: Rgb = [128; 3];

/// The space between a label and the line, as a share of the cell.
const CLEARANCE: f64 = 0.08;

pub struct Route {
    /// The steps between cells that do not touch. They may cross any part of the page.
    jumps: Vec<(Cell, Cell)>,
}

/// Calls `step` for each two visits in a row whose indices are too.
fn steps(mut step: impl FnMut(u64, Cell, Cell)) -> impl FnMut(u64, Cell) {
    let mut last = None;
    move |index, cell| {
        if let Some((before, from)) = last.replace((index, cell))
            && before + 1 == index
        {
            step(before, from, cell);
        }
    }
}

fn touch(region: Region, from: Cell, to: Cell) -> bool {
    region.board.lattice().neighbours().contains(&(to - from))
}

impl Route {
    pub fn new(region: Region) -> Self {
        let mut jumps = Vec::new();
        let note_jump = |_, from, to| {
            if !touch(region, from, to) && region.contains(from) && region.contains(to) {
                jumps.push((from, to));
            }
        };
        region.board.each_cell_in(region.window, steps(note_jump));
        Self { jumps }
    }

    pub fn draw(&self, patch: &Patch, lettering: &Lettering, area: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
        let sheet = patch.sheet;
        let mut near = Vec::new();
        patch.walk(steps(|index, from, to| near.extend(touch(sheet.region, from, to).then_some((index, from, to)))));
        let is_lettered = lettering.is_in_use();
        let width = (sheet.pitch / if is_lettered { 18.0 } else { 9.0 }).max(sheet.hairline);

        // Jumps are fainter, and among labels they stop short of the cells at their ends.
        let jumps = self.jumps.iter().map(|&(from, to)| (sheet.centre(from), sheet.centre(to)));
        let jumps = jumps.filter(|&(from, to)| from.line_meets(to, width, area)).map(|(from, to)| {
            let gap = (to - from) * if is_lettered { 0.36 * sheet.pitch / (to - from).length() } else { 0.0 };
            (from + gap, to - gap)
        });
        canvas.lines(jumps, Pen { colour: JUMP, width: (width / 3.0).max(sheet.hairline), cap: Cap::Round })?;

        let mut by_ink = links(patch, lettering, &near).into_iter();
        by_ink.try_for_each(|(colour, lines)| canvas.lines(lines, Pen { colour, width, cap: Cap::Cut }))
    }
}

/// The steps as links from label to label, each half in the ink of its own cell.
fn links(patch: &Patch, lettering: &Lettering, steps: &[(u64, Cell, Cell)]) -> BTreeMap<Rgb, Vec<(Point, Point)>> {
    let sheet = patch.sheet;
    let mut by_ink: BTreeMap<Rgb, Vec<_>> = BTreeMap::new();
    for &(index, from, to) in steps {
        let half = sheet.offset(to - from) * 0.5;
        let (middle, heading) = (sheet.centre(from) + half, half * (1.0 / half.length()));
        let reach = |index: u64, cell: Cell| match lettering.extent(patch, index, cell) {
            None => half.length(),
            Some(extent) => {
                let edge = (extent.x / heading.x.abs()).min(extent.y / heading.y.abs());
                (half.length() - edge - CLEARANCE * sheet.pitch).max(0.0)
            }
        };
        let ink = |cell: Cell| ink_on(patch.paint.ground(patch.value(cell)));
        by_ink.entry(ink(from)).or_default().push((middle - heading * reach(index, from), middle));
        by_ink.entry(ink(to)).or_default().push((middle, middle + heading * reach(index + 1, to)));
    }
    by_ink
}
