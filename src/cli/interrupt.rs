//! Removes the unfinished file when the user stops the program.

use std::io;

/// Catching SIGXFSZ turns a limit on the size of files into an error from the write.
pub fn survive_a_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

#[cfg(unix)]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Catching a signal that nohup or a shell's & has set to be ignored would undo that.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let caught = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            crate::stop_saving_for_good();
            // Dying of the signal, rather than exiting, lets a shell stop its loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// A bit for each. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    use procfs_core::FromRead;

    procfs_core::process::Status::from_file("/proc/self/status").ok().map(|status| status.sigign)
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
        crate::stop_saving_for_good();
        std::process::exit(130);
    })?;
    Ok(())
}
