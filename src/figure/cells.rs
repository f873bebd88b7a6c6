//! A figure whose body is cells.

use super::advice;
use super::compose::Drawing;
use super::finishing::{Fitted, check_shown};
use super::plot::Content;
use super::print::Fit;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::grid::{Window, cell};
use crate::layout::Region;
use crate::limits;
use crate::observer::Observer;
use crate::palette::Scale;
use crate::raster::Paint;
use crate::scene::{
    Caption, CellScene, Far, Finish, Inset, Labels, Legend, Lengths, Lettering, Look, Scene, Sheet, Style,
};
use crate::sequence::{Definition, Sequence};
use crate::settings::{self, Options};
use crate::value::Integer;

/// Cells with a disc each, as pixels and as vectors.
const DOTS: usize = 1 << 26;
const VECTOR_DOTS: usize = 1 << 21;

/// The width of an inset's cell in ems: the least, and so much for each character of its labels.
const INSET_PITCH: (f64, f64) = (1.2, 0.5);

/// Its least width in points, and the share of the figure's width at which the inset stops growing all the same.
const INSET_POINTS: f64 = 9.6;
const INSET_SHARE: f64 = 0.48;

pub struct Cells<'a> {
    options: &'a Options,
    region: Region,
    format: Format,
    look: Look,
    finish: Finish,
}

impl<'a> Cells<'a> {
    pub fn new(options: &'a Options, region: Region, format: Format) -> Result<Self> {
        let look = Look {
            style: options.style(),
            labels: options.labels(format),
            path: options.path,
            shrink: options.shrink.map(|factor| factor as usize),
            has_rim: false,
            is_blank: false,
            has_walk: options.walk.is_some(),
        };
        let (limit, window) = (if format.is_vector() { VECTOR_DOTS } else { DOTS }, region.window);
        if look.style == Style::Dots && window.area() > limit && !options.legend_only {
            return Err(Error::limit(format!(
                "{} x {} cells pass the limit of {limit} for dots in {format}; use {}a smaller --size, or a plain plot",
                window.width(),
                window.height(),
                if format.is_vector() && window.area() <= DOTS { "png, " } else { "" },
            )));
        }
        options.insets.iter().try_for_each(|inset| check_shown("--inset", inset.n, region))?;
        Ok(Self { options, region, format, look, finish: options.finish(region, format)? })
    }

    /// The size of the figure if its values are short and its legend is empty. A legend alone has none yet.
    pub fn estimate(mut self) -> Result<Option<Fit>> {
        if self.options.legend_only {
            return Ok(None);
        }
        self.finish.legend = self.options.has_legend().then(Legend::default);
        let is_whole = !self.finish.has_text() && self.options.insets.is_empty() && self.look.labels == Labels::None;
        let fit = self.fit(Lengths { value: 1, number: self.far_labels(false).1 })?.fit;
        if is_whole {
            advice::on_resolution(self.options, &fit, self.format, &())?;
        }
        Ok(Some(fit))
    }

    /// How the cells' numbers are written, and the length of the longest.
    fn far_labels(&self, values_are_numbers: bool) -> (Far, usize) {
        let Self { region, look, .. } = *self;
        if look.labels == Labels::None || look.labels == Labels::Value && !values_are_numbers {
            return (Far::NEAR, 1);
        }
        let (highest, mut lowest) = (region.highest(0).unwrap_or(0), u64::MAX);
        region.each_cell(region.window, |index, _| lowest = lowest.min(index));
        let [lowest, highest] = [lowest.min(highest), highest].map(|index| region.numbering.number_at(index));
        let far = Far::of(lowest, highest);
        (far, far.longest(lowest, highest))
    }

    fn fit(&self, longest: Lengths) -> Result<Fitted<Sheet>> {
        let Self { options, region, format, look, ref finish } = *self;
        let side = region.across().0.max(region.across().1);
        let readable = look.readable_scale(side, region.numbering.is_hex(), longest, !finish.marks.is_empty());
        let mut fitted =
            options.fit_body(finish, readable, format, |scale, hairline| Sheet::new(region, look, scale, hairline))?;
        fitted.fit.is_of_cells = true;
        let sheet = fitted.body;
        if format.is_vector() && sheet.embeds_image() {
            format.check_pixels(if sheet.is_hex() || look.shrink.is_some() { sheet.plot } else { region.window })?;
        }
        Ok(fitted)
    }

    /// On squares it moves inwards from an edge, so as to stay whole.
    fn region_of(&self, inset: settings::Inset) -> Region {
        let Region { numbering, window, .. } = self.region;
        let (centre, size) = (numbering.cell(inset.n - numbering.start), inset.size as i64);
        if numbering.is_hex() {
            return Region::hexagon(numbering, centre, (size - 1) / 2);
        }
        let left = (centre.x - (size - 1) / 2).min(window.right - size).max(window.left);
        let top = (centre.y - size / 2).min(window.bottom - size).max(window.top);
        Region::rectangle(numbering, Window::new(cell(left, top), size as usize, size as usize).intersection(window))
    }

