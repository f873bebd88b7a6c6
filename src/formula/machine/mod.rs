//! Runs a program, one cell at a time. Its calls live on the heap, so no recursion can overflow the native stack.

mod audit;
mod execute;
mod memo;

use std::borrow::Cow;

use audit::Audit;
pub use memo::Memo;

use super::code::{Op, Program, Register, Window};
use super::fault::{Fault, Outcome, fail};
use super::meter::Meter;
use super::number::Value;

/// The steps of a call, beside the length of the function's code.
const CALL_STEPS: u64 = 4;

/// Where a waiting function goes on.
#[derive(Clone, Copy)]
struct Frame {
    function: u32,
    next: u32,
}

pub const FRAME_BYTES: usize = size_of::<Frame>();

pub struct Machine<'a> {
    program: &'a Program,
    /// Owned while the top level sets them.
    constants: Cow<'a, [Value]>,
    meter: &'a Meter<'a>,
    memo: &'a mut Memo,
    /// Those past the running function's own hold nothing on the heap.
    registers: Vec<Value>,
    frames: Vec<Frame>,
    audit: Audit,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, constants: Cow<'a, [Value]>, meter: &'a Meter<'a>, memo: &'a mut Memo) -> Self {
        Self { program, constants, meter, memo, registers: Vec::new(), frames: Vec::new(), audit: Audit::default() }
    }

    pub fn into_constants(self) -> Vec<Value> {
        self.constants.into_owned()
    }

    /// Meets a limit just where a machine that remembers nothing would, whatever cells came before.
    ///
    /// All that is remembered counts against the cell, so that it never passes where that machine would fail. If it
    /// fails, it gets a second try with nothing remembered.
    pub fn cell(&mut self, entry: u32, arguments: &[Value; 4], steps: u64) -> Outcome<Value> {
        loop {
            let (work, room, start) = (self.memo.work, self.memo.room, self.meter.spent());
            self.meter.allow(steps.saturating_sub(work));
            let outcome = self.run(entry, arguments);
            if self.memo.room != room {
                self.memo.work += (self.meter.spent() - start).max(1);
            }
            match outcome {
                Err(Fault::Steps | Fault::Calls | Fault::Memory) if work > 0 => self.memo.clear(),
                _ => return outcome,
            }
        }
    }

    /// With the steps that the meter allows.
    pub fn run(&mut self, function: u32, arguments: &[Value; 4]) -> Outcome<Value> {
        self.reserve(self.program.functions[function as usize].registers)?;
        self.registers[..4].clone_from_slice(arguments);
        let outcome = self.follow(Frame { function, next: 0 });
        if outcome.is_err() {
            (self.registers, self.frames) = Default::default();
        }
        self.audit = Audit::default();
        outcome
    }

    fn follow(&mut self, mut at: Frame) -> Outcome<Value> {
        let (program, mut base) = (self.program, 0);
        self.meter.spend(program.functions[at.function as usize].code.len() as u64)?;
        loop {
            let function = &program.functions[at.function as usize];
            let (callee, to, first) = match self.execute(&function.code, &mut at.next, base)? {
                Some(&Op::Call { function, to, first }) => (function, to, first),
                Some(&Op::CallValue { to, arguments }) => (self.open_closure(base, arguments)?, to, arguments.first),
                Some(&Op::Return { from }) => {
                    let value = self.registers[base + from as usize].clone();
                    let Some(caller) = self.frames.pop() else {
                        release(&mut self.registers[..function.registers]);
                        return Ok(value);
                    };
                    let own = &mut self.registers[base..base + function.registers];
                    if function.remembers {
                        self.memo.remember(at.function, &own[..function.absent.len()], &value)?;
                    } else {
                        self.memo.room += function.waiting_bytes;
                    }
                    release(own);
                    at = caller;
                    let (to, first) = call_site(&program.functions[at.function as usize].code[at.next as usize - 1]);
                    base -= first as usize;
                    self.registers[base + to as usize] = value;
                    continue;
                }
                Some(&Op::SwapConstant { register, index }) => {
                    let constant = &mut self.constants.to_mut()[index as usize];
                    std::mem::swap(constant, &mut self.registers[base + register as usize]);
                    self.memo.clear();
                    continue;
                }
                _ => {
                    self.check_memory(base + function.registers)?;
                    continue;
                }
            };

            let (function, start) = (&program.functions[callee as usize], base + first as usize);
            if function.remembers {
                let arguments = &mut self.registers[start..start + function.absent.len()];
                if let Some(value) = self.memo.recall(callee, arguments, self.meter)? {
                    release(arguments);
                    self.registers[base + to as usize] = value;
                    continue;
                }
            }
            self.meter.spend(CALL_STEPS + function.code.len() as u64)?;
            self.memo.take_room(function.waiting_bytes)?;
            self.reserve(start + function.registers)?;
            self.frames.push(at);
            (at, base) = (Frame { function: callee, next: 0 }, start);
        }
    }

    #[inline]
    fn reserve(&mut self, registers: usize) -> Outcome<()> {
        if registers > self.registers.len() {
            let length = registers + (registers / 8).min(1 << 16);
            self.registers.try_reserve(length - self.registers.len()).map_err(|_| Fault::Calls)?;
            self.registers.resize(length, Value::Unset);
        }
        Ok(())
    }

    /// Completes the arguments of the closure before them, and gives its function.
    fn open_closure(&mut self, base: usize, arguments: Window) -> Outcome<u32> {
        let (start, count) = (base + arguments.first as usize, arguments.count as usize);
        let closure = match std::mem::take(&mut self.registers[start - 1]) {
            Value::Closure(closure) => closure,
            other => return fail(format!("{other} is called, but is no function; a product is written with *")),
        };
        let function = &self.program.functions[closure.function as usize];
        if count > function.absent.len() {
            return fail(format!("a function of {} parameters is given {count}", function.absent.len()));
        }
        self.meter.spend(20 + function.registers as u64)?;
        self.reserve(start + function.registers)?;
        for (index, value) in function.absent.iter().chain(closure.captured.entries()).enumerate() {
            if index >= count || self.registers[start + index].is_unset() {
                self.registers[start + index] = value.clone();
            }
        }
        Ok(closure.function)
    }
}

/// Where the value of a call goes, and where the registers of its function start.
#[inline]
fn call_site(op: &Op) -> (Register, Register) {
    match *op {
        Op::Call { to, first, .. } | Op::CallValue { to, arguments: Window { first, .. } } => (to, first),
        _ => unreachable!("a frame waits behind a call"),
    }
}

/// Lets go of what the registers hold on the heap.
#[inline]
fn release(registers: &mut [Value]) {
    for register in registers.iter_mut().filter(|register| register.small().is_none()) {
        *register = 0i64.into();
    }
}
