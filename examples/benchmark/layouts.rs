//! Each layout against the plain plot on its lattice.

use crate::Floors;
use crate::process::{Bench, Result};
use crate::sections::table;

const SQUARES: &str = "--layout hilbert --size 4096";
const HEXAGONS: &str = "--layout hex --size 4096 --scale 1";

/// A plot, the one that it is measured against, and how many times as long it may take.
const PLOTS: [(&str, &str, f64); 13] = [
    ("--layout rows:4096 --size 4096", SQUARES, 3.0),
    ("--layout snake:4096 --size 4096", SQUARES, 3.0),
    ("--layout rows:1 --size 4096x4096", SQUARES, 3.0),
    ("--layout rows:7 --size 4096x4096", SQUARES, 3.0),
    ("--layout snake:30 --size 559240", SQUARES, 3.0),
    ("--layout klauber --size 4096x4096", SQUARES, 3.0),
    ("--layout diamond --size 4096", SQUARES, 3.0),
    ("--layout pyramid-spiral --size 4096", SQUARES, 3.0),
    ("--layout pascal --size 4096 --scale 1", HEXAGONS, 3.0),
    ("--layout triangle-spiral --size 4096 --scale 1", HEXAGONS, 3.0),
    ("--layout gosper --size 4096 --scale 1", HEXAGONS, 3.0),
    ("--layout gosper --size 4096 --scale 1 --around 1e8", HEXAGONS, 3.0),
    ("--layout sacks --count 1e7", SQUARES, 10.0),
];

pub fn layouts(bench: &Bench, floors: &mut Floors) -> Result<()> {
    table("Layouts", &["options", "ms", "against", "ms", "times as long"]);
    for (ours, other, most) in PLOTS {
        let [a, b] = bench.race([&format!("render {ours} out.png"), &format!("render {other} out.png")], 7)?;
        let ratio = floors.at_most(a.milliseconds / b.milliseconds, most);
        println!("| `{ours}` | {:.0} | `{other}` | {:.0} | {ratio} |", a.milliseconds, b.milliseconds);
    }
    Ok(())
}
