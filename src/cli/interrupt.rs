//! Removes the unfinished file when the user stops the program.

use std::io;

#[cfg(unix)]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Catching SIGXFSZ turns a file-size limit into an error from the write.
    let hang_up = (!may_ignore(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            seqgrid::stop_saving_for_good();
            // Dying of the signal, rather than exiting, lets a shell stop its loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Catching a signal that nohup has set to be ignored would undo that. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn may_ignore(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_none_or(|ignored| ignored >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let is_interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&is_interrupted))?;
    std::thread::Builder::new().spawn(move || {
        while !is_interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        seqgrid::stop_saving_for_good();
        std::process::exit(130);
    })?;
    Ok(())
}
