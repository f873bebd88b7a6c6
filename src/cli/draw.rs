//! The commands that make a figure.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::CommandFactory;
use same_file::Handle;
use seqgrid::{Figure, Format};

use crate::arguments::{Arguments, DrawArguments, FileArguments, MapArguments, is_standard};
use crate::failure::Failure;
use crate::interrupt;
use crate::report::Reporter;
use crate::values::Ramp;

/// Calls a builder's method only for an option that was given.
trait Apply: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    fn when(self, is_set: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if is_set { set(self) } else { self }
    }
}

impl<T> Apply for T {}

pub fn grid(arguments: DrawArguments, reporter: &Reporter) -> Result<(), Failure> {
    let DrawArguments { output, sequence, input, mines, modulus, window, look, file } = arguments;
    let output = output.unwrap_or_default();
    check_is_no_command(&output, &file)?;
    let open_apart = |path: &Path| check_apart(path, &output).and_then(|()| open(path));
    let figure = Figure::new(sequence.sequence().when(window.transpose, seqgrid::Sequence::transpose))
        .given(input.as_deref().map(open_apart).transpose()?, |figure, (name, source)| figure.read_terms(&name, source))
        .given(mines.as_deref().map(open_apart).transpose()?, |figure, (name, source)| figure.read_mines(&name, source))
        .given(modulus, Figure::modulo)
        .given(window.size, |figure, (width, height)| figure.size(width, height))
        .given(window.rings, Figure::rings)
        .given(window.origin, |figure, (x, y)| figure.origin(x, y))
        .given(look.palette, |figure, ramp| match ramp {
            Ramp::Named(palette) => figure.palette(palette),
            Ramp::Stops(stops) => figure.stops(stops),
        })
        .when(look.reverse, Figure::reverse)
        .given(look.range, |figure, (low, high)| figure.range(low, high))
        .when(look.log, Figure::log)
        .given(look.style, Figure::style)
        .given(look.labels, Figure::labels)
        .when(look.path, Figure::path)
        .mark(look.mark)
        .when(look.legend, Figure::legend)
        .given(look.shrink, Figure::shrink);
    deliver(figure.observer(reporter), &file, &output)
}

pub fn dots(steps: u64, arguments: MapArguments, reporter: &Reporter) -> Result<(), Failure> {
    deliver(Figure::hilbert_dots(steps).observer(reporter), &arguments.file, &arguments.argument.unwrap_or_default())
}

fn deliver(figure: Figure, file: &FileArguments, output: &Path) -> Result<(), Failure> {
    let figure = figure
        .given(file.scale, Figure::scale)
        .given(file.background, Figure::background)
        .given(file.width, Figure::width_mm)
        .given(file.dpi, Figure::dpi)
        .given(file.format, Figure::format)
        .given(file.compress, Figure::compression);
    if !is_standard(output) {
        interrupt::clean_up_on_interrupt()
            .map_err(|cause| Failure::Other(format!("cannot watch for Ctrl-C: {cause}")))?;
        return Ok(figure.save(output)?);
    }
    if io::stdout().is_terminal() && !matches!(file.format, Some(Format::Txt | Format::Csv | Format::Svg | Format::Eps))
    {
        return Err(Failure::usage(
            "a picture would garble the terminal; redirect it, name a file, or add --format txt",
        ));
    }
    Ok(figure.write(io::stdout().lock())?)
}

/// A source of text, and its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>), Failure> {
    if is_standard(path) {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    match File::open(path) {
        Ok(file) => Ok((path.display().to_string(), Box::new(file))),
        Err(cause) => Err(Failure::Other(format!("cannot read {}: {cause}; check the name", path.display()))),
    }
}

fn check_apart(input: &Path, output: &Path) -> Result<(), Failure> {
    // Only a regular file can be lost, and opening a named pipe to compare it would block.
    let handle = |path: &Path, standard: fn() -> io::Result<Handle>| {
        let handle = if is_standard(path) { standard() } else { path.is_file().then(|| Handle::from_path(path))? };
        handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
    };
    match (handle(input, Handle::stdin), handle(output, Handle::stdout)) {
        (Some(read), Some(written)) if read == written => {
            Err(Failure::usage(format!("the output {} is the input too; give it another name", output.display())))
        }
        _ => Ok(()),
    }
}

/// A mistyped command would otherwise be taken for a file without an extension.
fn check_is_no_command(output: &Path, file: &FileArguments) -> Result<(), Failure> {
    if file.format.is_some() || output.extension().is_some() || output.exists() {
        return Ok(());
    }
    let typed = output.to_string_lossy().to_lowercase();
    match Arguments::command().get_subcommands().find(|command| strsim::jaro(&typed, command.get_name()) > 0.8) {
        Some(command) => {
            Err(Failure::usage(format!("unknown command '{typed}'; did you mean '{}'?", command.get_name())))
        }
        None => Ok(()),
    }
}
