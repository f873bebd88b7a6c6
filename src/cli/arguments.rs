//! The command line. The help, the manual page and the completions all come from these definitions.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};
use num_bigint::BigInt;
use seqgrid::{Compression, Format, Labels, Layout, Rule, Sequence, Style, TermsFormat};

use crate::numbers::count;
use crate::values::{self, Ramp, named};

const USAGE: &str = "render [OPTIONS] <OUTPUT>\n       render <COMMAND> [OPTIONS]";

const EXAMPLES: &str = "\
Examples:
  render --layout hilbert --size 1024 out.png
  render --oeis A274820 --legend --width 84mm spiral.pdf
  render --layout ulam --input b000005.txt --legend divisors.pdf
  render --size 8 --path --format txt -
  render terms A326409 --from 1e18 --count 10

Counts may be written 1000000, 1_000_000, 1e6 or 2^20.";

/// Draws integer sequences on grids, for papers
#[derive(Parser)]
#[command(name = "render", version, override_usage = USAGE, after_help = EXAMPLES, max_term_width = 110)]
#[command(arg_required_else_help = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub draw: DrawArguments,

    /// Threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = values::threads, help_heading = None::<&str>)]
    pub threads: Option<usize>,

    /// Show no progress bar
    #[arg(long, short, global = true, help_heading = None::<&str>)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print terms as a b-file
    Terms(TermsArguments),
    /// Count the values of a(n) over a range of n
    Stats(StatsArguments),
    /// The exact Hilbert map, its inverse, and its picture
    HilbertMap(MapArguments),
    /// List the layouts, rules, palettes and OEIS sequences
    List,
    /// Print the completions for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Sequence")]
pub struct SequenceArguments {
    /// Where n sits [default: hilbert]
    #[arg(long, value_name = "NAME", value_parser = named(Layout::ALL))]
    pub layout: Option<Layout>,

    /// The value of a cell [default: minesweeper]
    #[arg(long, value_name = "NAME", value_parser = named(Rule::ALL))]
    pub rule: Option<Rule>,

    /// The number in the first cell [default: 1]
    #[arg(long, value_name = "S", value_parser = count, allow_negative_numbers = true)]
    pub start: Option<u64>,

    /// An OEIS sequence from `render list`, in place of a layout and rule
    #[arg(long, value_name = "A-NUMBER", value_parser = values::entry(), hide_possible_values = true, conflicts_with_all = ["layout", "rule"])]
    pub oeis: Option<Sequence>,
}

#[derive(Args, Default, PartialEq)]
pub struct DrawArguments {
    /// The file to write, in the format of its extension; - for standard output
    #[arg(required = true)]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub sequence: SequenceArguments,

    /// Draw your own terms: a b-file, list or CSV; - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rule", "oeis", "mines"])]
    pub input: Option<PathBuf>,

    /// Take the file's terms as the mines, in place of the primes
    #[arg(long, value_name = "FILE")]
    pub mines: Option<PathBuf>,

    /// Take each value modulo M
    #[arg(long = "mod", value_name = "M", value_parser = count, allow_negative_numbers = true)]
    pub modulus: Option<u64>,

    #[command(flatten)]
    pub window: WindowArguments,

    #[command(flatten)]
    pub look: LookArguments,

    #[command(flatten)]
    pub file: FileArguments,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Window")]
pub struct WindowArguments {
    /// Cells a side, or WxH [default: 1024; 16 for boards, labels, paths and txt]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub size: Option<(u64, u64)>,

    /// Rings of hex or ulam: the same as --size 2R+1
    #[arg(long, value_name = "R", value_parser = count, conflicts_with = "size", allow_negative_numbers = true)]
    pub rings: Option<u64>,

    /// The top-left cell, on square grids
    #[arg(long, value_name = "X,Y", value_parser = values::origin, allow_hyphen_values = true)]
    pub origin: Option<(i64, i64)>,

    /// Swap x and y in the layout
    #[arg(long)]
    pub transpose: bool,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Look")]
pub struct LookArguments {
    /// gray, spectrum, viridis, cividis, magma, classic, or '#rrggbb,#rrggbb,...'
    #[arg(long, value_name = "NAME", value_parser = values::ramp(), hide_possible_values = true)]
    pub palette: Option<Ramp>,

    /// Flip the ramp
    #[arg(long)]
    pub reverse: bool,

    /// The values that the ramp spans [default: those present]
    #[arg(long, value_name = "LO:HI", value_parser = values::range, allow_hyphen_values = true)]
    pub range: Option<(BigInt, BigInt)>,

    /// Spread the ramp by a signed logarithm
    #[arg(long)]
    pub log: bool,

    /// Coloured cells alone, or a ruled board
    #[arg(long, value_parser = named(Style::ALL))]
    pub style: Option<Style>,

    /// The text in each cell
    #[arg(long, value_name = "TEXT", value_parser = named(Labels::ALL))]
    pub labels: Option<Labels>,

