//! Coloured plots through the fast coders.
