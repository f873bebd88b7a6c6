//! Refuses options that are out of range or contradict each other, before any work.

use super::Subject;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::layout::Region;
use crate::limits::{self, within};
use crate::observer::Observer;
use crate::palette::Ramp;
use crate::rule::{Recipe, Rule};
use crate::scene::{Labels, Style};
use crate::sequence::{Definition, MineChoice, Sequence};
use crate::settings::{Ends, Options, TextSize, Uses};
use crate::units::POINTS_IN_A_MILLIMETRE;

fn refuse(is_wrong: bool, message: &str) -> Result<()> {
    if is_wrong { Err(Error::usage(message)) } else { Ok(()) }
}

impl Options {
    pub(super) fn check(&self, subject: &Subject, format: Format) -> Result<()> {
        self.check_numbers()?;
        self.check_format(format)?;
        match subject {
            Subject::Cells(sequence) => self.check_cells(sequence, format),
            &Subject::HilbertMap(steps) => {
                within("--dots", Some(steps), limits::DOTS)?;
                refuse(format.is_text(), "the dots are a picture; use png, tiff, webp, svg, pdf or eps")?;
                refuse(self.size.is_some(), "--size has no effect on the dots; use --scale")?;
                self.check_uses(Uses::MAP, "the dots")
            }
        }
    }

    fn check_format(&self, format: Format) -> Result<()> {
        let file = format!("a {format} file");
        let no_effect = |is_given, option| refuse(is_given, &format!("{option} has no effect on {file}; leave it out"));
        match format {
            Format::Csv => self.check_uses(Uses::CSV, &file)?,
            Format::Txt => {
                refuse(
                    self.style.is_some_and(|style| style != Style::Board),
                    "a txt file is a board; leave out --style",
                )?;
                self.check_uses(Uses::TXT, &file)?;
            }
            Format::Tiff | Format::Webp => no_effect(self.compression.is_some(), "--compress")?,
            Format::Eps => refuse(self.is_transparent(), "eps has no transparency for --background none; use pdf")?,
            Format::Tex => {
                refuse(self.font.is_some(), "LaTeX sets a tex figure in the paper's font; leave out --font")?
            }
            _ => {}
        }
        no_effect(self.indexed && format != Format::Png, "--indexed")
    }

    fn check_numbers(&self) -> Result<()> {
        within("--scale", self.scale, limits::SIDE as u64)?;
        within("--shrink", self.shrink, limits::SIDE as u64)?;
        within("--dpi", self.dpi, limits::DPI)?;
        self.insets.iter().try_for_each(|inset| within("the size of --inset", Some(inset.size), limits::INSET))?;
        for (option, given, most) in [
            ("--mark", self.marks.numbers().count(), limits::MARKS),
            ("--highlight", self.highlights.len(), limits::HIGHLIGHTS),
            ("--note", self.notes.len(), limits::NOTES),
            ("--inset", self.insets.len(), limits::INSETS),
        ] {
            if given > most {
                return Err(Error::limit(format!(
                    "{option} passes the limit of {most}; give fewer, or one --highlight @FILE for many cells"
                )));
            }
        }
        let texts = [&self.title, &self.legend_title, &self.x_label, &self.y_label].into_iter().flatten();
        let mut texts = texts.chain(self.notes.iter().map(|note| &note.text));
        if texts.any(|text| text.chars().count() > limits::TEXT) {
            return Err(Error::limit(format!("a text passes the limit of {} characters; shorten it", limits::TEXT)));
        }
        if let Some(width) = self.width_mm() {
            refuse(width.is_nan() || width < 1.0, "--width must be at least 1mm")?;
            if width * POINTS_IN_A_MILLIMETRE > limits::PAGE_POINTS + 1e-6 {
                return Err(Error::limit("--width passes the limit of 200in; give a smaller one"));
            }
        }
        let is_odd = |TextSize(points)| !(1.0..=1000.0).contains(&points);
        refuse(self.font_size.is_some_and(is_odd), "--font-size must be from 1pt to 1000pt")?;
        refuse(
            self.range.as_ref().is_some_and(|Ends(low, high)| low >= high),
            "--range LO:HI needs LO below HI; --reverse flips the ramp",
        )?;
        refuse(
            matches!(&self.ramp, Some(Ramp::Stops(stops)) if stops.len() < 2),
            "a ramp needs two colours or more, as in --palette '#ffffff,#08306b'",
        )
    }

