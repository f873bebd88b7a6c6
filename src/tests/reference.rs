//! The layouts and rules as their definitions state them, one cell at a time. It shares no code with the library.

use std::collections::{HashMap, HashSet};

pub type Cell = (i64, i64);

pub const SQUARE_LAYOUTS: [&str; 9] =
    ["antidiagonal", "triangle-maze", "square", "square-maze", "hilbert", "ulam", "peano", "z-order", "triangle"];

const HEX_STEPS: [Cell; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// The step, from 0, at which a layout on squares visits a cell.
fn step(layout: &str, x: i128, y: i128) -> Option<i128> {
    let (d, k) = (x + y, x.max(y));
    Some(match layout {
        "ulam" => {
            let k = 2 * x.abs().max(y.abs());
            k * k + if y >= x { k + d } else { -(k + d) }
        }
        _ if x < 0 || y < 0 => return None,
        "antidiagonal" => d * (d + 1) / 2 + y,
        "triangle-maze" => d * (d + 1) / 2 + if d % 2 == 1 { y } else { x },
        "square" => k * k + k + x - y,
        "square-maze" => k * k + k + if k % 2 == 1 { x - y } else { y - x },
        "triangle" => (x <= y).then(|| y * (y + 1) / 2 + x)?,
        "z-order" => (0..40).map(|bit| (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1)).sum(),
        "hilbert" => hilbert(x, y),
        "peano" => peano(x, y),
        _ => panic!("no layout {layout}"),
    })
}

/// Undoes the doubling: the walk of side 2s is the walk of side s and three moved copies of it.
fn hilbert(x: i128, y: i128) -> i128 {
    let Some(order) = x.max(y).checked_ilog2() else { return 0 };
    let s = 1 << order;
    let (copy, x, y) = match (order % 2, x >= s, y >= s) {
        (_, true, true) => (2, y - s, x - s),
        (0, false, _) => (1, y - s, x),
        (0, true, _) => (3, 2 * s - 1 - x, s - 1 - y),
        (_, true, _) => (1, y, x - s),
        (_, false, _) => (3, s - 1 - x, 2 * s - 1 - y),
    };
    copy * s * s + hilbert(x, y)
}

fn peano(x: i128, y: i128) -> i128 {
    let Some(order) = x.max(y).checked_ilog(3) else { return 0 };
    let s = 3i128.pow(order);
    let (i, j) = (x / s, y / s);
    let mirrored = |is_mirrored: bool, at: i128| if is_mirrored { s - 1 - at % s } else { at % s };
    (3 * j + if j == 1 { 2 - i } else { i }) * s * s + peano(mirrored(j == 1, x), mirrored(i == 1, y))
}

pub struct Board {
    layout: &'static str,
    transposed: bool,
    start: u64,
    spiral: HashMap<Cell, i128>,
}

impl Board {
    /// The hexagonal spiral is walked out to `reach` rings.
    pub fn new(layout: &'static str, transposed: bool, start: u64, reach: usize) -> Self {
        let rounds = (1..=if layout == "hex" { reach + 2 } else { 0 })
            .flat_map(|k| HEX_STEPS.into_iter().zip([k, k - 1, k, k, k, k]));
        let steps = rounds.flat_map(|(step, times)| std::iter::repeat_n(step, times));
        let cells = steps.scan((0, 0), |at: &mut Cell, (q, r)| Some(std::mem::replace(at, (at.0 + q, at.1 + r))));
        Self { layout, transposed, start, spiral: cells.zip(0..).collect() }
    }

    pub fn options(&self) -> String {
        format!("--layout {} --start {} {}", self.layout, self.start, if self.transposed { "--transpose" } else { "" })
    }

    pub fn number(&self, (x, y): Cell) -> Option<i128> {
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let step = if self.layout == "hex" {
            self.spiral.get(&(x, y)).copied()
        } else {
            step(self.layout, x.into(), y.into())
        };
        Some(step? + i128::from(self.start))
    }

    fn around(&self, (x, y): Cell) -> Vec<Cell> {
        let block = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let touches = |step: &Cell| if self.layout == "hex" { HEX_STEPS.contains(step) } else { *step != (0, 0) };
        block.filter(touches).map(|(dx, dy)| (x + dx, y + dy)).collect()
    }

    /// The values of these cells under a rule. Greedy rules need cells near the origin.
    pub fn values(&self, rule: &str, cells: &[Cell]) -> Vec<Option<i64>> {
        let greedy = if rule.starts_with("greedy") { self.greedy(rule, cells) } else { HashMap::new() };
        let mut known = HashMap::new();
        let mut is_mine = |cell| {
            *known
                .entry(cell)
                .or_insert_with(|| self.number(cell).is_some_and(|n| primal::is_prime(n.try_into().unwrap())))
        };
        let value = |&cell: &Cell| {
            let n = self.number(cell)?;
            Some(match rule {
                "number" => n.try_into().unwrap(),
                "minesweeper" | "mines" if is_mine(cell) => -1,
                "mines" => 0,
                "minesweeper" => self.around(cell).into_iter().filter(|&cell| is_mine(cell)).count() as i64,
                _ => greedy[&cell],
            })
        };
        cells.iter().map(value).collect()
    }

    fn greedy(&self, rule: &str, wanted: &[Cell]) -> HashMap<Cell, i64> {
        let last = wanted.iter().filter_map(|&cell| self.number(cell)).max();
        let reach = 3 * wanted.iter().map(|(x, y)| x.abs().max(y.abs())).max().unwrap() + 3;
        let cells = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
        let mut walk: Vec<_> =
            cells.filter_map(|cell| Some((self.number(cell)?, cell))).filter(|&(n, _)| Some(n) <= last).collect();
        walk.sort();

        let (mut values, mut on_lines) = (HashMap::new(), HashSet::new());
        for (_, (x, y)) in walk {
            let lines = &[(0, x), (1, y), (2, x + y), (3, x - y)][..if self.layout == "hex" { 3 } else { 4 }];
            let is_held = |value: &i64| match rule {
                "greedy" => lines.iter().any(|&line| on_lines.contains(&(line, *value))),
                _ => self.around((x, y)).iter().any(|cell| values.get(cell) == Some(value)),
            };
            let value = (0..=i64::MAX).find(|value| !is_held(value)).unwrap();
            on_lines.extend(lines.iter().map(|&line| (line, value)));
            values.insert((x, y), value);
        }
        values
    }
}

pub fn window((left, top): Cell, width: usize, height: usize) -> Vec<Cell> {
    (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| (left + x, top + y))).collect()
}

/// De Vlieger's levels, with white off the board.
pub fn gray(value: Option<i64>) -> [u8; 3] {
    [match value {
        Some(-1) => 0,
        count => 255 - 34 * count.unwrap_or(0) as u8,
    }; 3]
}
