//! Layouts on points, and walks.
