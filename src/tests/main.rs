//! End-to-end tests: the program and the library as their users meet them.

mod census;
mod conduct;
mod documents;
#[cfg(unix)]
mod files;
mod looks;
mod options;
mod own_terms;
mod pixels;
mod readers;
mod reference;
mod sequences;
mod stored;
mod support;
