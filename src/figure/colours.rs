//! From the options and the values to the colours of a figure, and its legend.

use super::crowding;
use super::plot::Content;
use crate::encode::Format;
use crate::error::Result;
use crate::grid::Cell;
use crate::observer::Observer;
use crate::palette::{Colouring, Colours, Palette, Ramp, WHITE};
use crate::raster::Paint;
use crate::scene::{DotSize, Dotting, Labels, Legend, Trail};
use crate::sequence::{Definition, Sequence};
use crate::settings::{Ends, Options};
use crate::source::Survey;
use crate::value::Terms;

impl Options {
    /// The survey is empty where neither the colours, the legend nor the labels need one.
    pub(super) fn paint<'a>(
        &self,
        sequence: &Sequence,
        content: &'a Content,
        format: Format,
        observer: &'a dyn Observer,
    ) -> Result<(Paint<'a>, &'a Survey)> {
        let (field, is_board, labels) = (&content.field, self.is_board(), self.labels(format));
        let range = Terms::of_big(self.range.clone().into_iter().flat_map(|Ends(low, high)| [low, high]))?;
        let colours = Colours {
            ramp: self.ramp(sequence),
            listed: Vec::new(),
            reverse: self.reverse,
            range: range.get(0).map(Into::into).zip(range.get(1).map(Into::into)),
            log: self.log,
            background: self.background().or((sequence.definition == Definition::Nothing).then_some(WHITE)),
            is_transparent: self.is_transparent(),
            counts_primes: field.counts_primes(),
            counts_mines: field.counting().is_some(),
            shows_mines: field.shows_mines(),
            behind_digits: is_board && labels != Labels::None,
        };
        let shows_values = matches!(labels, Labels::Value | Labels::Both) || self.dot_size == Some(DotSize::Value);
        let needs_survey = colours.needs_survey() || self.has_unordered_colours() || self.has_legend() || shows_values;
        let survey = content.survey_if(needs_survey, observer)?;
        let colours = colours.settled(survey, sequence.modulus, is_board)?;
        let colouring = content.colouring.get_or_init(|| Colouring::new(colours, survey));
        if let Definition::Terms(listed) = &sequence.definition
            && !(self.log || self.range.is_some() || self.has_unordered_colours())
            && crowding::is_crowded(&listed.terms, sequence.modulus, colouring.scale())
        {
            observer
                .warning("a few terms are so far from the rest that most cells get one colour; try --log or --range");
        }
        // A cell that shows its number has no room for the mine symbol, so it is black as in a plot.
        let mine_symbols = is_board && labels != Labels::Number;
        Ok((Paint { field, colouring, highlights: &content.highlights, observer, is_board, mine_symbols }, survey))
    }

    pub(super) fn has_unordered_colours(&self) -> bool {
        self.ramp == Some(Ramp::Named(Palette::Distinct))
    }

    pub(super) fn dotting<'a>(&self, paint: Paint<'a>, survey: &Survey) -> Dotting<'a> {
        let scale = paint.colouring.scale();
        let ends = if self.range.is_some() { Some((scale.low, scale.high)) } else { survey.extremes() };
        Dotting::new(paint, self.dot_size.unwrap_or(DotSize::Equal), ends)
    }

    pub(super) fn trail<'a>(&self, cells: &'a [Cell]) -> Trail<'a> {
        Trail { cells, ramp: self.ramp.clone().unwrap_or(Ramp::Named(Palette::Viridis)), reverse: self.reverse }
    }

    pub(super) fn legend(&self, paint: Paint, survey: &Survey, dotting: Option<Dotting>) -> Result<Option<Legend>> {
        let spans_the_range = self.legend_only && self.range.is_some();
        let legend = || Legend::new(paint, survey, dotting, self.has_unordered_colours(), spans_the_range);
        self.has_legend().then(legend).transpose()
    }
}
