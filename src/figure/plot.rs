//! A figure with its values ready.

use std::fmt;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use image::DynamicImage;
use num_bigint::BigInt;

use super::output::{self, Destination};
use super::{Subject, compose, table};
use crate::encode::{self, Format};
use crate::error::{Error, Result};
use crate::grid::{Cell, Window, cell};
use crate::layout::Region;
use crate::observer::Observer;
use crate::palette::Colouring;
use crate::scene::Scene;
use crate::settings::Options;
use crate::source::{Field, Highlight, Survey};
use crate::value::Terms;
use crate::{limits, memory};

/// A [`Figure`](crate::Figure) with its lists read and its values ready, from [`prepare`](crate::Figure::prepare).
///
/// It borrows nothing, is `Send` and `Sync`, and can be asked any number of times. The observer of each call hears of
/// its progress, and may cancel it.
///
/// ```
/// use seqgrid::{Figure, Format, Layout};
///
/// let plot = Figure::new(Layout::Hilbert).size(3, 2).prepare()?;
/// assert_eq!((plot.columns(), plot.rows()), (0..3, 0..2));
/// assert_eq!(plot.numbers(0..3, 1..2)?, [Some(2), Some(3), Some(8)]);
/// assert_eq!(plot.values(2..3, 1..2, &())?, [Some(3.into())]);
/// assert_eq!(plot.command(), "render --layout hilbert --rule minesweeper --size 3x2");
///
/// let (mut png, mut csv) = (Vec::new(), Vec::new());
/// plot.write(Format::Png, &mut png, &())?;
/// plot.write(Format::Csv, &mut csv, &())?;
/// assert_eq!(csv, b"2,3,-1\n-1,-1,3\n");
/// # Ok::<(), seqgrid::Error>(())
/// ```
pub struct Plot {
    pub(super) subject: Subject,
    pub(super) options: Options,
    /// `None` for the Hilbert map, which has no cells.
    pub(super) content: Option<Content>,
}

/// The cells of a plot, and what has been learned about them.
pub(crate) struct Content {
    pub field: Field,
    pub highlights: Vec<Highlight>,
    pub walk: Option<Vec<Cell>>,
    survey: OnceLock<Survey>,
    pub colouring: OnceLock<Colouring>,
}

impl Content {
    pub fn new(field: Field, highlights: Vec<Highlight>, walk: Option<Vec<Cell>>) -> Self {
        Self { field, highlights, walk, survey: OnceLock::new(), colouring: OnceLock::new() }
    }

    pub fn survey(&self, observer: &dyn Observer) -> Result<&Survey> {
        match self.survey.get() {
            Some(survey) => Ok(survey),
            None => Survey::of(&self.field, observer).map(|survey| self.survey.get_or_init(|| survey)),
        }
    }

    /// The survey if it is needed or at hand, and else an empty one.
    pub fn survey_if(&self, is_needed: bool, observer: &dyn Observer) -> Result<&Survey> {
        static EMPTY: Survey = Survey::EMPTY;
        if is_needed { self.survey(observer) } else { Ok(self.survey.get().unwrap_or(&EMPTY)) }
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plot").field(&self.command()).finish()
    }
}

impl Plot {
    pub(crate) fn field(&self) -> Option<&Field> {
        self.content.as_ref().map(|content| &content.field)
    }

    pub(crate) fn region(&self) -> Option<Region> {
        self.field().map(Field::region)
    }

    fn window(&self) -> Window {
        self.region().map_or(Window::sized(0, 0), Region::xy_window)
    }

    /// The x of the window's columns. A layout of points is one column, with a row for each number.
    pub fn columns(&self) -> Range<i64> {
        self.window().columns()
    }

    /// The y of the window's rows.
    pub fn rows(&self) -> Range<i64> {
        self.window().rows()
    }

    /// a(n) for a part of the window, row by row as in the CSV. A mine is −1, and a cell with no value `None`.
    pub fn values(
        &self,
        columns: Range<i64>,
        rows: Range<i64>,
        observer: &dyn Observer,
    ) -> Result<Vec<Option<BigInt>>> {
        let part = self.part(columns, rows)?;
        let mut values = memory::reserved(part.area(), "the values")?;
        for band in part.split(part.width().max(1), part.tile_height()) {
            values.extend(self.terms_in(band, observer)?.values().map(|value| value.to_big()));
        }
        Ok(values)
    }

    /// n for the same cells, or `None` for one that is not shown.
    pub fn numbers(&self, columns: Range<i64>, rows: Range<i64>) -> Result<Vec<Option<u64>>> {
        let part = self.part(columns, rows)?;
        let mut numbers = memory::zeroed(part.area(), "the numbers")?;
        self.each_number(part, |slot, n| numbers[slot] = Some(n));
        Ok(numbers)
    }

