//! Fonts, and text shaped in them.
