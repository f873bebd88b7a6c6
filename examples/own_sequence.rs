//! Draws a sequence of your own from an iterator: the steps that the Collatz map takes from n to 1.
//!
//! `cargo run --release --example own_sequence` writes `collatz.png`.

use seqgrid::{Figure, Layout, Palette};

fn collatz_steps(n: u64) -> usize {
    let next = |&n: &u64| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    std::iter::successors(Some(n), next).count() - 1
}

fn main() -> Result<(), seqgrid::Error> {
    // The figure takes as many terms as it has cells.
    let terms = (1..).map(collatz_steps);
    Figure::new(Layout::Hilbert).terms(terms).size(256, 256).palette(Palette::Magma).legend().save("collatz.png")
}
