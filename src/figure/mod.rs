//! The builder that joins the rest.

mod advice;
mod builder;
mod cells;
mod checks;
mod colours;
mod compose;
mod crowding;
mod defaults;
mod finishing;
mod highlights;
mod lists;
mod numbers;
mod output;
mod own_data;
mod plot;
mod points;
mod prepare;
mod print;
mod record;
mod supply;
mod table;
mod window;

pub(crate) use highlights::highlighted_file;
pub use output::stop_saving_for_good;
pub use plot::Plot;
pub(crate) use supply::Supply;

use std::fmt;
use std::io::Write;
use std::path::Path;

use image::DynamicImage;

use crate::encode::Format;
use crate::error::Result;
use crate::observer::Observer;
use crate::sequence::{Definition, Sequence};
use crate::settings::Options;
use output::Destination;

/// A picture or table of a [`Sequence`], or of your own terms.
///
/// The methods mirror the options of the command line, and have their defaults. Nothing is checked, read or computed
/// until [`prepare`](Self::prepare), [`save`](Self::save), [`write`](Self::write) or [`to_image`](Self::to_image).
/// The work runs on the current
/// rayon pool, and gives the same bytes with any number of threads. A figure takes any iterator and so is not `Send`:
/// build it on the thread that saves it.
///
/// ```
/// use seqgrid::{Figure, Layout, Palette, Sequence, Style};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = |name| folder.path().join(name);
///
/// // A million cells of minesweeper on the Hilbert curve.
/// Figure::new(Layout::Hilbert).size(1024, 1024).save(path("plot.png"))?;
///
/// // A board for one column of a journal.
/// Figure::new(Sequence::oeis("A274820")?)
///     .rings(4)
///     .style(Style::Board)
///     .path()
///     .mark([0])
///     .width_mm(84.0)
///     .save(path("board.pdf"))?;
///
/// // Your own sequence, from any iterator.
/// Figure::new(Layout::Ulam)
///     .terms((1..).map(|n: u64| n * n))
///     .size(101, 101)
///     .modulo(7)
///     .palette(Palette::Cividis)
///     .reverse()
///     .legend()
///     .save(path("squares.svg"))?;
///
/// // A window far out, averaged down, in colours of your own.
/// Figure::new(Sequence::new(Layout::Square).transposed().with_start(0))
///     .origin(1_000_000, 12_345)
///     .size(400, 300)
///     .shrink(2)
///     .stops([[255, 255, 255], [8, 48, 107]])
///     .range(0, 4)
///     .log()
///     .background([240, 240, 240])
///     .dpi(300)
///     .save(path("far.tiff"))?;
/// # Ok::<(), seqgrid::Error>(())
/// ```
#[must_use = "a figure does nothing until it is saved or written"]
pub struct Figure<'a> {
    subject: Subject,
    options: Options,
    /// The terms, the mines or the grid, whichever the options name.
    supply: Option<Supply<'a>>,
    walk: Option<Supply<'a>>,
    observer: &'a dyn Observer,
}

#[derive(Debug)]
enum Subject {
    Cells(Sequence),
    HilbertMap(u64),
}

impl fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Figure").field(&self.options.command(&self.subject, None)).finish()
    }
}

/// The figure of the program without options: minesweeper on the Hilbert curve, or a [grid](Figure::grid) in rows.
impl Default for Figure<'_> {
    fn default() -> Self {
        let options = Options::default();
        Self::of(Subject::Cells(options.sequence()), options)
    }
}

impl<'a> Figure<'a> {
    fn of(subject: Subject, options: Options) -> Self {
        Self { subject, options, supply: None, walk: None, observer: &() }
    }

    /// A figure of a sequence, or of the minesweeper sequence of a [`Layout`](crate::Layout).
    pub fn new(sequence: impl Into<Sequence>) -> Self {
        let sequence: Sequence = sequence.into();
        let options = Options { layout: Some(sequence.numbering.layout), ..Options::default() };
        Self::of(Subject::Cells(sequence), options)
    }

