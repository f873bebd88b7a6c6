//! The methods of the builder that each set one option.

use std::path::Path;

use num_bigint::BigInt;

use super::Figure;
use crate::encode::{Compression, Format};
use crate::limits;
use crate::palette::{Palette, Ramp};
use crate::scene::{DotSize, Labels, LegendSide, Style};
use crate::settings::{Background, Ends, Inset, Millimetres, Note, Pair, Size, TextSize};

impl Figure<'_> {
    /// The cells across and down. On hexagons the two must be equal, and give ⌊(`width` − 1)/2⌋ rings.
    pub fn size(self, width: u64, height: u64) -> Self {
        self.with(|options| (options.size, options.rings) = (Some(Size::Cells(width, height)), None))
    }

    /// One size in the layout's own shape: the cells a side, across the hexagon, or the rows of a triangle or strip.
    pub fn side(self, cells: u64) -> Self {
        self.with(|options| (options.size, options.rings) = (Some(Size::Side(cells)), None))
    }

    /// The size of a spiral, as full rings around its first cell.
    pub fn rings(self, rings: u64) -> Self {
        self.with(|options| (options.size, options.rings) = (None, Some(rings)))
    }

    /// The top-left cell of the window, on square grids.
    pub fn origin(self, x: i64, y: i64) -> Self {
        self.unplaced().with(|options| options.origin = Some(Pair(x, y)))
    }

    /// The window's middle cell. On hexagons x = q and y = −r, and the window is rings about it.
    pub fn centre(self, x: i64, y: i64) -> Self {
        self.unplaced().with(|options| options.centre = Some(Pair(x, y)))
    }

    /// Centres the window on the cell with this number.
    pub fn around(self, n: u64) -> Self {
        self.unplaced().with(|options| options.around = Some(n))
    }

    fn unplaced(self) -> Self {
        self.with(|options| (options.origin, options.centre, options.around) = (None, None, None))
    }

    /// Draws only the first so many numbers, by default in the smallest window that holds them.
    pub fn count(self, count: u64) -> Self {
        self.with(|options| options.count = Some(count))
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
        self.with(|options| options.range = Some(Ends(low.into(), high.into())))
    }

    /// Spreads the ramp by log(1 + |a(n)|), with the sign of a(n).
    pub fn log(self) -> Self {
        self.with(|options| options.log = true)
    }

    /// The red, green and blue of all that is not a cell with a value.
    pub fn background(self, colour: [u8; 3]) -> Self {
        self.with(|options| options.background = Some(Background::Colour(colour)))
    }

    /// Leaves unpainted all that is not a cell with a value.
    pub fn transparent(self) -> Self {
        self.with(|options| options.background = Some(Background::Transparent))
    }

    /// How large the discs are. It turns on [`Style::Dots`].
    pub fn dot_size(self, size: DotSize) -> Self {
        self.with(|options| options.dot_size = Some(size))
    }

    /// A plot, a board or discs.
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
        self.with(|options| options.marks.0.extend(numbers.into_iter().take(limits::MARKS + 1).map(|n| n..=n)))
    }

    /// Paints the cells where a formula in `n`, `x`, `y` and `value` is not 0. The later highlight wins.
    ///
    /// The text is `[COLOUR:] CONDITION [as TEXT]`, as in `red: issquare(n) as squares`. `@FILE` in place of the
    /// condition means the numbers in that file.
    pub fn highlight(self, text: &str) -> Self {
        self.with(|options| options.highlights.push(text.to_owned()))
    }

    /// Adds text with a line to the cell with this number.
    pub fn note(self, n: u64, text: &str) -> Self {
        self.with(|options| options.notes.push(Note { n, text: text.to_owned() }))
    }

    /// Enlarges `size` × `size` cells about this number as a board.
    pub fn inset(self, n: u64, size: u64) -> Self {
        self.with(|options| options.insets.push(Inset { n, size }))
    }

    /// Adds a swatch for each value where they are few, else a colour bar.
    pub fn legend(self) -> Self {
        self.with(|options| options.legend = true)
    }

    /// Adds a legend with this title.
    pub fn legend_title(self, title: &str) -> Self {
        self.with(|options| options.legend_title = Some(title.to_owned()))
    }

    /// Adds a legend on this side.
    pub fn legend_side(self, side: LegendSide) -> Self {
        self.with(|options| options.legend_side = Some(side))
    }

    /// Draws the legend with no plot, for panels that share one.
    pub fn legend_only(self) -> Self {
        self.with(|options| options.legend_only = true)
    }

    /// A title above the plot.
    pub fn title(self, title: &str) -> Self {
        self.with(|options| options.title = Some(title.to_owned()))
    }

    /// Adds a frame with ticks at round x and y, on squares and points.
    pub fn axes(self) -> Self {
        self.with(|options| options.axes = true)
    }

    /// Adds axes, with this text under x.
    pub fn x_label(self, text: &str) -> Self {
        self.with(|options| options.x_label = Some(text.to_owned()))
    }

    /// Adds axes, with this text beside y.
    pub fn y_label(self, text: &str) -> Self {
        self.with(|options| options.y_label = Some(text.to_owned()))
    }

    /// The file of a TrueType or OpenType font, for all text outside the cells.
    pub fn font(self, path: impl AsRef<Path>) -> Self {
        self.with(|options| options.font = Some(path.as_ref().to_owned()))
    }

    /// The printed size of that text. The default is 8 points.
    pub fn font_size(self, points: f64) -> Self {
        self.with(|options| options.font_size = Some(TextSize(points)))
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
        self.with(|options| options.width = Some(Millimetres(millimetres)))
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

    /// Writes a PNG with a palette: the same pixels in a smaller file. More than 256 colours are an error.
    pub fn indexed(self) -> Self {
        self.with(|options| options.indexed = true)
    }
}
