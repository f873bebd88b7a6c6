//! The command that redraws a figure. It is built from names and numbers alone, so no format needs to escape it.

use super::options::{Options, Subject};
use super::supply::Role;
use crate::layout::{Board, Region};
use crate::oeis::Sequence;
use crate::palette::{Ramp, hex_code};

impl Options {
    /// The options that were given, each with its value, apart from those that choose the sequence and the size.
    pub fn words(&self) -> Vec<(&'static str, String)> {
        fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
            items.iter().map(text).collect::<Vec<_>>().join(",")
        }
        let text = |value: Option<u64>| value.map(|value| value.to_string());
        let flag = |is_set: bool| is_set.then(String::new);
        let ramp = |ramp: &Ramp| match ramp {
            Ramp::Named(palette) => palette.to_string(),
            Ramp::Stops(stops) => format!("'{}'", list(stops, |&stop| hex_code(stop))),
        };
        let words = [
            ("--input", (self.role == Some(Role::Terms)).then(|| "-".to_owned())),
            ("--mines", (self.role == Some(Role::Mines)).then(|| "-".to_owned())),
            ("--origin", self.origin.map(|(x, y)| format!("{x},{y}"))),
            ("--mod", text(self.modulus)),
            ("--palette", self.ramp.as_ref().map(ramp)),
            ("--reverse", flag(self.reverse)),
            ("--range", self.range.as_ref().map(|(low, high)| format!("{low}:{high}"))),
            ("--log", flag(self.log)),
            ("--background", self.background.map(|colour| format!("'{}'", hex_code(colour)))),
            ("--style", self.style.map(|style| style.to_string())),
            ("--labels", self.labels.map(|labels| labels.to_string())),
            ("--path", flag(self.path)),
            ("--mark", (!self.marks.is_empty()).then(|| list(&self.marks, u64::to_string))),
            ("--legend", flag(self.legend)),
            ("--scale", text(self.scale)),
            ("--shrink", text(self.shrink)),
            ("--width", self.width_mm.map(|width| format!("{width}mm"))),
            ("--dpi", text(self.dpi)),
            ("--compress", self.compression.map(|compression| compression.to_string())),
        ];
        words.into_iter().filter_map(|(option, value)| Some((option, value?))).collect()
    }

    /// The whole command but the output. The user's own terms are taken from standard input.
    pub fn record(&self, region: Option<Region>) -> String {
        let mut words = match &self.subject {
            Subject::Dots(steps) => vec![("hilbert-map --dots", steps.to_string())],
            Subject::Grid(sequence) => self.sequence_words(sequence),
        };
        words.extend(region.map(|region| match (region.rings(), region.window.width(), region.window.height()) {
            (Some(rings), ..) => ("--rings", rings.to_string()),
            (None, width, height) if width == height => ("--size", width.to_string()),
            (None, width, height) => ("--size", format!("{width}x{height}")),
        }));
        words.extend(self.words());
        let parts = words.iter().flat_map(|(option, value)| [*option, value]).filter(|part| !part.is_empty());
        std::iter::once("render").chain(parts).collect::<Vec<_>>().join(" ")
    }

    fn sequence_words(&self, sequence: &Sequence) -> Vec<(&'static str, String)> {
        let (board, has_rule) = (sequence.board, self.role != Some(Role::Terms));
        let (mut words, original) = match sequence.a_number().filter(|_| has_rule) {
            Some(a_number) => (vec![("--oeis", a_number.to_owned())], sequence.original_board()),
            None => {
                let rule = has_rule.then(|| ("--rule", sequence.recipe.rule().to_string()));
                ([("--layout", board.layout.to_string())].into_iter().chain(rule).collect(), Board::new(board.layout))
            }
        };
        words.extend((board.transposed != original.transposed).then(|| ("--transpose", String::new())));
        words.extend((board.start != original.start).then(|| ("--start", board.start.to_string())));
        words
    }
}
