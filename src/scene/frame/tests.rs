//! The frames of random figures, judged by their own boxes.
