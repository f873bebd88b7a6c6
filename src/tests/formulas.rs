//! Formulas through the program.
