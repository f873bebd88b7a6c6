//! A figure whose body is points.

use super::compose::Drawing;
use super::finishing::Fitted;
use super::plot::Content;
use super::print::Fit;
use crate::encode::Format;
use crate::error::Result;
use crate::layout::{Region, Spiral};
use crate::observer::Observer;
use crate::scene::{Disk, Finish, PointScene, Swarm};
use crate::sequence::Sequence;
use crate::settings::Options;

pub struct Points<'a> {
    options: &'a Options,
    swarm: Swarm,
    format: Format,
    finish: Finish,
}

impl<'a> Points<'a> {
    pub fn new(options: &'a Options, region: Region, spiral: Spiral, format: Format) -> Result<Self> {
        let swarm = Swarm { region, spiral, has_only_mines: false };
        Ok(Self { options, swarm, format, finish: options.finish(region, format)? })
    }

    /// The size of the figure without its legend. A legend alone has none yet.
    pub fn estimate(self) -> Result<Option<Fit>> {
        (!self.options.legend_only).then(|| self.fit().map(|fitted| fitted.fit)).transpose()
    }

    /// Without a scale from the user, what is fitted is the side of the picture.
    fn fit(&self) -> Result<Fitted<Disk>> {
        let disk = if self.options.scale.is_some() { Swarm::at_scale } else { Swarm::of_side };
        let body = |scale, _| disk(self.swarm, scale);
        let fitted = self.options.fit_body(&self.finish, Disk::USUAL_SIDE, self.format, body)?;
        fitted.body.check(self.format.is_vector()).map(|()| fitted)
    }

    pub fn draw<'p>(
        mut self,
        sequence: &Sequence,
        content: &'p Content,
        observer: &'p dyn Observer,
    ) -> Result<Drawing<'p>> {
        let Self { options, format, .. } = self;
        let (paint, survey) = options.paint(sequence, content, format, observer)?;
        let dotting = options.dotting(paint, survey);
        self.finish.legend = options.legend(paint, survey, Some(dotting))?;
        if options.legend_only {
            return options.legend_alone(&self.finish, format, observer);
        }
        self.swarm.has_only_mines = content.field.shows_mines();
        let fitted = self.fit()?;
        let scene = PointScene::new(fitted.body, paint, dotting, format.is_vector())?;
        fitted.drawing(vec![Box::new(scene)], options, format, observer)
    }
}
