//! Feeds the reader of terms arbitrary bytes. The reader is private to its crate, so its sources are included here.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the reader uses only part of the modules that it shares")]

#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/input/mod.rs"]
mod input;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/value/mod.rs"]
mod value;

use std::io::{self, Read};

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, text @ ..] = data else { return };
    let (wanted, chunk) = (usize::from(choice % 16), usize::from(choice / 16) + 1);
    let full = input::read("fuzz", text, None);
    let trickled = input::read("fuzz", Trickle(text, chunk), None);
    let prefix = input::read("fuzz", text, Some(wanted));

    let full = match full {
        Ok(reading) => reading,
        Err(error) => {
            let message = error.to_string();
            assert_eq!(error.kind(), error::ErrorKind::Input);
            assert!(message.starts_with("fuzz") && message.len() < 700 && !message.contains(char::is_control));
            assert_eq!(trickled.unwrap_err().to_string(), message);
            return;
        }
    };
    assert!(full.terms.len() > 0 && !full.more);

    let trickled = trickled.unwrap();
    assert_eq!((&trickled.terms, &trickled.warnings), (&full.terms, &full.warnings));

    let prefix = prefix.unwrap();
    assert!(prefix.terms.iter().eq(full.terms.iter().take(wanted)));
    assert_eq!(prefix.more, full.terms.len() > wanted);

    let b_file: String = full.terms.iter().enumerate().map(|(index, term)| format!("{index} {term}\n")).collect();
    let data_line = full.terms.iter().map(|term| term.to_string()).collect::<Vec<_>>().join(", ") + "\n";
    for printed in [b_file, data_line] {
        assert_eq!(input::read("printed", printed.as_bytes(), None).unwrap().terms, full.terms);
    }
});
