//! The plots that papers use, against the plain one and against matplotlib.

use std::fs;

use crate::Floors;
use crate::process::{Bench, Result};
use crate::sections::table;

const SQUARE: f64 = 4096.0 * 4096.0;
const HEXAGON: f64 = 3.0 * 2047.0 * 2048.0 + 1.0;

/// Options, the cells that they draw, and how many times as long as in the plain plot a cell may take.
const PLOTS: [(&str, f64, f64); 7] = [
    ("--palette viridis", SQUARE, 3.0),
    ("--palette viridis --indexed", SQUARE, 1.7),
    ("--legend", SQUARE, 2.5),
    ("--scale 2", SQUARE, 3.0),
    ("--layout hex --scale 1", HEXAGON, 3.0),
    ("--rule number", SQUARE, 5.0),
    ("--rule number --mod 7", SQUARE, 4.0),
];

pub fn colours(bench: &Bench, floors: &mut Floors) -> Result<()> {
    table("Colour, at 4096", &["options", "ms", "times the plain Hilbert plot, a cell", "file size over Pillow's"]);
    for (options, cells, most) in PLOTS {
        let [plain, ours] =
            bench.race(["render --size 4096 out.png", &format!("render --size 4096 {options} out.png")], 11)?;
        fs::rename(bench.folder().join("out.png"), bench.folder().join("ours.png"))?;
        let pillow = bench.once("pillow_copy.py ours.png out.png")?;
        println!(
            "| `{options}` | {:.0} | {} | {} |",
            ours.milliseconds,
            floors.at_most(ours.milliseconds / cells / (plain.milliseconds / SQUARE), most),
            floors.at_most(ours.bytes as f64 / pillow.bytes as f64, 2.0),
        );
    }
    Ok(())
}

pub fn matplotlib(bench: &Bench, _: &mut Floors) -> Result<()> {
    table("Against matplotlib", &["job", "ms", "matplotlib, with the values in memory", "ms", "times faster"]);
    for (job, rival, options, file) in
        [("imsave", "`imsave`", "", "out.png"), ("imshow", "`imshow` and a colour bar", " --legend", "out.pdf")]
    {
        for size in [1024, 4096] {
            let options = format!("--size {size} --palette viridis{options} {file}");
            let [ours] = bench.race([&format!("render {options}")], 5)?;
            bench.once(&format!("matplotlib_plots.py {job} {size} {file}"))?;
            let theirs: f64 = fs::read_to_string(bench.folder().join("stdout"))?.trim().parse()?;
            let ours = ours.milliseconds;
            println!("| `{options}` | {ours:.0} | {rival} | {theirs:.0} | {:.0} |", theirs / ours);
        }
    }
    Ok(())
}
