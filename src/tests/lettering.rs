//! The user's text in every format.
