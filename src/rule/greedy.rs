//! Greedy rules: each cell takes the least value that no earlier rival holds. They are sequential by nature.

use super::Rivals;
use crate::error::{Error, Result};
use crate::grid::{Cell, Lines, Window};
use crate::layout::Board;
use crate::limits;
use crate::observer::{self, Observer, Stage};
use crate::parallel;

/// A greedy rule part of the way along its walk.
pub struct Greedy {
    board: Board,
    least: u32,
    next: u64,
    taken: Taken,
}

enum Taken {
    Three(OnLines<3>),
    Four(OnLines<4>),
    Touching(Touching),
}

impl Greedy {
    /// The cells between two reports of progress.
    pub const STRIDE: u64 = 1 << 16;

    pub fn check(cells: u64) -> Result<()> {
        if cells > limits::GREEDY_CELLS {
            return Err(Error::limit(format!(
                "a greedy value depends on every earlier cell, and this needs {cells} cells, past the limit of {}; \
                 ask for fewer, or stay nearer the first cell",
                limits::GREEDY_CELLS
            )));
        }
        Ok(())
    }

    /// Gets ready for the first `cells` cells.
    pub fn new(board: Board, rivals: Rivals, least: u32, cells: u64) -> Result<Self> {
        Self::check(cells)?;
        let bounds = board.bounds(cells);
        let taken = match rivals.lines(board.lattice()) {
            Some(&[a, b, c]) => Taken::Three(OnLines::new([a, b, c], bounds)),
            Some(&[a, b, c, d]) => Taken::Four(OnLines::new([a, b, c, d], bounds)),
            Some(_) => unreachable!("every greedy rule has three or four lines"),
            None => Taken::Touching(Touching::new(board.lattice().neighbours(), bounds)?),
        };
        Ok(Self { board, least, next: 0, taken })
    }

    /// Goes on up to index `end`, and visits the index, cell and value of each step.
    pub fn advance(&mut self, end: u64, mut visit: impl FnMut(u64, Cell, u32)) {
        let (indices, least) = (self.next..end, self.least);
        self.next = end;
        let mut visit = |index, cell, value| visit(index, cell, least + value);
        match &mut self.taken {
            Taken::Three(lines) => self.board.each_cell_of(indices, |index, cell| visit(index, cell, lines.take(cell))),
            Taken::Four(lines) => self.board.each_cell_of(indices, |index, cell| visit(index, cell, lines.take(cell))),
            Taken::Touching(grid) => {
                self.board.each_cell_of(indices, |index, cell| visit(index, cell, grid.take(cell)))
            }
        }
    }

    /// As [`advance`](Self::advance), with progress.
    pub fn run(&mut self, end: u64, observer: &dyn Observer, mut visit: impl FnMut(u64, Cell, u32)) -> Result<()> {
        let stage = Stage::new(observer, "walking", end - self.next);
        for part in parallel::cut(self.next..end, Self::STRIDE) {
            self.advance(part.end, &mut visit);
            stage.advance(part.end - part.start);
            observer::go_on(observer)?;
        }
        Ok(())
    }

    pub fn skip_to(&mut self, index: u64, observer: &dyn Observer) -> Result<()> {
        self.run(index, observer, |_, _, _| {})
    }
}

/// A bit for each of 256 values.
type Bits = [u64; 4];
const BITS: usize = 256;

/// The values on each line of `N` families.
struct OnLines<const N: usize> {
    /// Each family, with what to add to a line's number to get its place.
    families: [(Lines, i64); N],
    /// `planes[v / 256][place]`: the next cell's lines lie beside this one's, in memory that is already cached.
    planes: Vec<Vec<Bits>>,
    /// For each line, how many of its first planes are full.
    full: Vec<u32>,
}

impl<const N: usize> OnLines<N> {
    fn new(families: [Lines; N], bounds: Window) -> Self {
        let mut places = 0;
        let families = families.map(|lines| {
            let (first, last) = lines.across(bounds);
            places += last - first + 1;
            (lines, places - last - 1)
        });
        Self { families, planes: Vec::new(), full: vec![0; places as usize] }
    }

    #[inline]
    fn take(&mut self, cell: Cell) -> u32 {
        let places = self.families.map(|(lines, shift)| (lines.through(cell) + shift) as usize);
        let union = |plane: &[Bits]| -> Bits {
            places.iter().fold([0; 4], |all, &place| std::array::from_fn(|word| all[word] | plane[place][word]))
        };
        let is_full = |bits: Bits| bits.into_iter().fold(u64::MAX, |all, word| all & word) == u64::MAX;

        let skipped = places.iter().map(|&place| self.full[place] as usize).max().unwrap_or(0);
        let open = self.planes[skipped..].iter().position(|plane| !is_full(union(plane)));
        let depth = open.map_or(self.planes.len(), |open| skipped + open);
        if open.is_none() {
            self.planes.push(vec![[0; 4]; self.full.len()]);
        }
        let held = union(&self.planes[depth]);
        let word = held.iter().position(|&word| word != u64::MAX).unwrap_or(0);
        let bit = held[word].trailing_ones();
        for place in places {
            self.planes[depth][place][word] |= 1 << bit;
            if self.planes[depth][place][word] == u64::MAX {
                let full = &mut self.full[place];
                *full += self.planes[*full as usize..].iter().take_while(|plane| is_full(plane[place])).count() as u32;
            }
        }
        (depth * BITS + word * 64) as u32 + bit
    }
}

/// Each cell's value plus one, or 0 before its turn.
struct Touching {
    neighbours: &'static [Cell],
    bounds: Window,
    grid: Vec<u8>,
}

impl Touching {
    fn new(neighbours: &'static [Cell], bounds: Window) -> Result<Self> {
        let bounds = bounds.grown(1);
        Ok(Self { neighbours, bounds, grid: crate::memory::zeroed(bounds.area(), "the greedy rule")? })
    }

    #[inline]
    fn take(&mut self, cell: Cell) -> u32 {
        let held =
            self.neighbours.iter().fold(1u32, |held, &step| held | 1 << self.grid[self.bounds.slot(cell + step)]);
        self.grid[self.bounds.slot(cell)] = held.trailing_ones() as u8;
        held.trailing_ones() - 1
    }
}