    /// A figure with the numbering of a sequence but none of its values: the ground for a [`walk`](Self::walk).
    pub fn empty(numbering: impl Into<Sequence>) -> Self {
        Self::new(numbering.into().defined_by(Definition::Nothing))
    }

    /// Gosper's line through H(0), H(1/`steps`), …, H(1) of the [Hilbert map](crate::hilbert_map).
    ///
    /// It takes [`scale`](Self::scale) for the side of the square, [`background`](Self::background), and the options
    /// of the file.
    ///
    /// ```
    /// let picture = seqgrid::Figure::hilbert_dots(96).scale(300).to_image()?;
    /// assert_eq!(picture.width(), picture.height());
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn hilbert_dots(steps: u64) -> Self {
        Self::of_the_map(steps, Options::default())
    }

    pub(crate) fn of_the_map(steps: u64, options: Options) -> Self {
        Self::of(Subject::HilbertMap(steps), options)
    }

    /// The figure that a command line or a call from Python asks for. `open` gets an option's name and its file.
    pub(crate) fn of_options(
        options: Options,
        mut open: impl FnMut(&'static str, &Path) -> Result<Supply<'a>>,
    ) -> Result<Self> {
        options.check_rivals()?;
        options.check_moves()?;
        let mut figure = Self::of(Subject::Cells(options.sequence()), options.clone());
        let mut supply =
            |name, file: &Option<std::path::PathBuf>| file.as_deref().map(|file| open(name, file)).transpose();
        if let Some(terms) = supply("input", &options.input)? {
            figure = figure.with_terms(terms);
        }
        if let Some(mines) = supply("mines", &options.mines)? {
            figure = figure.with_mines(mines);
        }
        if let Some(grid) = supply("grid", &options.grid)? {
            figure = figure.with_grid(grid);
        }
        Ok(Self { walk: supply("walk", &options.walk)?, ..figure })
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Who hears of progress and warnings.
    pub fn observer(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    /// Checks the options, reads what the window needs of any list, and gets the values ready.
    pub fn prepare(mut self) -> Result<Plot> {
        let format = self.options.format.unwrap_or(Format::Png);
        self.check(format)?;
        self.prepare_for(format)
    }

    /// Writes a file in the format of its extension. It appears whole or not at all.
    ///
    /// A symbolic link is followed, and a device or named pipe is written to as it is.
    pub fn save(mut self, path: impl AsRef<Path>) -> Result<()> {
        let (path, observer) = (path.as_ref(), self.observer);
        let format = output::format_of(path, self.options.format)?;
        self.check(format)?;
        let destination = Destination::open(path, format)?;
        self.prepare_for(format)?.deliver(destination, observer)
    }

    /// Streams the file's bytes to any writer.
    pub fn write(self, out: impl Write) -> Result<()> {
        let (format, observer) = (self.options.format.unwrap_or(Format::Png), self.observer);
        if format == Format::Tex {
            return Err(output::needs_two_files());
        }
        self.prepare()?.write(format, out, observer)
    }

    /// The pixels of the PNG, as an 8-bit gray, RGB or RGBA buffer. The format and compression do not apply.
    ///
    /// ```
    /// use seqgrid::{Figure, Layout};
    ///
    /// let picture = Figure::new(Layout::Hilbert).size(2, 2).to_image()?;
    /// assert_eq!(picture.into_luma8().into_raw(), [255 - 34 * 2, 255 - 34 * 3, 0, 0]);
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn to_image(self) -> Result<DynamicImage> {
        let observer = self.observer;
        self.format(Format::Png).prepare()?.to_image(observer)
    }

    /// Settles what the sequence and the figure each may state, and checks the whole.
    fn check(&mut self, format: Format) -> Result<()> {
        self.settle();
        self.options.check(&self.subject, format)
    }
}
