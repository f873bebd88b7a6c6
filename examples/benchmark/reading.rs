//! Reading a grid, against reading a b-file of as many terms.

use std::fs::File;
use std::io::{BufWriter, Write};

use crate::Floors;
use crate::process::{Bench, Result};
use crate::sections::table;

const WIDTH: i64 = 4000;
const FIELDS: i64 = 10_000_000;

pub fn reading(bench: &Bench, floors: &mut Floors) -> Result<()> {
    let write = |name: &str, [start, between, row_end, end]: [&str; 4], has_indices: bool| -> Result<()> {
        let mut file = BufWriter::new(File::create(bench.folder().join(name))?);
        file.write_all(start.as_bytes())?;
        for n in 1..=FIELDS {
            if has_indices {
                write!(file, "{n} ")?;
            }
            let after = [between, row_end, end][usize::from(n % WIDTH == 0) + usize::from(n == FIELDS)];
            write!(file, "{}{after}", n * n % 1_000_003 - 500_000)?;
        }
        Ok(file.flush()?)
    };
    write("b-file.txt", ["", "\n", "\n", "\n"], true)?;
    // The same picture from each, and a small one, so that reading is most of the work.
    let draw = |source: &str| format!("render {source} --layout rows:{WIDTH} --range 0:1 --shrink 50 out.png");
    table("Reading 10⁷ values", &["grid", "ms", "b-file, ms", "times as long"]);
    for (form, parts) in [
        ("CSV", ["", ",", "\n", "\n"]),
        ("spaces", ["", " ", "\n", "\n"]),
        ("nested lists", ["[[", ", ", "],\n [", "]]\n"]),
    ] {
        write("grid.txt", parts, false)?;
        let [grid, b_file] = bench.race([&draw("--grid grid.txt"), &draw("--input b-file.txt")], 5)?;
        let ratio = floors.at_most(grid.milliseconds / b_file.milliseconds, 1.5);
        println!("| {form} | {:.0} | {:.0} | {ratio} |", grid.milliseconds, b_file.milliseconds);
    }
    Ok(())
}
