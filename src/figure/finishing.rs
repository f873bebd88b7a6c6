//! From the options to the frames around a body of any kind.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::advice;
use super::compose::Drawing;
use super::print::{Fit, least};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::layout::Region;
use crate::observer::Observer;
use crate::palette::WHITE;
use crate::scene::{Body, Finish, Framed, LegendSide, Scene, Sizing};
use crate::settings::{Options, TextSize};
use crate::text::Font;
use crate::units::{POINTS_IN_A_MILLIMETRE, POINTS_IN_AN_INCH};

const TEXT_POINTS: f64 = 8.0;

/// The resolution of a legend on its own, which is all lines and text.
const LEGEND_DPI: u64 = 600;

const FONT_BYTES: u64 = 128 << 20;

/// A body at its scale, with its frames.
pub struct Fitted<B> {
    pub body: B,
    pub fit: Fit,
    /// `None` where the body is the whole figure.
    pub framed: Option<Framed>,
}

fn read_font(path: &Path) -> Result<Font> {
    let (mut bytes, name) = (Vec::new(), path.display());
    let read = File::open(path).and_then(|file| file.take(FONT_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::io(format_args!("cannot read the font {name}"), &cause))?;
    if bytes.len() as u64 > FONT_BYTES {
        let most = FONT_BYTES >> 20;
        return Err(Error::limit(format!(
            "{name} passes the limit of {most} MiB for a font; give --font a .ttf or .otf file"
        )));
    }
    Font::parse(name, bytes)
}

/// Refuses a number that the figure does not show.
pub fn check_shown(option: &str, n: u64, region: Region) -> Result<()> {
    let refusal = || {
        let way_out = if region.numbering.layout.spiral().is_some() {
            "a larger --count".to_owned()
        } else {
            format!("--around {n}")
        };
        let way_out = if n < region.numbering.start {
            format!("the first is {}", region.numbering.start)
        } else {
            format!("{way_out} shows it")
        };
        Error::usage(format!("{option} {n}: no cell in the figure has that number; {way_out}"))
    };
    region.cell_of(n).map(drop).ok_or_else(refusal)
}

impl Options {
    pub(super) fn text_points(&self) -> f64 {
        self.font_size.map_or(TEXT_POINTS, |TextSize(points)| points)
    }

    /// All but the legend, insets and statements, which depend on the body. It refuses bad text, fonts and numbers.
    pub(super) fn finish(&self, region: Region, format: Format) -> Result<Finish> {
        let font = match &self.font {
            _ if format == Format::Tex => Font::latex(),
            Some(path) => read_font(path)?,
            None => Font::built_in(),
        };
        let dpi = self.dpi.or(self.legend_only.then_some(LEGEND_DPI));
        let sizing = Sizing {
            text: self.text_points(),
            width: self.width_mm().map(|width| width * POINTS_IN_A_MILLIMETRE),
            density: dpi.map(|dpi| dpi as f64 / POINTS_IN_AN_INCH),
            is_vector: format.is_vector(),
        };
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        let mut finish = Finish::new(font, sizing, self.background().unwrap_or(WHITE));
        finish.is_transparent = self.is_transparent();
        finish.title = text(&self.title);
        finish.axes = self.has_axes().then(|| [text(&self.x_label), text(&self.y_label)]);
        finish.legend_title = text(&self.legend_title);
        finish.legend_side = self.legend_side.unwrap_or(LegendSide::Right);
        finish.marks = self.marks.numbers().collect();
        finish.notes = self.notes.iter().map(|note| (note.n, note.text.clone())).collect();

        finish.marks.iter().try_for_each(|&n| check_shown("--mark", n, region))?;
        self.notes.iter().try_for_each(|note| check_shown("--note", note.n, region))?;
        let texts = [&self.title, &self.legend_title, &self.x_label, &self.y_label].into_iter().flatten();
        texts.chain(self.notes.iter().map(|note| &note.text)).try_for_each(|text| finish.check_text(text))?;
        let mut names = self.highlights.iter().filter(|_| self.has_legend());
        names.try_for_each(|whole| finish.check_text(whole.split_once(" as ").map_or("", |(_, name)| name)))?;
        Ok(finish)
    }

    /// `body` takes a scale and the thinnest line, and grows with the scale.
    pub(super) fn fit_body<B: Body>(
        &self,
        finish: &Finish,
        readable_scale: usize,
        format: Format,
        body: impl Fn(usize, f64) -> B,
    ) -> Result<Fitted<B>> {
        let (mut scale, mut lowest) =
            (self.scale.or(self.shrink.filter(|_| !finish.has_text()).map(|_| 1)), readable_scale);
        if finish.has_text() {
            // In a vector file of a given width, a scale shows only in how finely the frames can be placed.
            if let Some(given) = scale.take_if(|_| format.is_vector() && self.width.is_some()) {
                lowest = given as usize;
            }
            lowest = least(lowest, |scale| finish.sizing().suits(body(scale, 1.0).bounds()));
        }
        let (fit, (body, framed)) = self.fit(scale, lowest, format, |scale, hairline| {
            let body = body(scale, hairline);
            let framed = (!finish.is_bare()).then(|| finish.around(&body, hairline)).transpose()?;
            Ok((framed.as_ref().map_or(body.bounds(), |framed| framed.bounds), (body, framed)))
        })?;
        Ok(Fitted { body, fit, framed })
    }

    /// For `--legend-only`. It always has a printed size, so that its text matches that of other figures.
    pub(super) fn legend_alone(
        &self,
        finish: &Finish,
        format: Format,
        observer: &dyn Observer,
    ) -> Result<Drawing<'static>> {
        if finish.legend.as_ref().is_none_or(|legend| legend.bars.is_empty() && legend.keys.is_empty()) {
            return Err(Error::usage("this figure has nothing for a legend to list; leave out --legend-only"));
        }
        let framed = finish.legend_alone()?;
        let dpi = Some(self.dpi.unwrap_or(LEGEND_DPI));
        let (fit, ()) = Self { dpi, ..self.clone() }.fit(Some(1), 1, format, |_, _| Ok((framed.bounds, ())))?;
        advice::on_text(self, &framed, &fit, format, observer);
        Ok(Drawing { scene: framed.with(Vec::new()), pixel_points: fit.pixel_points })
    }
}

impl<B> Fitted<B> {
    /// Puts the scenes of the body and of any insets into their frames, and warns of what will not print well.
    pub fn drawing<'a>(
        self,
        mut scenes: Vec<Box<dyn Scene + 'a>>,
        options: &Options,
        format: Format,
        observer: &dyn Observer,
    ) -> Result<Drawing<'a>> {
        advice::on_resolution(options, &self.fit, format, observer)?;
        let scene = match self.framed {
            Some(framed) => {
                advice::on_text(options, &framed, &self.fit, format, observer);
                framed.with(scenes)
            }
            None => scenes.swap_remove(0),
        };
        Ok(Drawing { scene, pixel_points: self.fit.pixel_points })
    }
}
