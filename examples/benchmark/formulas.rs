//! Whole figures of formulas, against gp merely computing the same values.

use std::fs;

use crate::Floors;
use crate::process::{Bench, Result};
use crate::sections::table;

const COLLATZ: &str = "my(c,m=n);while(m>1,m=if(m%2,3*m+1,m/2);c++);c";
const HOFSTADTER: &str = "a(n)=if(n<3,1,a(n-a(n-1))+a(n-a(n-2)))";

/// A square of the Hilbert curve at this corner holds consecutive numbers, from 1.15·10¹⁸ on.
const FAR_CORNER: &str = "0,1000000000";

pub fn formulas(bench: &Bench, floors: &mut Floors) -> Result<()> {
    table("Formulas, against gp's loop", &["formula", "cells", "ms", "gp's ms", "times faster"]);
    let mut row = |formula: &str, side: u64, options: &str, in_gp: &str, floor: f64| -> Result<()> {
        fs::write(bench.folder().join("loop.gp"), format!("{in_gp}\nquit\n"))?;
        let ours = format!("render --size {side} {options} --formula {formula} out.png");
        let [ours, gp] =
            bench.race([&ours, "gp -q -f -s 200M -D recover=0 loop.gp"], if side == 2048 { 9 } else { 3 })?;
        let ratio = floors.at_least(gp.milliseconds / ours.milliseconds, floor);
        let place = if options.is_empty() { "" } else { " near 10¹⁸" };
        println!("| `{formula}` | {side}²{place} | {:.0} | {:.0} | {ratio} |", ours.milliseconds, gp.milliseconds);
        Ok(())
    };
    let each_n = |formula: &str, first: u64, side: u64| format!("for(n={first},{},{formula})", first + side * side - 1);
    for (formula, floor) in [("numdiv(n)", 20.0), ("moebius(n)", 20.0), ("sigma(n)%7", 20.0), ("(n*n+n+41)%97", 15.0)] {
        row(formula, 2048, "", &each_n(formula, 1, 2048), floor)?;
    }
    row("bitxor(x,y)%256", 2048, "", "for(y=0,2047,for(x=0,2047,bitxor(x,y)%256))", 15.0)?;
    row(COLLATZ, 256, "", &each_n(COLLATZ, 1, 256), 3.0)?;

    bench.once(&format!("render --size 1 --origin {FAR_CORNER} --rule number out.txt"))?;
    let far: u64 = fs::read_to_string(bench.folder().join("out.txt"))?.trim().parse()?;
    let first = (far - 1) / (256 * 256) * (256 * 256) + 1;
    row("numdiv(n)", 256, &format!("--origin {FAR_CORNER}"), &each_n("numdiv(n)", first, 256), 10.0)?;

    let in_gp = "v=vector(1024^2);v[1]=v[2]=1;for(n=3,#v,v[n]=v[n-v[n-1]]+v[n-v[n-2]])";
    row(HOFSTADTER, 1024, "", in_gp, 0.5)?;

    table("Memory of a formula", &["`numdiv(n)` at 16384²", "seconds", "peak MiB"]);
    for layout in ["hilbert", "ulam"] {
        let run = bench.once(&format!("render --layout {layout} --size 16384 --formula numdiv(n) out.png"))?;
        println!("| {layout} | {:.1} | {} |", run.milliseconds / 1e3, floors.at_most(run.peak_mebibytes, 300.0));
    }
    Ok(())
}
