//! End-to-end tests: the program and the library as their users meet them.

mod census;
mod colours;
mod conduct;
mod data;
mod documents;
#[cfg(unix)]
mod files;
mod formulas;
mod frames;
mod layouts;
mod lettering;
mod looks;
mod options;
mod own_terms;
mod pixels;
mod places;
mod points;
mod publishers;
mod readers;
mod reference;
mod released;
mod sequences;
mod stored;
mod support;
