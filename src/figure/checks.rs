//! Refuses options that are out of range or contradict each other, before any work.

use super::options::{Options, Size, Subject};
use super::supply::Role;
use crate::encode::Format;
use crate::error::{Error, Result};

use crate::layout::Region;
use crate::limits;
use crate::oeis::Sequence;
use crate::palette::Ramp;
use crate::rule::Recipe;
use crate::scene::{Labels, Style};

fn refuse(is_wrong: bool, message: &str) -> Result<()> {
    if is_wrong { Err(Error::usage(message)) } else { Ok(()) }
}

fn within(option: &str, value: Option<u64>, most: u64) -> Result<()> {
    match value {
        Some(0) => Err(Error::usage(format!("{option} must be at least 1"))),
        Some(value) if value > most => {
            Err(Error::limit(format!("{option} {value} passes the limit of {most}; give a smaller number")))
        }
        _ => Ok(()),
    }
}

/// Refuses the first option that is given and that `applies` does not accept.
fn only(given: &[&str], applies: impl Fn(&str) -> bool, subject: &str) -> Result<()> {
    match given.iter().find(|option| !applies(option)) {
        Some(option) => Err(Error::usage(format!("{option} has no effect on {subject}; leave it out"))),
        None => Ok(()),
    }
}

impl Options {
    pub fn check(&self, format: Format) -> Result<()> {
        self.check_numbers()?;
        let words = self.words();
        let given: Vec<&str> = words.iter().map(|(option, _)| *option).collect();
        let picks_cells = |option: &str| ["--input", "--mines", "--origin", "--mod"].contains(&option);
        let file = format!("a {format} file");
        match format {
            Format::Csv => only(&given, picks_cells, &file)?,
            Format::Txt => {
                refuse(self.style == Some(Style::Plot), "a txt file is a board; leave out --style plot")?;
                only(
                    &given,
                    |option| picks_cells(option) || ["--style", "--labels", "--path"].contains(&option),
                    &file,
                )?;
            }
            Format::Tiff | Format::Webp => only(&given, |option| option != "--compress", &file)?,
            _ => {}
        }
        match &self.subject {
            Subject::Grid(sequence) => self.check_grid(sequence, format),
            &Subject::Dots(steps) => {
                within("--dots", Some(steps), limits::DOTS)?;
                refuse(format.is_text(), "the dots are a picture; use png, tiff, webp, svg, pdf or eps")?;
                refuse(self.size.is_some(), "--size has no effect on the dots; use --scale")?;
                only(
                    &given,
                    |option| ["--scale", "--background", "--width", "--dpi", "--compress"].contains(&option),
                    "the dots",
                )
            }
        }
    }

    fn check_numbers(&self) -> Result<()> {
        within("--scale", self.scale, limits::SIDE as u64)?;
        within("--shrink", self.shrink, limits::SIDE as u64)?;
        within("--dpi", self.dpi, limits::DPI)?;
        within("--mod", self.modulus, limits::LAST_NUMBER)?;
        if self.marks.len() > limits::MARKS {
            return Err(Error::limit(format!("--mark passes the limit of {} cells; use --mines", limits::MARKS)));
        }
        if let Some(width) = self.width_mm {
            refuse(width.is_nan() || width < 1.0, "--width must be at least 1mm")?;
            if width * 72.0 / 25.4 > limits::PAGE_POINTS + 1e-6 {
                return Err(Error::limit("--width passes the limit of 200in; give a smaller one"));
            }
        }
        refuse(
            self.range.as_ref().is_some_and(|(low, high)| low >= high),
            "--range LO:HI needs LO below HI; --reverse flips the ramp",
        )?;
        refuse(
            matches!(&self.ramp, Some(Ramp::Stops(stops)) if stops.len() < 2),
            "a ramp needs two colours or more, as in --palette '#ffffff,#08306b'",
        )
    }

    fn check_grid(&self, sequence: &Sequence, format: Format) -> Result<()> {
        sequence.check_drawable()?;
        let (board, is_hex) = (sequence.board, sequence.board.is_hex());
        refuse(
            is_hex && self.origin.is_some(),
            "--origin is for square grids, and hex is always centred; leave it out",
        )?;
        refuse(
            self.role == Some(Role::Mines) && !matches!(sequence.recipe, Recipe::Count(_)),
            "--mines needs a rule with mines; use --rule minesweeper or --rule mines",
        )?;
        if self.shrink.is_some() {
            refuse(self.scale.is_some(), "--scale enlarges and --shrink reduces; give only one of them")?;
            refuse(self.is_decorated(format), "--shrink leaves no room for a board, labels or a path; leave it out")?;
        }
        let hides_values = match self.labels(format) {
            Labels::Value => false,
            Labels::Number => self.modulus.is_some() || self.role.is_some(),
            Labels::None => self.modulus.is_some(),
        };
        refuse(
            format == Format::Txt && hides_values,
            "with these --labels a txt file shows no values, so --input, --mines or --mod is lost; use --labels value",
        )?;
        if self.origin.is_some_and(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) > limits::COORDINATE) {
            return Err(Error::limit(
                "--origin passes the limit of 2^40, where no cell has a number below 2^63; stay nearer the first cell",
            ));
        }
        match self.size {
            Some(Size::Rings(_)) if !board.is_centred() => {
                Err(Error::usage(format!("--rings is for hex and ulam; give {} a --size", board.layout)))
            }
            Some(Size::Cells(width, height)) if is_hex && width != height => {
                Err(Error::usage("a hexagon has one size; give --size N or --rings R"))
            }
            _ => self.region(sequence, format).map(drop),
        }
    }

    /// The cells that the figure shows, checked against the limits. `None` where the number of terms decides.
    pub fn region(&self, sequence: &Sequence, format: Format) -> Result<Option<Region>> {
        let Some((width, height)) = self.size(sequence, format).map(Size::cells) else { return Ok(None) };
        refuse(width == 0 || height == 0, "--size must be at least 1")?;
        let (side, area) = (limits::SIDE as u64, limits::AREA);
        if width.max(height) > side || width * height > area {
            return Err(Error::limit(match self.size {
                Some(Size::Rings(rings)) => {
                    format!("{rings} rings pass the limit of {}; give fewer", (area.isqrt() - 1) / 2)
                }
                _ => format!(
                    "{width} x {height} cells pass the limit of {side} a side and {area} in all; use a smaller --size{}",
                    if sequence.board.is_hex() { "" } else { ", and --origin for the other parts" }
                ),
            }));
        }
        self.checked(Region::at_origin(sequence.board, width as usize, height as usize), sequence, format).map(Some)
    }

    /// Places a region, and refuses it where it passes a limit.
    pub fn checked(&self, region: Region, sequence: &Sequence, format: Format) -> Result<Region> {
        let region = self.placed(region);
        self.recipe(sequence).check_region(region)?;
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
        Ok(region)
    }
}
