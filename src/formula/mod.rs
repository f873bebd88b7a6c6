//! Formulas: the exact arithmetic of PARI/GP. A formula gives gp's value, or a refusal that names its cause.
//!
//! The text is parsed (`syntax`) and compiled (`compile`) to operations on registers (`code`). The `machine` runs those
//! one cell at a time, and alone decides on faults and limits. Where it can, `columns` does the same for many at once.

mod batch;
mod code;
mod columns;
mod compile;
mod fault;
mod library;
mod limits;
mod machine;
mod meter;
mod number;
mod primes;
mod syntax;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use batch::Batch;
use code::Program;
pub use columns::Arithmetic;
use columns::Plan;
use compile::{Compiled, compile};
use fault::{Checked, refuse};
use machine::{Machine, Memo};
use meter::Meter;
use number::Value;

use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::value::Terms;

/// What a formula is for. The last two are conditions, and give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    Mines,
    /// It also sees the cell's `value`.
    Highlight,
}

/// Appends the x and the y of a run of numbers.
pub type Places<'a> = &'a dyn Fn(Range<u64>, &mut [Vec<i64>; 2]);

/// The cells of one batch.
pub struct Cells<'a> {
    /// Their numbers. Long runs are the fastest.
    pub runs: &'a [Range<u64>],
    /// Asked only if the formula [uses their place](Formula::uses_place).
    pub places: Places<'a>,
    /// One for each cell, if the formula [uses their value](Formula::uses_value). A blank makes the condition false.
    pub values: &'a Terms,
    /// What the terms will be reduced by. Those past 64 bits are reduced at once, which spares writing them in decimal.
    pub modulus: Option<u64>,
}

/// Compiled once, and shared by all threads.
#[derive(Debug)]
pub struct Formula {
    role: Role,
    steps: u64,
    program: Program,
    constants: Vec<Value>,
    entry: u32,
    /// Which of n, x, y and the value it uses.
    uses: [bool; 4],
    plan: Option<Box<Plan>>,
    /// Of a recurrence.
    memo: Option<Box<Mutex<Memo>>>,
}

impl Formula {
    /// Compiles the text and sets its constants. A cell may take `steps`, or else the default.
    pub fn new(text: &str, role: Role, steps: Option<u64>) -> Result<Self> {
        if text.len() > limits::TEXT_BYTES {
            let limit = limits::TEXT_BYTES >> 10;
            return Err(Error::limit(format!(
                "the formula passes the limit of {limit} KiB; give long lists to --input"
            )));
        }
        Self::prepare(text, role, steps.unwrap_or(limits::STEPS)).map_err(|refusal| refusal.into_error(text))
    }

    fn prepare(text: &str, role: Role, steps: u64) -> Checked<Self> {
        let Compiled { program, setup, constants, entry, uses, is_recurrence } = compile(text, role)?;
        let remembers = program.functions.iter().any(|function| function.remembers);
        let (meter, mut memo) =
            (Meter::new(&()), Memo::new(if remembers { limits::RECURRENCE_BYTES } else { limits::CALL_BYTES }));
        meter.allow(steps);
        let mut machine = Machine::new(&program, Cow::Owned(vec![Value::Unset; constants]), &meter, &mut memo);
        for (function, span) in setup {
            if let Err(fault) = machine.run(function, &Default::default()) {
                return refuse(&span, fault.explain(steps));
            }
        }
        let constants = machine.into_constants();
        let plan = Plan::new(&program, &constants, entry, steps).map(Box::new);
        let memo = is_recurrence.then(|| Mutex::new(Memo::new(limits::RECURRENCE_BYTES)).into());
        Ok(Self { role, steps, program, constants, entry, uses, plan, memo })
    }

    /// Whether it uses x or y, or is a function of a row and a column.
    pub fn uses_place(&self) -> bool {
        self.uses[1] || self.uses[2]
    }

    /// For so many cells at a time in any order, if it calls no function and leaves no cell blank.
    pub fn arithmetic(&self, lanes: usize) -> Option<Arithmetic<'_>> {
        Arithmetic::new(self.plan.as_deref()?, lanes)
    }

    pub fn uses_value(&self) -> bool {
        self.uses[3]
    }

    /// Its batches then take turns, and are fastest by rising n. Values and faults are the same in any order.
    pub fn is_recurrence(&self) -> bool {
        self.memo.is_some()
    }

    /// An integer or a blank for each cell, or the fault of the first cell that has one.
    pub fn evaluate(&self, cells: &Cells, observer: &dyn Observer) -> Result<Terms> {
        let meter = Meter::new(observer);
        let mut shared = self.memo.as_ref().map(|memo| memo.lock().unwrap_or_else(PoisonError::into_inner));
        let mut own = Memo::new(limits::CALL_BYTES);
        let memo = shared.as_deref_mut().unwrap_or(&mut own);
        let machine = Machine::new(&self.program, Cow::Borrowed(&self.constants), &meter, memo);
        Batch {
            formula: self,
            cells,
            meter: &meter,
            machine,
            terms: Terms::default(),
            places: Default::default(),
            digits: 0,
        }
        .evaluate()
    }
}
