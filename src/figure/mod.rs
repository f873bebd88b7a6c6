//! The builder that joins the rest.

mod checks;
mod crowding;
mod dots;
mod grid;
mod options;
mod output;
mod prepare;
mod print;
mod record;
mod supply;
mod table;

pub use output::stop_saving_for_good;

use std::fmt;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use image::DynamicImage;
use num_bigint::BigInt;

use crate::encode::{self, Compression, Format, Page};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::oeis::Sequence;
use crate::palette::{Palette, Ramp};
use crate::scene::{Labels, Scene, Style};
use options::{Options, Size, Subject};
use output::Output;
use supply::{Role, Supply};

/// A picture or table of a [`Sequence`], or of your own terms.
///
/// The methods mirror the options of the command line, and have their defaults. Nothing is checked, read or computed
/// until [`save`](Self::save), [`write`](Self::write) or [`to_image`](Self::to_image). The work runs on the current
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
    options: Options,
    supply: Option<Supply<'a>>,
    observer: &'a dyn Observer,
}

impl fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<'a> Figure<'a> {
    /// A figure of a sequence, or of the minesweeper sequence of a [`Layout`](crate::Layout).
    pub fn new(sequence: impl Into<Sequence>) -> Self {
        Self { options: Options::new(Subject::Grid(sequence.into())), supply: None, observer: &() }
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
        Self { options: Options::new(Subject::Dots(steps)), supply: None, observer: &() }
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    fn supplied(mut self, role: Role, supply: Supply<'a>) -> Self {
        self.options.role = Some(role);
        self.supply = Some(supply);
        self
    }

    /// Draws these terms in place of the rule or any mines, the first in the first cell.
    ///
    /// With a size, only the terms that it needs are taken, so the iterator may be endless. Without one, the figure
    /// is the smallest that holds them all.
    pub fn terms(self, terms: impl IntoIterator<Item: Into<BigInt> + 'a, IntoIter: 'a>) -> Self {
        self.supplied(Role::Terms, Supply::Iterator(Box::new(terms.into_iter().map(Into::into))))
    }

    /// As [`terms`](Self::terms), from a b-file, a list or a spreadsheet. `name` is for messages.
    ///
    /// ```
    /// use seqgrid::{Figure, Format, Layout};
    ///
    /// let (b_file, mut csv) = ("1 5\n2 -3\n3 0\n4 12\n", Vec::new());
    /// Figure::new(Layout::ZOrder).read_terms("b.txt", b_file.as_bytes()).format(Format::Csv).write(&mut csv)?;
    /// assert_eq!(csv, b"5,-3\n0,12\n");
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn read_terms(self, name: &str, source: impl Read + 'a) -> Self {
        self.supplied(Role::Terms, Supply::File(name.to_owned(), Box::new(source)))
    }

    /// Takes these numbers as the mines, in place of the primes or any terms. Nothing is known past the largest.
    ///
    /// They may come in any order, so the iterator is read to its end.
    ///
    /// ```
    /// use seqgrid::{Figure, Format, Layout};
    ///
    /// let mut text = Vec::new();
    /// Figure::new(Layout::Square).mines((1..=4).map(|n| n * n)).size(3, 2).format(Format::Txt).write(&mut text)?;
    /// assert_eq!(text, b"* * *\n2 3 3\n");
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn mines(self, mines: impl IntoIterator<Item: Into<BigInt> + 'a, IntoIter: 'a>) -> Self {
        self.supplied(Role::Mines, Supply::Iterator(Box::new(mines.into_iter().map(Into::into))))
    }

    /// As [`mines`](Self::mines), from any text that [`read_terms`](Self::read_terms) takes.
    pub fn read_mines(self, name: &str, source: impl Read + 'a) -> Self {
        self.supplied(Role::Mines, Supply::File(name.to_owned(), Box::new(source)))
    }

    /// The cells across and down. On hexagons the two must be equal, and give ⌊(`width` − 1)/2⌋ rings.
    pub fn size(self, width: u64, height: u64) -> Self {
        self.with(|options| options.size = Some(Size::Cells(width, height)))
    }

    /// The size of a spiral, as full rings around its first cell.
    pub fn rings(self, rings: u64) -> Self {
        self.with(|options| options.size = Some(Size::Rings(rings)))
    }

    /// The top-left cell of the window, on square grids.
    pub fn origin(self, x: i64, y: i64) -> Self {
        self.with(|options| options.origin = Some((x, y)))
    }

    /// Replaces each value by its remainder, from 0 to `modulus` − 1. Mines stay mines.
    pub fn modulo(self, modulus: u64) -> Self {
        self.with(|options| options.modulus = Some(modulus))
    }

    /// The ramp of colours.
    pub fn palette(self, palette: Palette) -> Self {
        self.with(|options| options.ramp = Some(Ramp::Named(palette)))
    }

    /// Your own ramp, through two or more evenly spaced colours of red, green and blue.
    pub fn stops(self, stops: impl IntoIterator<Item = [u8; 3]>) -> Self {
        self.with(|options| options.ramp = Some(Ramp::Stops(stops.into_iter().collect())))
    }

    /// Flips the ramp. Mines stay black.
    pub fn reverse(self) -> Self {
        self.with(|options| options.reverse = true)
    }

    /// The values at the two ends of the ramp. Those beyond take the colour of the end.
    pub fn range(self, low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        self.with(|options| options.range = Some((low.into(), high.into())))
    }

    /// Spreads the ramp by log(1 + |a(n)|), with the sign of a(n).
    pub fn log(self) -> Self {
        self.with(|options| options.log = true)
    }

    /// The red, green and blue of all that is not a cell with a value.
    pub fn background(self, colour: [u8; 3]) -> Self {
        self.with(|options| options.background = Some(colour))
    }

    /// A plot or a board.
    pub fn style(self, style: Style) -> Self {
        self.with(|options| options.style = Some(style))
    }

    /// The text in each cell.
    pub fn labels(self, labels: Labels) -> Self {
        self.with(|options| options.labels = Some(labels))
    }

    /// Draws the line through the cells in the order of n.
    pub fn path(self) -> Self {
        self.with(|options| options.path = true)
    }

    /// Outlines the cells with these numbers too.
    pub fn mark(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        self.with(|options| options.marks.extend(numbers.into_iter().take(crate::limits::MARKS + 1)))
    }

    /// Adds a swatch for each value where they are few, else a colour bar.
    pub fn legend(self) -> Self {
        self.with(|options| options.legend = true)
    }

    /// The pixels across a cell.
    pub fn scale(self, pixels: u64) -> Self {
        self.with(|options| options.scale = Some(pixels))
    }

    /// One pixel for `factor` × `factor` cells: the mean of their colours.
    pub fn shrink(self, factor: u64) -> Self {
        self.with(|options| options.shrink = Some(factor))
    }

    /// The printed width of the whole figure, in millimetres.
    pub fn width_mm(self, millimetres: f64) -> Self {
        self.with(|options| options.width_mm = Some(millimetres))
    }

    /// With a width, the least dots an inch (300 if not set). Without one, exactly that many.
    pub fn dpi(self, dpi: u64) -> Self {
        self.with(|options| options.dpi = Some(dpi))
    }

    /// The file's format, where no extension names it. The default is PNG.
    pub fn format(self, format: Format) -> Self {
        self.with(|options| options.format = Some(format))
    }

    /// How hard to work for a small PNG, or a small image inside a vector file.
    pub fn compression(self, compression: Compression) -> Self {
        self.with(|options| options.compression = Some(compression))
    }

    /// Who hears of progress and warnings.
    pub fn observer(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    /// Writes a file in the format of its extension. It appears whole or not at all.
    ///
    /// A symbolic link is followed, and a device or named pipe is written to as it is.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = output::format_of(path, self.options.format)?;
        self.options.check(format)?;
        let mut output = Output::open(path)?;
        self.write_as(format, &path.display(), output.file())?;
        output.finish()
    }

    /// Streams the file's bytes to any writer.
    pub fn write(self, mut out: impl Write) -> Result<()> {
        let format = self.options.format.unwrap_or(Format::Png);
        self.options.check(format)?;
        self.write_as(format, &"the output", &mut out)
    }

    /// The pixels of the PNG, as an 8-bit gray or RGB buffer. There is no file, so its format and compression do not apply.
    ///
    /// ```
    /// use seqgrid::{Figure, Layout};
    ///
    /// let picture = Figure::new(Layout::Hilbert).size(2, 2).to_image()?;
    /// assert_eq!(picture.into_luma8().into_raw(), [255 - 34 * 2, 255 - 34 * 3, 0, 0]);
    /// # Ok::<(), seqgrid::Error>(())
    /// ```
    pub fn to_image(mut self) -> Result<DynamicImage> {
        self.options.compression = None;
        // A buffer has the limits of a TIFF, which is written from one.
        self.options.check(Format::Tiff)?;
        let image = self.compose(Format::Tiff, |scene, page| encode::to_image(scene, page.observer))?;
        image.map_err(|cause| Error::io("cannot hold the picture", &cause))
    }

    fn write_as(self, format: Format, name: &dyn fmt::Display, out: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let written = match &self.options.subject {
            Subject::Grid(sequence) if format.is_text() => {
                table::write(&self.options, sequence, self.supply, format, self.observer, &mut out)?
            }
            _ => self.compose(format, |scene, page| encode::write_picture(scene, format, page, &mut out))?,
        };
        written.and_then(|()| out.flush()).map_err(|cause| Error::writing(name, &cause))
    }

    /// Builds the scene, and lends it to `draw`.
    fn compose<T>(self, format: Format, draw: impl FnOnce(&dyn Scene, Page) -> io::Result<T>) -> Result<io::Result<T>> {
        match &self.options.subject {
            Subject::Grid(sequence) => grid::compose(&self.options, sequence, self.supply, format, self.observer, draw),
            &Subject::Dots(steps) => dots::compose(&self.options, steps, format, self.observer, draw),
        }
    }
}
