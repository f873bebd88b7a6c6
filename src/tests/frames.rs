//! Titles, axes, legends, notes and insets.
