//! Every option, in the order in which a figure records them. A new option is one line here.

use std::path::PathBuf;

use super::values::{Background, Ends, Inset, Marks, Millimetres, Note, Pair, Size, TextSize};
use super::{Group, Setting, Uses};
use crate::encode::{Compression, Format};
use crate::input::Column;
use crate::layout::Layout;
use crate::palette::Ramp;
use crate::rule::{Moves, Rule};
use crate::scene::{DotSize, Labels, LegendSide, Style};
use crate::sequence::Sequence;

/// Makes the typed options and the table that describes them, from one list.
macro_rules! options {
    ($(#[doc = $help:literal] $field:ident: $type:ty = ($name:literal, $value:literal, $group:ident, $uses:expr);)+) => {
        /// The options as they were given.
        #[allow(rustdoc::broken_intra_doc_links, reason = "the fields carry the text of --help")]
        #[derive(Clone, Debug, Default)]
        pub struct Options {
            $(#[doc = $help] pub $field: $type,)+
        }

        pub static SETTINGS: &[Setting] = &[$(Setting {
            name: $name,
            value: $value,
            help: $help,
            group: Group::$group,
            uses: Uses($uses),
            slot: |options| &options.$field,
            slot_mut: |options| &mut options.$field,
        },)+];
    };
}

const PICTURE: u16 = Uses::PICTURE.0;
const TXT: u16 = Uses::TXT.0;
const MAP: u16 = Uses::MAP.0;
const POINTS: u16 = Uses::POINTS.0;
const BRIEF: u16 = Uses::BRIEF.0;
const CELLS: u16 = PICTURE | TXT | Uses::CSV.0;
const LOOK: u16 = PICTURE | POINTS;
const ALL: u16 = CELLS | POINTS | Uses::NUMBERS.0;

options! {
    /// An OEIS sequence from `render list`, in place of a layout and rule
    oeis: Option<Sequence> = ("oeis", "A-NUMBER", Sequence, ALL | BRIEF);
    /// Where n sits: hilbert (the default), ulam, hex, ...; see `render list`
    layout: Option<Layout> = ("layout", "NAME", Sequence, ALL | BRIEF);
    /// The value of a cell: minesweeper (the default), greedy, number, ...
    rule: Option<Rule> = ("rule", "NAME", Sequence, ALL | BRIEF);
    /// The earlier cells that --rule greedy sees: queen (the default), rook, bishop, king, knight, or a leaper's A,B
    moves: Option<Moves> = ("moves", "PIECE", Sequence, ALL);
    /// The value of a cell in PARI/GP, such as 'numdiv(n)'; repeat for more lines
    formula: Vec<String> = ("formula", "TEXT", Sequence, ALL | BRIEF);
    /// The mines are the numbers for which this formula is not 0
    mines_if: Vec<String> = ("mines-if", "TEXT", Sequence, ALL);
    /// The limit on the steps of a formula for one cell
    steps: Option<u64> = ("steps", "N", Sequence, ALL);
    /// Swap x and y in the layout
    transpose: bool = ("transpose", "", Sequence, ALL);
    /// The number in the first cell (default: 1)
    start: Option<u64> = ("start", "S", Sequence, ALL);
    /// Cells a side, or WxH (default: 1024; 16 for boards, labels, paths and txt)
    size: Option<Size> = ("size", "N", Window, CELLS | BRIEF);
    /// Rings of a spiral: the same as --size 2R+1
    rings: Option<u64> = ("rings", "R", Window, CELLS);
    /// Draw the first N numbers only
    count: Option<u64> = ("count", "N", Window, CELLS | POINTS);
    /// Your own terms: a b-file, list or table; - for standard input
    input: Option<PathBuf> = ("input", "FILE", Data, ALL | BRIEF);
    /// Take the file's terms as the mines, in place of the primes
    mines: Option<PathBuf> = ("mines", "FILE", Data, ALL);
    /// Values in rows, drawn as they lie
    grid: Option<PathBuf> = ("grid", "FILE", Data, CELLS);
    /// Draw the line through the cells whose numbers are the file's terms
    walk: Option<PathBuf> = ("walk", "FILE", Data, PICTURE);
    /// The column of a table that holds the terms: its number, its header, or all
    column: Option<Column> = ("column", "K", Data, ALL);
    /// Put each term in the cell that bears its index
    by_index: bool = ("by-index", "", Data, ALL);
    /// The top-left cell, on square grids
    origin: Option<Pair> = ("origin", "X,Y", Window, CELLS);
    /// The middle cell
    centre: Option<Pair> = ("centre", "X,Y", Window, CELLS);
    /// Centre the window on the cell with this number
    around: Option<u64> = ("around", "N", Window, CELLS);
    /// Take each value modulo M
    modulus: Option<u64> = ("mod", "M", Sequence, ALL);
    /// A palette from `render list`, or your own stops: '#rrggbb,#rrggbb,...'
    ramp: Option<Ramp> = ("palette", "NAME", Colours, LOOK | BRIEF);
    /// Flip the ramp
    reverse: bool = ("reverse", "", Colours, LOOK);
    /// The values that the ramp spans (default: those present)
    range: Option<Ends> = ("range", "LO:HI", Colours, LOOK);
    /// Spread the ramp by a signed logarithm
    log: bool = ("log", "", Colours, LOOK);
    /// The colour of all that is not a cell with a value, or none
    background: Option<Background> = ("background", "COLOR", Colours, LOOK | MAP);
    /// Coloured cells alone, a ruled board, or discs
    style: Option<Style> = ("style", "NAME", Look, LOOK | TXT | BRIEF);
    /// With value, the area of a disc is in proportion to |a(n)|
    dot_size: Option<DotSize> = ("dot-size", "HOW", Look, LOOK);
    /// The text in each cell
    labels: Option<Labels> = ("labels", "TEXT", Look, PICTURE | TXT);
    /// Draw the line through the cells in the order of n
    path: bool = ("path", "", Look, PICTURE | TXT);
    /// Outline the cells with these numbers, as in 7,20..25
    marks: Marks = ("mark", "N,...", Pointers, LOOK);
    /// Paint cells by n, x, y and value: '[COLOR:] CONDITION [as TEXT]'
    highlights: Vec<String> = ("highlight", "TEXT", Pointers, LOOK | BRIEF);
    /// Text with a line to cell N
    notes: Vec<Note> = ("note", "N:TEXT", Pointers, LOOK);
    /// Enlarge the 9 x 9 cells about N, or as many as SIZE says, as a board
    insets: Vec<Inset> = ("inset", "N[:SIZE]", Pointers, PICTURE);
    /// Add a swatch for each value, or a colour bar
    legend: bool = ("legend", "", Text, LOOK | BRIEF);
    /// The legend's title
    legend_title: Option<String> = ("legend-title", "TEXT", Text, LOOK);
    /// Where the legend goes
    legend_side: Option<LegendSide> = ("legend-side", "SIDE", Text, LOOK);
    /// The legend with no plot, for panels that share one
    legend_only: bool = ("legend-only", "", Text, LOOK);
    /// A title above the plot
    title: Option<String> = ("title", "TEXT", Text, LOOK | BRIEF);
    /// Add a frame with ticks at round x and y
    axes: bool = ("axes", "", Text, LOOK | BRIEF);
    /// The text under the x axis
    x_label: Option<String> = ("x-label", "TEXT", Text, LOOK);
    /// The text beside the y axis
    y_label: Option<String> = ("y-label", "TEXT", Text, LOOK);
    /// A TrueType or OpenType font for all text outside the cells
    font: Option<PathBuf> = ("font", "FILE", Text, LOOK);
    /// The printed size of that text (default: 8pt)
    font_size: Option<TextSize> = ("font-size", "SIZE", Text, LOOK);
    /// Pixels a cell, or along the side of the Hilbert map
    scale: Option<u64> = ("scale", "PX", File, LOOK | MAP);
    /// One pixel for K x K cells: the mean of their colours
    shrink: Option<u64> = ("shrink", "K", File, PICTURE);
    /// The printed width, in mm, cm, in or pt
    width: Option<Millimetres> = ("width", "LENGTH", File, LOOK | MAP | BRIEF);
    /// Dots an inch; with --width, the least (300 if not given)
    dpi: Option<u64> = ("dpi", "D", File, LOOK | MAP);
    /// Trade time for a smaller file
    compression: Option<Compression> = ("compress", "HOW", File, LOOK | MAP);
    /// A PNG with a palette: the same pixels in a smaller file
    indexed: bool = ("indexed", "", File, LOOK);
    /// Where no extension names it (default: png)
    format: Option<Format> = ("format", "NAME", File, CELLS | POINTS | MAP);
}

/// Of the options in each list, at most one may be given.
pub const RIVALS: &[&[&str]] = &[
    &["oeis", "rule", "formula", "input", "grid"],
    &["oeis", "layout"],
    &["oeis", "moves", "formula", "input", "grid"],
    &["mines", "mines-if", "formula", "input", "grid"],
    &["size", "rings"],
    &["origin", "centre", "around"],
];