    /// With the length of its labels.
    fn inset(&self, inset: settings::Inset, paint: Paint) -> Result<(Inset, Lengths)> {
        let region = self.region_of(inset);
        let values = paint.values(region.window.intersection(self.region.window))?;
        check_digits(values.iter().map(|number| number.printed_len()).sum())?;
        let value = values.iter().map(|number| number.printed_len()).max().unwrap_or(1);
        let readable =
            INSET_PITCH.0.max(INSET_PITCH.1 * value.min(7) as f64).max(INSET_POINTS / self.options.text_points());
        let room = self.finish.sizing().ems_across().map_or(f64::INFINITY, |ems| INSET_SHARE * ems);
        let pitch = (readable * if region.numbering.is_hex() { 1.2 } else { 1.0 }).min(room / region.across().0 as f64);
        Ok((Inset { region, whole: self.region, pitch }, Lengths { value, number: 1 }))
    }

    pub fn draw<'p>(
        mut self,
        sequence: &Sequence,
        content: &'p Content,
        observer: &'p dyn Observer,
    ) -> Result<Drawing<'p>> {
        let Self { options, region, format, .. } = self;
        let (paint, survey) = options.paint(sequence, content, format, observer)?;
        let dotting = (self.look.style == Style::Dots).then(|| options.dotting(paint, survey));
        self.finish.legend = options.legend(paint, survey, dotting)?;
        self.look.is_blank = sequence.definition == Definition::Nothing;
        let trail = content.walk.as_deref().map(|cells| options.trail(cells));
        if let Some(legend) = &mut self.finish.legend {
            if self.look.is_blank {
                legend.keys.retain(|key| matches!(key.caption, Caption::Words(_)));
            }
            if let Some(trail) = &trail {
                let steps = Scale::new(Integer::Small(1), Integer::Small(trail.cells.len() as i64), false);
                let is_named_by_title = options.legend_title.is_some() && self.look.is_blank;
                legend
                    .add_bar(if is_named_by_title { "" } else { "step" }, steps, None, |along| trail.colour(along))?;
            }
        }
        if options.legend_only {
            return options.legend_alone(&self.finish, format, observer);
        }

        let values_are_numbers = sequence.values_are_numbers();
        if matches!(self.look.labels, Labels::Value | Labels::Both) {
            check_digits(survey.long_digits)?;
        }
        let (far, number) = self.far_labels(values_are_numbers);
        let longest = Lengths { value: if values_are_numbers { number } else { survey.longest() }, number };
        self.finish.statements.extend(far.statement());
        let insets = options.insets.iter().map(|&inset| self.inset(inset, paint));
        let (insets, inset_lengths): (_, Vec<_>) = insets.collect::<Result<_>>()?;
        self.finish.insets = insets;
        // Among text, a pale plot needs a line to end it.
        self.look.has_rim = self.finish.has_text() && paint.colouring.is_gray();

        let fitted = self.fit(longest)?;
        let (sheet, fit) = (fitted.body, &fitted.fit);
        let usual_em = fitted.framed.as_ref().map(|framed| framed.em).filter(|_| self.finish.has_text());
        let usual_em = usual_em.or(fit.pixel_points.map(|points| options.text_points() / points));
        let lettering = Lettering::new(&sheet, longest, far, values_are_numbers, usual_em);
        advice::on_cells(options, &sheet, lettering.smallest(), fit, format, observer);
        if advice::has_many_pixels(fit, format) {
            let was_foreseen = Self::new(options, region, format)?.estimate()?;
            if !was_foreseen.is_some_and(|fit| advice::has_many_pixels(&fit, format)) {
                advice::on_pixels(options, fit, format, observer);
            }
        }

        let mut body = CellScene::new(sheet, paint, lettering);
        body.dotting = dotting;
        body.layer = trail.map(|trail| Box::new(trail) as _);
        let mut scenes: Vec<Box<dyn Scene>> = vec![Box::new(body)];
        let mut smallest = f64::INFINITY;
        for (&sheet, longest) in fitted.framed.iter().flat_map(|framed| &framed.insets).zip(inset_lengths) {
            let lettering = Lettering::new(&sheet, longest, Far::NEAR, false, None);
            smallest = lettering.smallest().map_or(smallest, |em| em.min(smallest));
            let mut inset = CellScene::new(sheet, Paint { is_board: true, mine_symbols: true, ..paint }, lettering);
            inset.layer = content.walk.as_deref().map(|cells| Box::new(options.trail(cells)) as _);
            scenes.push(Box::new(inset));
        }
        fitted.framed.iter().for_each(|framed| advice::on_insets(options, smallest, framed, fit, observer));
        fitted.drawing(scenes, options, format, observer)
    }
}

fn check_digits(digits: usize) -> Result<()> {
    if digits <= limits::LABEL_DIGITS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the labels of the long terms pass the limit of {} digits; use --mod, --labels none or a smaller --size",
        limits::LABEL_DIGITS
    )))
}
