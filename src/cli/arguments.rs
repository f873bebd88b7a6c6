//! The command line. The help, the manual page and the completions all come from these definitions.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use crate::error::Result;
use crate::sequence::TermsFormat;
use crate::settings::{Group, Options, Pair, SETTINGS, Setting, Uses, numbers};

const USAGE: &str = "render [OPTIONS] <OUTPUT>\n       render <COMMAND> [OPTIONS]";

const MAP_USAGE: &str = "render hilbert-map <T>\n       render hilbert-map --inverse <X> <Y>\n       \
                         render hilbert-map --dots <N> [OPTIONS] <OUTPUT>";

const EXAMPLES: &str = "\
Examples:
  render --layout hilbert --size 1024 out.png
  render --layout ulam --formula 'numdiv(n)' --legend --width 84mm divisors.pdf
  render terms A326409 --from 1e18 --count 10

Counts may be written 1000000, 1_000_000, 1e6 or 2^20.";

/// A list of names longer than this is left to `render list`.
const MOST_NAMES: usize = 9;

pub fn program() -> Command {
    let output = Arg::new("output").value_name("OUTPUT").required(true).value_parser(value_parser!(PathBuf));
    let threads = count("threads", "N", "Threads to use (default: one a core)");
    Command::new("render")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Draws integer sequences on grids, for papers")
        .override_usage(USAGE)
        .after_help(EXAMPLES)
        .max_term_width(120)
        .arg_required_else_help(true)
        .subcommand_negates_reqs(true)
        .arg(output.help("The file to write, in the format of its extension; - for standard output"))
        .arg(threads.global(true))
        .arg(flag("quiet", "Show no progress bar").short('q').global(true))
        .args(settings(|_| true).map(|(_, argument)| argument))
        .subcommands([terms(), stats(), places(), recall(), hilbert_map()])
        .subcommand(Command::new("list").about("List the layouts, rules, palettes and OEIS sequences"))
        .subcommand(
            Command::new("completions").about("Print the completions for a shell").arg(
                Arg::new("shell").required(true).ignore_case(true).value_parser(value_parser!(clap_complete::Shell)),
            ),
        )
        .subcommand(Command::new("man").about("Print the manual page"))
}

/// The same with only the commonest options in its help.
pub fn in_brief(program: Command) -> Command {
    let is_brief =
        |name: &str| SETTINGS.iter().any(|setting| setting.name == name && setting.uses.include(Uses::BRIEF));
    let shorten = |argument: Arg| {
        let is_shown = argument.is_positional() || is_brief(argument.get_id().as_str());
        let has_names = argument.get_action().takes_values();
        argument.help_heading(None).hide(!is_shown).hide_possible_values(has_names)
    };
    program.mut_args(shorten).after_help(format!("{EXAMPLES} `render --help` lists every option."))
}

fn terms() -> Command {
    let entry = Arg::new("entry").value_name("A-NUMBER").help("An OEIS sequence from `render list`");
    let format = Arg::new("format").long("format").value_name("NAME").default_value("b-file");
    let format = format.value_parser(Offering(TermsFormat::EVERY.iter().map(TermsFormat::to_string).collect()));
    of_a_sequence("terms", "Print terms as a b-file").args([
        entry.value_parser(Offering(SETTINGS[0].takes().names)).hide_possible_values(true).conflicts_with("oeis"),
        count("from", "N", "The first n (default: the sequence's offset)"),
        count("count", "N", "How many terms (default: 100)"),
        format.help("Lines of `n a(n)`, or one line with commas"),
    ])
}

fn stats() -> Command {
    let merge = Arg::new("merge").long("merge").value_name("FILE").num_args(1..).action(ArgAction::Append);
    let others = settings(|setting| setting.uses.include(Uses::NUMBERS)).map(|(setting, _)| setting.name);
    let merge = merge.value_parser(value_parser!(PathBuf)).conflicts_with_all(others.chain(["from", "to"]));
    of_a_sequence("stats", "Count the values of a(n) over a range of n").args([
        count("from", "N", "The first n (default: the first cell)"),
        count("to", "N", "The last n (default with --input: its last)").required_unless_present_any(["merge", "input"]),
        flag("json", "Print JSON, which --merge reads, in place of a table"),
        merge.help("Add up the results of earlier runs with --json"),
    ])
}

fn places() -> Command {
    let numbers = Arg::new("numbers").value_name("N").num_args(1..).required_unless_present("at");
    let at = Arg::new("at").long("at").value_name("X,Y").action(ArgAction::Append).allow_hyphen_values(true);
    of_a_sequence("where", "Print `n x y a(n)` for some cells").args([
        numbers.allow_negative_numbers(true).help("The cells' numbers, or ranges such as 5..12"),
        at.value_parser(Pair::read).help("A cell by its x and y; on hexagons x = q and y = -r"),
    ])
}