    fn part(&self, columns: Range<i64>, rows: Range<i64>) -> Result<Window> {
        let part = Window { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        if part.is_empty() || part.intersection(self.window()) != part {
            return Err(Error::usage(format!("{columns:?} by {rows:?} is not a part of the plot's columns and rows")));
        }
        Ok(part)
    }

    /// The values of a part of the window in x and y.
    pub(crate) fn terms_in(&self, part: Window, observer: &dyn Observer) -> Result<Terms> {
        let Some(Content { field, .. }) = &self.content else { return Ok(Terms::default()) };
        let lattice = field.region().numbering.lattice();
        let tile = Region::flipped(lattice, part);
        let values = field.values(tile, observer)?;
        Ok(if field.region().numbering.is_hex() {
            values.gathered(part.cells().map(|at| tile.slot(lattice.from_xy(at))))
        } else {
            values
        })
    }

    /// Visits the slot and the number of each shown cell in a part of the window in x and y.
    pub(crate) fn each_number(&self, part: Window, mut visit: impl FnMut(usize, u64)) {
        let Some(region @ Region { numbering, .. }) = self.region() else { return };
        let lattice = numbering.lattice();
        region.each_cell(Region::flipped(lattice, part), |index, cell| {
            visit(part.slot(lattice.to_xy(cell)), numbering.number_at(index));
        });
    }

    /// The command line that draws the same figure, without its output. It takes any list on standard input.
    pub fn command(&self) -> String {
        self.options.command(&self.subject, self.region())
    }

    /// As [`Figure::save`](crate::Figure::save).
    pub fn save(&self, path: impl AsRef<Path>, observer: &dyn Observer) -> Result<()> {
        self.save_as(path.as_ref(), self.options.format, observer)
    }

    pub(crate) fn save_as(&self, path: &Path, format: Option<Format>, observer: &dyn Observer) -> Result<()> {
        let format = output::format_of(path, format)?;
        self.check(format)?;
        self.deliver(Destination::open(path, format)?, observer)
    }

    /// Streams the bytes of a file to any writer.
    pub fn write(&self, format: Format, mut out: impl Write, observer: &dyn Observer) -> Result<()> {
        self.check(format)?;
        self.write_as(format, &"the output", &mut out, None, observer)
    }

    /// As [`Figure::to_image`](crate::Figure::to_image).
    pub fn to_image(&self, observer: &dyn Observer) -> Result<DynamicImage> {
        self.crop(0..u32::MAX, 0..u32::MAX, observer)
    }

    /// The pixels of the picture that lie in these columns and rows. No others are drawn.
    pub fn crop(&self, columns: Range<u32>, rows: Range<u32>, observer: &dyn Observer) -> Result<DynamicImage> {
        let scene = self.scene(observer)?;
        let wanted = Window::new(cell(columns.start.into(), rows.start.into()), columns.len(), rows.len());
        let area = wanted.intersection(scene.bounds());
        if area.is_empty() {
            return Err(Error::usage(format!("the picture has no pixels in {columns:?} by {rows:?}")));
        }
        if area.area() as u64 > limits::BUFFERED_PIXELS {
            return Err(Error::limit(format!(
                "{} x {} pixels pass the limit of {} that are held in memory at once; save a png, or use --shrink",
                area.width(),
                area.height(),
                limits::BUFFERED_PIXELS
            )));
        }
        encode::to_image(&*scene, area, observer).map_err(|cause| Error::io("cannot hold the picture", &cause))
    }

    /// What a PNG shows.
    pub(crate) fn scene<'a>(&'a self, observer: &'a dyn Observer) -> Result<Box<dyn Scene + 'a>> {
        self.check(Format::Png)?;
        Ok(compose::compose(self, Format::Png, observer)?.scene)
    }

    fn check(&self, format: Format) -> Result<()> {
        self.options.check(&self.subject, format)?;
        self.region().map_or(Ok(()), |region| self.options.check_region(region, format))
    }

    pub(super) fn deliver(&self, mut destination: Destination, observer: &dyn Observer) -> Result<()> {
        let (format, name) = (destination.format, destination.path.display());
        let (file, picture) = destination.files();
        self.write_as(format, &name, file, picture, observer)?;
        destination.finish()
    }

    fn write_as(
        &self,
        format: Format,
        name: &dyn fmt::Display,
        out: &mut dyn Write,
        picture: Option<(&str, &mut File)>,
        observer: &dyn Observer,
    ) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let written = match &self.content {
            Some(content) if format.is_text() => table::write(&self.options, content, format, observer, &mut out),
            _ => {
                let (drawing, record) = (compose::compose(self, format, observer)?, self.command());
                let page = self.options.page(drawing.pixel_points, &record, observer);
                match picture {
                    Some((name, picture)) => encode::write_tex(&*drawing.scene, page, name, picture, &mut out),
                    None if format == Format::Tex => return Err(output::needs_two_files()),
                    None => encode::write_picture(&*drawing.scene, format, page, &mut out),
                }
            }
        };
        written.and_then(|()| out.flush()).map_err(|cause| Error::writing(name, &cause))
    }
}
