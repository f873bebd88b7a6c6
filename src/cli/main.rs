//! The program `render`: it parses the command line, calls the library, and reports.

mod arguments;
mod draw;
mod failure;
mod interrupt;
mod manual;
mod numbers;
mod parse;
mod report;
mod sources;
mod text;
mod values;

use std::process::ExitCode;

use arguments::{Arguments, Command, DrawArguments};
use failure::Failure;
use report::Reporter;

fn main() -> ExitCode {
    keep_freed_memory();
    let arguments = match parse::command_line() {
        Ok(arguments) => arguments,
        Err(failure) => return failure.report(),
    };
    let reporter = Reporter::new(!arguments.quiet && !arguments.reads_the_terminal());
    let outcome = start_threads(arguments.threads).and_then(|()| run(arguments, &reporter));
    reporter.finish();
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// glibc hands freed buffers back to the system, and each strip would fault its pages in anew. Freeing one large
/// block, never touched, raises its thresholds for that (see `M_MMAP_THRESHOLD` in mallopt(3)). It is harmless elsewhere.
fn keep_freed_memory() {
    std::hint::black_box(Vec::<u8>::with_capacity(16 << 20));
}

/// The main thread is one of them, so `--threads 1` means one.
fn start_threads(threads: Option<usize>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).use_current_thread();
    pool.build_global().map_err(|cause| Failure::Other(format!("cannot start the threads: {cause}; lower --threads")))
}

fn run(arguments: Arguments, reporter: &Reporter) -> Result<(), Failure> {
    let Some(command) = arguments.command else { return draw::grid(arguments.draw, reporter) };
    if arguments.draw != DrawArguments::default() {
        return Err(Failure::usage("the options of a command go after its name, as in `render terms --layout ulam`"));
    }
    match command {
        Command::Terms(arguments) => text::terms(&arguments, reporter),
        Command::Stats(arguments) => text::stats(&arguments, reporter),
        Command::HilbertMap(arguments) => match (arguments.dots, &arguments.inverse[..]) {
            (Some(steps), _) => draw::dots(steps, arguments, reporter),
            (None, [x, y]) => text::preimages(x, y, reporter),
            (None, _) => text::point(&arguments.argument.unwrap_or_default().to_string_lossy(), reporter),
        },
        Command::List => text::list(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    }
}
