//! Turns code that only jumps forwards into steps on whole columns, by following it with columns for values.

use std::collections::BTreeMap;

use super::plan::{Column, ONE, Step, ZERO, never_fails};
use crate::formula::code::{Op, Program, Register};
use crate::formula::number::{Operator, Value};
use crate::formula::primes::Sieved;

/// Longer code, with its calls written out, is left to the machine.
const MOST_OPS: usize = 300;

/// What a register holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Lanes {
        value: Column,
        blank: Column,
    },
    Unset,
    /// Nothing that columns can hold.
    Other,
}

impl Held {
    pub fn word(value: Column) -> Self {
        Self::Lanes { value, blank: ZERO }
    }

    fn column(self) -> Option<Column> {
        if let Self::Lanes { value, blank: ZERO } = self { Some(value) } else { None }
    }
}

/// The lanes that come to a place in the code, and their registers.
#[derive(Clone)]
struct Path {
    mask: Column,
    registers: Vec<Held>,
}

pub struct Planner<'a> {
    pub program: &'a Program,
    pub constants: &'a [Value],
    pub steps: Vec<Step>,
    pub ops: usize,
}

impl Planner<'_> {
    pub fn push(&mut self, step: Step) -> Column {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn word(&mut self, word: i64) -> Column {
        let known = self.steps.iter().position(|step| matches!(*step, Step::Word(known) if known == word));
        known.unwrap_or_else(|| self.push(Step::Word(word)))
    }

    fn held(&mut self, value: &Value) -> Option<Held> {
        Some(match value {
            Value::Blank => Held::Lanes { value: ZERO, blank: ONE },
            Value::Unset => Held::Unset,
            _ => Held::word(self.word(value.small()?)),
        })
    }

    /// None if it fails in every lane.
    fn binary(&mut self, operator: Operator, a: Column, b: Column, mask: Column) -> Option<Column> {
        Some(match (&self.steps[a], &self.steps[b]) {
            (&Step::Word(a), &Step::Word(b)) => self.word(operator.on_words(a, b)?),
            _ => self.push(Step::Binary { operator, a, b, mask: if never_fails(operator) { ONE } else { mask } }),
        })
    }

    fn select(&mut self, mask: Column, yes: Column, no: Column) -> Column {
        match (yes, no) {
            (ONE, ZERO) => mask,
            _ if yes == no => yes,
            _ => self.push(Step::Select { mask, yes, no }),
        }
    }

    /// Adds a path to those that come to `target`.
    fn join(&mut self, paths: &mut BTreeMap<usize, Path>, target: usize, mut path: Path) -> Option<()> {
        if path.mask == ZERO {
            return Some(());
        }
        if let Some(other) = paths.remove(&target) {
            for (held, other) in path.registers.iter_mut().zip(other.registers) {
                *held = match (*held, other) {
                    (Held::Lanes { value, blank }, Held::Lanes { value: other_value, blank: other_blank }) => {
                        Held::Lanes {
                            value: self.select(path.mask, value, other_value),
                            blank: self.select(path.mask, blank, other_blank),
                        }
                    }
                    (Held::Unset, Held::Unset) => Held::Unset,
                    _ => Held::Other,
                };
            }
            path.mask = self.binary(Operator::BitOr, path.mask, other.mask, ONE)?;
        }
        paths.insert(target, path);
        Some(())
    }

    pub fn call(&mut self, function: u32, mut registers: Vec<Held>, mask: Column) -> Option<Held> {
        let function = &self.program.functions[function as usize];
        self.ops += function.code.len();
        if function.remembers || self.ops > MOST_OPS || function.registers > MOST_OPS {
            return None;
        }
        registers.resize(function.registers, Held::Other);
        let (mut paths, end) = (BTreeMap::from([(0, Path { mask, registers })]), function.code.len());
        loop {
            let (place, mut path) = paths.pop_first()?;
            let mut next = place + 1;
            match function.code.get(place) {
                None => return Some(path.registers[0]),
                Some(&Op::Return { from }) => (next, path.registers) = (end, vec![path.registers[from as usize]]),
                Some(&Op::Jump { target }) => next = target as usize,
                Some(&Op::BranchIfGiven { parameter, target }) => match path.registers[parameter as usize] {
                    Held::Lanes { .. } => next = target as usize,
                    Held::Unset => {}
                    Held::Other => return None,
                },
                Some(&Op::Branch { comparison, a, b, when, target }) => {
                    let b = path.registers[b as usize].column()?;
                    let taken = self.split(&mut path, comparison, a, b, when)?;
                    self.join(&mut paths, target as usize, taken)?;
                }
                Some(&Op::BranchWord { comparison, a, b, when, target }) => {
                    let b = self.word(b.into());
                    let taken = self.split(&mut path, comparison, a, b, when)?;
                    self.join(&mut paths, target as usize, taken)?;
                }
                Some(op) => {
                    let (to, held) = self.compute(op, &path)?;
                    path.registers[to as usize] = held;
                }
            }
            self.join(&mut paths, next, path)?;
        }
    }

    /// Takes the lanes that jump out of `path`.
    fn split(&mut self, path: &mut Path, comparison: Operator, a: Register, b: Column, when: bool) -> Option<Path> {
        let truth = self.binary(comparison, path.registers[a as usize].column()?, b, ONE)?;
        let holds = if path.mask == ONE { truth } else { self.binary(Operator::BitAnd, path.mask, truth, ONE)? };
        let fails = self.binary(Operator::BitXor, path.mask, holds, ONE)?;
        path.mask = if when { fails } else { holds };
        Some(Path { mask: if when { holds } else { fails }, registers: path.registers.clone() })
    }

    fn compute(&mut self, op: &Op, &Path { mask, ref registers }: &Path) -> Option<(Register, Held)> {
        let column = |register: Register| registers[register as usize].column();
        Some(match *op {
            Op::Word { to, word } => (to, Held::word(self.word(word))),
            Op::Literal { to, index } => (to, self.held(&self.program.literals[index as usize])?),
            Op::Constant { to, index } => {
                (to, self.held(&self.constants[index as usize]).filter(|held| *held != Held::Unset)?)
            }
            Op::Copy { to, from } | Op::Take { to, from } => (to, registers[from as usize]),
            Op::Check { register, .. } => (register, Held::word(column(register)?)),
            Op::Binary { operator, to, a, b } => (to, Held::word(self.binary(operator, column(a)?, column(b)?, mask)?)),
            Op::BinaryWord { operator, to, a, b } => {
                let b = self.word(b.into());
                (to, Held::word(self.binary(operator, column(a)?, b, mask)?))
            }
            Op::Builtin { builtin, to, arguments, .. } => {
                let argument = |&held: &Held| if held == Held::Unset { Some(None) } else { held.column().map(Some) };
                let arguments: Vec<_> = registers[arguments.range()].iter().map(argument).collect::<Option<_>>()?;
                let step = match (Sieved::named(builtin.name), &arguments[..]) {
                    (Some(function), &[Some(a)]) => Step::Sieved { function, a, mask },
                    _ => Step::Builtin { builtin, arguments, mask },
                };
                (to, Held::word(self.push(step)))
            }
            Op::Call { function, to, first } => {
                let count = self.program.functions[function as usize].absent.len();
                (to, self.call(function, registers[first as usize..][..count].to_vec(), mask)?)
            }
            _ => return None,
        })
    }
}