    fn check_cells(&self, sequence: &Sequence, format: Format) -> Result<()> {
        sequence.check_drawable()?;
        sequence.check()?;
        self.check_files()?;
        let (numbering, layout) = (sequence.numbering, sequence.numbering.layout);
        if layout.spiral().is_some() {
            let reason = format!("the points of {layout} lie on no grid");
            refuse(format == Format::Txt, &format!("{reason}, so they have no txt board; use csv"))?;
            refuse(self.style.is_some_and(|style| style != Style::Dots), &format!("{reason}; leave out --style"))?;
            self.check_uses(Uses::POINTS, &format!("{layout}, whose points lie on no grid (--count says how many)"))?;
        }
        refuse(
            numbering.is_hex() && self.origin.is_some(),
            "--origin is for square grids; on hexagons use --centre X,Y",
        )?;
        refuse(numbering.is_hex() && self.has_axes(), "axes are for squares and points, not hexagons; leave them out")?;
        refuse(
            self.dot_size.is_some() && self.style() != Style::Dots,
            "--dot-size is for --style dots; leave out one of them",
        )?;
        if self.shrink.is_some() {
            refuse(self.scale.is_some(), "--scale enlarges and --shrink reduces; give only one of them")?;
            refuse(
                self.is_decorated(format) || self.style() == Style::Dots,
                "--shrink leaves no room for a board, dots, labels or a path; leave it out",
            )?;
        }
        let has_own_values = self.input.is_some() || self.mines.is_some();
        let hides_values = match self.labels(format) {
            Labels::Number => sequence.modulus.is_some() || has_own_values,
            Labels::None => sequence.modulus.is_some(),
            _ => false,
        };
        refuse(
            format == Format::Txt && hides_values,
            "with these --labels a txt file shows no values, so --input, --mines or --mod is lost; use --labels value",
        )
    }

    pub(super) fn check_moves(&self) -> Result<()> {
        let has_other_rule = self.rule.is_some_and(|rule| rule != Rule::Greedy);
        refuse(self.moves.is_some() && has_other_rule, "--moves is for --rule greedy; leave out one of them")
    }

    pub(crate) fn check_files(&self) -> Result<()> {
        let has_list = self.input.is_some() || self.mines.is_some() || self.walk.is_some();
        refuse(
            self.column.is_some() && !has_list,
            "--column picks from the table of --input, --mines or --walk; give one",
        )?;
        refuse(self.by_index && self.input.is_none(), "--by-index places the terms of --input; give that too")
    }

    /// Refuses a region with too many cells to decorate.
    pub(super) fn check_region(&self, region: Region, format: Format) -> Result<()> {
        let limit = if format.is_vector() { limits::VECTOR_CELLS } else { limits::DECORATED_CELLS };
        if !format.is_text() && self.is_decorated(format) && region.window.area() > limit {
            return Err(Error::limit(format!(
                "{} x {} cells pass the limit of {limit} for a board, labels or a path in {format}; \
                 use {}a smaller --size, or a plain plot",
                region.window.width(),
                region.window.height(),
                if format.is_vector() { "png, " } else { "" },
            )));
        }
        Ok(())
    }

    /// Warns of options that are allowed together, though one then changes nothing.
    pub(super) fn warn_of_the_idle(&self, sequence: &Sequence, format: Format, observer: &dyn Observer) {
        let idle = |is_idle: bool, option: &str, reason: &str| {
            if is_idle {
                observer.warning(&format!("{option} has no effect here, as {reason}"));
            }
        };
        let (rule, labels) = (sequence.recipe().map(Recipe::rule), self.labels(format));
        let source = match sequence.definition {
            Definition::Formula(_) => Some("--formula"),
            Definition::Terms(_) => Some("--input"),
            Definition::Grid(_) => Some("--grid"),
            _ if matches!(sequence.mines, MineChoice::Condition(_)) => Some("--mines-if"),
            _ => (sequence.a_number().is_none() && rule != Some(Rule::Minesweeper)).then_some("--rule"),
        };
        let has_mines = matches!(rule, Some(Rule::Minesweeper | Rule::Mines));
        let shows_nothing =
            labels == Labels::Number && rule != Some(Rule::Number) || labels == Labels::None && !has_mines;
        if let Some(option) = source.filter(|_| format == Format::Txt) {
            idle(shows_nothing, option, &format!("--labels {labels} shows no values; --labels value does"));
        }
        idle(sequence.modulus.is_some() && rule == Some(Rule::Mines), "--mod", "this rule has only mines and zeros");
        let has_formula = matches!(source, Some("--formula" | "--mines-if")) || !self.highlights.is_empty();
        idle(sequence.steps.is_some() && !has_formula, "--steps", "there is no formula");
        if !self.has_legend() && self.highlights.iter().any(|highlight| highlight.contains(" as ")) {
            observer.warning("the text after `as` in --highlight shows only in a legend; add --legend");
        }
        let texts = [&self.title, &self.legend_title, &self.x_label, &self.y_label].into_iter().flatten();
        let mut texts = texts.chain(self.notes.iter().map(|note| &note.text));
        if format != Format::Tex && texts.any(|text| has_mathematics(text)) {
            observer.warning("text between $ signs prints as it is typed; write a .tex file for LaTeX to set it");
        }
    }
}

fn has_mathematics(text: &str) -> bool {
    let closed = text.rsplit_once('$').map_or("", |(before, _)| before);
    closed.split('$').skip(1).step_by(2).any(|inside| inside.contains(['\\', '^', '_']))
}
