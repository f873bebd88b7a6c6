//! The values on each line of a long, thin board. There the values grow with its length while most lines are short,
//! so a bit for each value on each line would take the square of the length.

use super::Taken;
use crate::error::{Error, Result};
use crate::grid::{Cell, Lines};
use crate::layout::{Framing, Numbering};

/// Lines of one family that may yet get more cells.
pub const OPEN_LINES: u64 = 1 << 20;

pub struct Sparse {
    families: Vec<Family>,
}

struct Family {
    lines: Lines,
    /// Each line stands at its number, modulo a power of two. It takes the place of one that the walk has left.
    open: Vec<Line>,
}

#[derive(Clone, Default)]
struct Line {
    number: i64,
    /// The line holds all the values of this many words.
    full: u32,
    /// The later words that hold any, rising, each with a bit for each of its 64 values.
    words: Vec<(u32, u64)>,
}

impl Sparse {
    pub fn new(numbering: Numbering, families: &[Lines], cells: u64) -> Result<Self> {
        // A row meets at most this many lines of a family, side by side, and no later row goes back before them.
        let across = if let Framing::Strip(width) = numbering.layout.framing() { width } else { u64::MAX };
        let family = |&lines: &Lines| {
            let (first, last) = numbering.span(cells, lines);
            match across.min(first.abs_diff(last) + 1) {
                open @ ..=OPEN_LINES => {
                    Ok(Family { lines, open: vec![Line::default(); open.next_power_of_two() as usize] })
                }
                open => Err(Error::limit(format!(
                    "the greedy rule would follow {open} lines side by side, past the limit of {OPEN_LINES}; ask for \
                     fewer cells, or narrower rows"
                ))),
            }
        };
        Ok(Self { families: families.iter().map(family).collect::<Result<_>>()? })
    }
}

impl Taken for Sparse {
    fn take(&mut self, cell: Cell) -> u32 {
        let mut families = self.families.iter_mut();
        let mut lines: [_; 4] = std::array::from_fn(|_| families.next().map(|family| family.line_through(cell)));
        let mut word = lines.iter().flatten().map(|line| line.full).max().unwrap_or(0);
        let mut later =
            lines.each_ref().map(|line| line.as_ref().map_or(&[][..], |line| &line.words[line.place(word)..]));
        let bit = loop {
            let mut held = 0;
            for words in &mut later {
                if let [(at, bits), rest @ ..] = words
                    && *at == word
                {
                    (held, *words) = (held | bits, rest);
                }
            }
            if held != u64::MAX {
                break held.trailing_ones();
            }
            word += 1;
        };
        lines.iter_mut().flatten().for_each(|line| line.insert(word, bit));
        64 * word + bit
    }
}

impl Family {
    fn line_through(&mut self, cell: Cell) -> &mut Line {
        let (number, mask) = (self.lines.through(cell), self.open.len() - 1);
        let line = &mut self.open[number as usize & mask];
        if line.number != number {
            (line.number, line.full) = (number, 0);
            line.words.clear();
        }
        line
    }
}

impl Line {
    fn place(&self, word: u32) -> usize {
        self.words.partition_point(|&(at, _)| at < word)
    }

    fn insert(&mut self, word: u32, bit: u32) {
        let place = self.place(word);
        match self.words.get_mut(place) {
            Some((at, bits)) if *at == word => *bits |= 1 << bit,
            _ => self.words.insert(place, (word, 1 << bit)),
        }
        while self.words.first() == Some(&(self.full, u64::MAX)) {
            self.words.remove(0);
            self.full += 1;
        }
    }
}
