//! Warnings, and a progress bar for work that passes a second.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Observer;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

const MEASURED: &str = "{msg} [{bar:40}] {percent}%, {eta} left";
const OPEN_ENDED: &str = "{spinner} {msg} {elapsed}";

#[derive(Default)]
struct State {
    stage: String,
    done: u64,
    total: u64,
    bar: Option<ProgressBar>,
    is_finished: bool,
}

pub struct Reporter {
    /// `None` where no bar is ever shown.
    state: Option<Arc<Mutex<State>>>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reporter {
    pub fn new(wants_bar: bool) -> Self {
        let state = (wants_bar && io::stderr().is_terminal()).then(Arc::<Mutex<State>>::default);
        if let Some(state) = state.clone() {
            // A thread of its own keeps the bar moving through steps that report nothing. The work can do without it.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(DELAY);
                while lock(&state).refresh() {
                    thread::sleep(REFRESH);
                }
            });
        }
        Self { state }
    }

    /// Standard output. On a terminal, the first bytes written take the place of the bar.
    pub fn stdout(&self) -> impl Write {
        Stdout { out: io::stdout().lock(), in_the_way: io::stdout().is_terminal().then_some(self) }
    }

    /// Takes the bar off the screen for good.
    pub fn finish(&self) {
        if let Some(mut state) = self.state.as_deref().map(lock) {
            state.is_finished = true;
            state.bar.take().inspect(ProgressBar::finish_and_clear);
        }
    }
}

struct Stdout<'a> {
    out: io::StdoutLock<'static>,
    in_the_way: Option<&'a Reporter>,
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.in_the_way.take().inspect(|reporter| reporter.finish());
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl State {
    /// Returns whether to go on.
    fn refresh(&mut self) -> bool {
        if self.is_finished {
            return false;
        }
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        if bar.message() != self.stage || bar.length() != Some(self.total) {
            let style = ProgressStyle::with_template(if self.total == 0 { OPEN_ENDED } else { MEASURED });
            bar.set_style(style.expect("the templates are valid").progress_chars("=> "));
            bar.set_length(self.total);
            bar.set_message(self.stage.clone());
            bar.set_position(self.done);
            bar.reset_eta();
        }
        bar.set_position(self.done);
        bar.tick();
        true
    }
}

impl Observer for Reporter {
    fn progress(&self, stage: &str, done: u64, total: u64) {
        if let Some(mut state) = self.state.as_deref().map(lock) {
            stage.clone_into(&mut state.stage);
            (state.done, state.total) = (done, total);
        }
    }

    fn warning(&self, message: &str) {
        let print = || drop(writeln!(io::stderr(), "warning: {message}"));
        match self.state.as_deref().and_then(|state| lock(state).bar.clone()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
