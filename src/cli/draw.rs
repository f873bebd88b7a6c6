//! The commands that make a figure.

use std::io::{self, IsTerminal};
use std::path::Path;

use seqgrid::{Figure, Format};

use crate::arguments::{DrawArguments, FileArguments, MapArguments, is_standard};
use crate::failure::Failure;
use crate::interrupt;
use crate::report::Reporter;
use crate::sources::{check_apart, open};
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

    let open_apart = |path: &Path| check_apart(path, &output).and_then(|()| open(path));
    let figure = Figure::new(sequence.sequence().when(window.transpose, seqgrid::Sequence::transposed))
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
    deliver(figure, &file, &output, reporter)
}

pub fn dots(steps: u64, arguments: MapArguments, reporter: &Reporter) -> Result<(), Failure> {
    deliver(Figure::hilbert_dots(steps), &arguments.file, &arguments.argument.unwrap_or_default(), reporter)
}

fn deliver(figure: Figure, file: &FileArguments, output: &Path, reporter: &Reporter) -> Result<(), Failure> {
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
        return Ok(figure.observer(reporter).save(output)?);
    }
    if io::stdout().is_terminal() && !matches!(file.format, Some(Format::Txt | Format::Csv | Format::Svg | Format::Eps))
    {
        return Err(Failure::usage(
            "a picture would garble the terminal; redirect it, name a file, or add --format txt",
        ));
    }
    Ok(figure.observer(reporter).write(reporter.stdout())?)
}
