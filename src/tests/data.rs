//! Grids, columns and the files that people bring.
