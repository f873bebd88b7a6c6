//! Going to a cell: windows, counts and `where`.
