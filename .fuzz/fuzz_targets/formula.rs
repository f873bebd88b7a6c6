//! Feeds the parser and the evaluator of formulas arbitrary text. They are private to their crate, so their sources
//! are included here.

#![no_main]
#![allow(dead_code, unused_imports, unused_macros, reason = "formulas use only part of the modules that they share")]

#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/formula/mod.rs"]
mod formula;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/names.rs"]
mod names;
#[path = "../../src/observer.rs"]
mod observer;
#[path = "../../src/simd.rs"]
mod simd;
#[path = "../../src/value/mod.rs"]
mod value;

use std::ops::Range;

use error::ErrorKind;
use formula::{Cells, Formula, Role};
use value::Terms;

/// Enough steps for short formulas to run on columns, and so few that all run on the machine.
const STEPS: [u64; 2] = [1_000_000, 30_000];

fn evaluate(formula: &Formula, numbers: Range<u64>) -> Result<Terms, String> {
    let places = |numbers: Range<u64>, [x, y]: &mut [Vec<i64>; 2]| {
        x.extend(numbers.clone().map(|n| n as i64 - 3));
        y.extend(numbers.map(|n| 2 - n as i64 % 3));
    };
    let cells = Cells { runs: &[numbers], places: &places, values: &Terms::default(), modulus: Some(1_000_003) };
    formula.evaluate(&cells, &()).map_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Formula);
        error.to_string()
    })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [ample, scant] = STEPS.map(|steps| Formula::new(text, Role::Value, Some(steps)));
    let ample = match ample {
        Ok(formula) => formula,
        Err(error) => {
            assert!(matches!(error.kind(), ErrorKind::Usage | ErrorKind::Limit));
            assert!(!error.to_string().contains(|letter: char| letter.is_control() && letter != '\n'));
            return;
        }
    };
    let together = evaluate(&ample, 1..6);
    let Ok(scant) = scant else { return };

    // Neither the order of the cells nor the way that they are run may matter.
    let mut alone: Vec<_> = (1..6).rev().map(|n| evaluate(&scant, n..n + 1)).collect();
    alone.reverse();
    for (place, term) in alone.iter().enumerate() {
        match (term, &together) {
            (Ok(term), Ok(all)) => assert_eq!(term.value(0), all.value(place)),
            (Ok(_), Err(fault)) => assert!(!fault.contains(&format!("fails at n = {}", place + 1)), "{fault}"),
            (Err(fault), _) if fault.contains("steps") => return,
            (Err(fault), _) => return assert_eq!(together.as_ref().err(), Some(fault)),
        }
    }
});