fn recall() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    Command::new("recall")
        .about("Print the command that drew a figure")
        .arg(file.help("A PNG, SVG, PDF, EPS or TeX file"))
}

fn hilbert_map() -> Command {
    let argument = Arg::new("output").value_name("T|OUTPUT").required_unless_present("inverse");
    let argument = argument.allow_hyphen_values(true).value_parser(value_parser!(PathBuf));
    let inverse = Arg::new("inverse").long("inverse").value_names(["X", "Y"]).allow_hyphen_values(true);
    Command::new("hilbert-map")
        .about("The exact Hilbert map, its inverse, and its picture")
        .override_usage(MAP_USAGE)
        .arg(argument.help("A number from 0 to 1, such as 1/7 or 0.25; with --dots, the file to write"))
        .arg(inverse.conflicts_with_all(["output", "dots"]).help("Print every t with H(t) = (X, Y)"))
        .arg(count("dots", "N", "Draw the line through H(0), H(1/N), ..., H(1)"))
        .args(settings(|setting| setting.uses.include(Uses::MAP)).map(|(_, argument)| argument.requires("dots")))
}

fn of_a_sequence(name: &'static str, about: &'static str) -> Command {
    let arguments = settings(|setting| setting.uses.include(Uses::NUMBERS)).map(|(_, argument)| argument);
    Command::new(name).about(about).args(arguments)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn count(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).value_parser(numbers::count).allow_negative_numbers(true).help(help)
}

/// The chosen options of the table, in the order of the help.
fn settings(is_chosen: fn(&Setting) -> bool) -> impl Iterator<Item = (&'static Setting, Arg)> {
    let mut chosen: Vec<_> = SETTINGS.iter().filter(|setting| is_chosen(setting)).collect();
    chosen.sort_by_key(|setting| setting.group);
    chosen.into_iter().map(|setting| {
        let (takes, heading) = (setting.takes(), heading(setting.group));
        let argument = flag(setting.name, setting.help.trim_start()).help_heading(heading);
        if takes.is_flag {
            return (setting, argument);
        }
        let argument = argument
            .value_name(setting.value)
            .action(if takes.may_repeat { ArgAction::Append } else { ArgAction::Set })
            .aliases((setting.name == "centre").then_some("center"))
            .allow_hyphen_values(!takes.is_file)
            .value_hint(if takes.is_file { ValueHint::FilePath } else { ValueHint::Other })
            .hide_possible_values(takes.names.len() > MOST_NAMES || setting.help.contains("render list"));
        (setting, argument.value_parser(Offering(takes.names)))
    })
}

fn heading(group: Group) -> &'static str {
    match group {
        Group::Sequence => "Sequence",
        Group::Data => "Your data",
        Group::Window => "Window",
        Group::Colours => "Colours",
        Group::Look => "Look",
        Group::Pointers => "Pointing things out",
        Group::Text => "Text and frames",
        Group::File => "File",
    }
}

/// Takes any text, which the table of options reads later, and offers names to the help and the completions.
#[derive(Clone)]
struct Offering(Vec<String>);

impl TypedValueParser for Offering {
    type Value = OsString;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, text: &OsStr) -> Result<OsString, clap::Error> {
        OsStringValueParser::new().parse_ref(command, argument, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

/// What a command was given.
pub trait Given {
    fn count(&self, name: &str) -> Option<u64>;

    fn path(&self, name: &str) -> &Path;

    /// Those of the table's options that are of use for something.
    fn options_for(&self, uses: Option<Uses>) -> Result<Options>;

    fn options(&self) -> Result<Options> {
        self.options_for(None)
    }
}

impl Given for ArgMatches {
    fn count(&self, name: &str) -> Option<u64> {
        self.get_one(name).copied()
    }

    fn path(&self, name: &str) -> &Path {
        self.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
    }

    fn options_for(&self, uses: Option<Uses>) -> Result<Options> {
        let mut options = Options::default();
        for setting in SETTINGS.iter().filter(|setting| uses.is_none_or(|uses| setting.uses.include(uses))) {
            if self.value_source(setting.name) == Some(clap::parser::ValueSource::CommandLine) {
                self.get_raw(setting.name)
                    .into_iter()
                    .flatten()
                    .try_for_each(|text| setting.set(&mut options, text))?;
            }
        }
        Ok(options)
    }
}