    /// Draw the line through the cells in the order of n
    #[arg(long)]
    pub path: bool,

    /// Outline the cells with these numbers
    #[arg(long, value_name = "N,...", value_parser = count, value_delimiter = ',', allow_negative_numbers = true)]
    pub mark: Vec<u64>,

    /// Add a swatch for each value, or a colour bar
    #[arg(long)]
    pub legend: bool,

    /// One pixel for K x K cells: the mean of their colours
    #[arg(long, value_name = "K", value_parser = count, allow_negative_numbers = true)]
    pub shrink: Option<u64>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "File")]
pub struct FileArguments {
    /// Pixels a cell, or along the side of the Hilbert map
    #[arg(long, value_name = "PX", value_parser = count, allow_negative_numbers = true)]
    pub scale: Option<u64>,

    /// The colour of all that is not a cell with a value
    #[arg(long, value_name = "COLOR", value_parser = values::colour)]
    pub background: Option<[u8; 3]>,

    /// The printed width, in mm, cm, in or pt
    #[arg(long, value_name = "LENGTH", value_parser = values::millimetres, allow_hyphen_values = true)]
    pub width: Option<f64>,

    /// Dots an inch; with --width, the least (300 if not given)
    #[arg(long, value_name = "D", value_parser = count, allow_negative_numbers = true)]
    pub dpi: Option<u64>,

    /// Where no extension names it [default: png]
    #[arg(long, value_name = "NAME", value_parser = named(Format::ALL))]
    pub format: Option<Format>,

    /// Trade time for a smaller file
    #[arg(long, value_name = "HOW", value_parser = named(Compression::ALL))]
    pub compress: Option<Compression>,
}

#[derive(Args)]
pub struct TermsArguments {
    /// An OEIS sequence from `render list`
    #[arg(value_name = "A-NUMBER", value_parser = values::entry(), hide_possible_values = true, conflicts_with_all = ["layout", "rule", "start", "oeis"])]
    pub entry: Option<Sequence>,

    /// The first n [default: the sequence's offset]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub from: Option<u64>,

    /// How many terms
    #[arg(long, value_name = "N", value_parser = count, default_value = "100", allow_negative_numbers = true)]
    pub count: u64,

    /// Lines of `n a(n)`, or one line with commas
    #[arg(long, value_name = "NAME", value_parser = named(TermsFormat::ALL), default_value = "b-file")]
    pub format: TermsFormat,

    #[command(flatten)]
    pub sequence: SequenceArguments,
}

#[derive(Args)]
pub struct StatsArguments {
    /// The first n [default: the first cell]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub from: Option<u64>,

    /// The last n
    #[arg(long, value_name = "N", value_parser = count, required_unless_present = "merge", allow_negative_numbers = true)]
    pub to: Option<u64>,

    /// Print JSON, which --merge reads, in place of a table
    #[arg(long)]
    pub json: bool,

    /// Add up the results of earlier runs with --json
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["from", "to", "layout", "rule", "start", "oeis"])]
    pub merge: Vec<PathBuf>,

    #[command(flatten)]
    pub sequence: SequenceArguments,
}

#[derive(Args)]
#[command(override_usage = "render hilbert-map <T>\n       render hilbert-map --inverse <X> <Y>\n       \
                            render hilbert-map --dots <N> [OPTIONS] <OUTPUT>")]
#[command(mut_group("FileArguments", |group| group.requires("dots")))]
pub struct MapArguments {
    /// A number from 0 to 1, such as 1/7 or 0.25; with --dots, the file to write
    #[arg(value_name = "T|OUTPUT", required_unless_present = "inverse", allow_hyphen_values = true)]
    #[arg(value_parser = values::number_or_path())]
    pub argument: Option<PathBuf>,

    /// Print every t with H(t) = (X, Y)
    #[arg(long, value_names = ["X", "Y"], num_args = 2, action = clap::ArgAction::Set, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["argument", "dots"])]
    pub inverse: Vec<String>,

    /// Draw the line through H(0), H(1/N), ..., H(1)
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub dots: Option<u64>,

    #[command(flatten)]
    pub file: FileArguments,
}

impl SequenceArguments {
    pub fn sequence(&self) -> Sequence {
        let by_parts =
            || Sequence::new(self.layout.unwrap_or(Layout::Hilbert)).with_rule(self.rule.unwrap_or(Rule::Minesweeper));
        let sequence = self.oeis.clone().unwrap_or_else(by_parts);
        let start = self.start.unwrap_or(sequence.offset());
        sequence.with_start(start)
    }
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Arguments {
    /// Whether the user types the terms, so that a bar would be in the way.
    pub fn reads_the_terminal(&self) -> bool {
        [&self.draw.input, &self.draw.mines].into_iter().flatten().any(|path| is_standard(path))
            && io::stdin().is_terminal()
    }
}
