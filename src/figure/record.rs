//! A sequence from the options that define it, and back: the command that redraws a figure.

use std::path::PathBuf;

use super::Subject;
use crate::layout::{Framing, Layout, Numbering, Region};
use crate::sequence::{Definition, MineChoice, Sequence};
use crate::settings::{Options, Size};

/// How a figure records the user's own terms: it is redrawn with them on standard input.
pub fn standard_input() -> Option<PathBuf> {
    Some("-".into())
}

impl Options {
    /// The sequence that the options define, before any file is read.
    pub(super) fn sequence(&self) -> Sequence {
        let mut sequence = self.oeis.clone().unwrap_or_else(|| Sequence::new(self.layout.unwrap_or(Layout::Hilbert)));
        let has_ground = self.oeis.is_some() || self.input.is_some() || self.mines.is_some() || self.grid.is_some();
        if let Some(moves) = self.moves {
            sequence = sequence.with_moves(moves);
        } else if let Some(rule) = self.rule {
            sequence = sequence.with_rule(rule);
        } else if !self.formula.is_empty() {
            sequence = sequence.with_formula(&self.formula.join("\n"));
        } else if self.walk.is_some() && !has_ground && self.mines_if.is_empty() {
            sequence = sequence.defined_by(Definition::Nothing);
        }
        if !self.mines_if.is_empty() {
            sequence = sequence.with_mines_if(&self.mines_if.join("\n"));
        }
        sequence.numbering.start = self.start.unwrap_or(sequence.offset());
        sequence.numbering.transposed ^= self.transpose;
        (sequence.modulus, sequence.steps) = (self.modulus, self.steps);
        sequence
    }

    /// The same options, with those that define a sequence taken from this one.
    fn describing(&self, sequence: &Sequence) -> Self {
        let lines = |text: &String| text.split('\n').map(str::to_owned).collect();
        let (numbering, definition) = (sequence.numbering, &sequence.definition);
        let is_entry = sequence.a_number().is_some();
        let original = if is_entry { sequence.original_numbering() } else { Numbering::new(numbering.layout) };
        Self {
            oeis: is_entry.then(|| sequence.clone()),
            layout: (!is_entry).then_some(numbering.layout),
            rule: sequence.recipe().filter(|_| !is_entry).map(|recipe| recipe.rule()),
            formula: if let Definition::Formula(text) = definition { lines(text) } else { Vec::new() },
            mines_if: if let MineChoice::Condition(text) = &sequence.mines { lines(text) } else { Vec::new() },
            moves: sequence.moves().filter(|_| !is_entry),
            steps: sequence.steps,
            transpose: numbering.transposed != original.transposed,
            start: (numbering.start != original.start || self.by_index).then_some(numbering.start),
            input: standard_input().filter(|_| matches!(definition, Definition::Terms(_))),
            mines: standard_input().filter(|_| matches!(sequence.mines, MineChoice::Listed(_))),
            grid: standard_input().filter(|_| matches!(definition, Definition::Grid(_))),
            modulus: sequence.modulus,
            ..self.clone()
        }
    }

    /// The whole command but the output.
    pub(super) fn command(&self, subject: &Subject, region: Option<Region>) -> String {
        let (program, mut options) = match subject {
            Subject::HilbertMap(steps) => (format!("render hilbert-map --dots {steps}"), self.clone()),
            Subject::Cells(sequence) => ("render".to_owned(), self.describing(sequence)),
        };
        options.format = None;
        // Standard input holds one list, so beside another a walk keeps the name of its file.
        if options.walk.is_some() && [&options.input, &options.mines, &options.grid].iter().all(|file| file.is_none()) {
            options.walk = standard_input();
        }
        if let Some(region) = region.filter(|_| self.count.is_none() && self.walk.is_none()) {
            let (width, height) = (region.window.width() as u64, region.window.height() as u64);
            (options.rings, options.size) = match (region.rings, region.numbering.layout.framing()) {
                (Some(rings), _) => (Some(rings as u64), None),
                (None, Framing::Corner | Framing::Centred) if width == height => (None, Some(Size::Side(width))),
                (None, Framing::Corner | Framing::Centred) => (None, Some(Size::Cells(width, height))),
                _ => (options.rings, options.size),
            };
        }
        program + &options.words()
    }
}
