//! Removes the unfinished file when the user stops the program.

use std::io;

#[cfg(unix)]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // Catching SIGXFSZ turns a file-size limit into an error from the write. SIGHUP is left alone, for nohup.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            seqgrid::abandon_unfinished_files();
            // Dying of the signal, rather than exiting, lets a shell stop its loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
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
        seqgrid::abandon_unfinished_files();
        std::process::exit(130);
    })?;
    Ok(())
}
