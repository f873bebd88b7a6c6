//! The layouts and rules as their definitions state them, one cell at a time. It shares no code with the library.

use std::collections::{HashMap, HashSet};

pub type Cell = (i64, i64);

pub const SQUARE_LAYOUTS: [&str; 9] =
    ["antidiagonal", "triangle-maze", "square", "square-maze", "hilbert", "ulam", "peano", "z-order", "triangle"];

/// The layouts on squares that came after the first ten, with widths on both sides of each change of method.
pub const MORE_SQUARE_LAYOUTS: [&str; 11] = [
    "klauber",
    "diamond",
    "pyramid-spiral",
    "rows:1",
    "rows:2",
    "rows:7",
    "rows:131",
    "snake:1",
    "snake:6",
    "snake:33",
    "snake:200",
];

/// Their cells are (q, r) here, where the definitions speak of x = q and y = −r.
pub const HEX_LAYOUTS: [&str; 4] = ["hex", "pascal", "triangle-spiral", "gosper"];

const HEX_STEPS: [Cell; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// The step, from 0, at which a layout other than `hex` visits the cell (x, y).
fn step(layout: &str, x: i128, y: i128) -> Option<i128> {
    let (d, k) = (x + y, x.max(y));
    let (layout, width) = layout.split_once(':').map_or((layout, 0), |(name, width)| (name, width.parse().unwrap()));
    Some(match layout {
        "ulam" => {
            let k = 2 * x.abs().max(y.abs());
            k * k + if y >= x { k + d } else { -(k + d) }
        }
        "klauber" => (x.abs() <= y).then(|| y * y + y + x)?,
        "diamond" => {
            let k = x.abs() + y.abs();
            2 * k * k + if x > 0 { -k - y } else { k + y }
        }
        "pyramid-spiral" => match x.abs() - y {
            k if k <= y => 4 * y * y + 2 * y + x,
            k => 4 * k * k - 2 * k - x,
        },
        "triangle-spiral" => match y.max(-x).max(x - y) {
            k if k == y => (9 * k * k + 5 * k) / 2 + x,
            k if k == -x => (9 * k * k + k) / 2 + y,
            k => (9 * k * k - 5 * k) / 2 - x,
        },
        "gosper" => gosper(x, y)?.0,
        _ if x < 0 || y < 0 => return None,
        "rows" | "snake" if x >= width => return None,
        "snake" if y % 2 == 1 => y * width + width - 1 - x,
        "rows" | "snake" => y * width + x,
        "antidiagonal" => d * (d + 1) / 2 + y,
        "triangle-maze" => d * (d + 1) / 2 + if d % 2 == 1 { y } else { x },
        "square" => k * k + k + x - y,
        "square-maze" => k * k + k + if k % 2 == 1 { x - y } else { y - x },
        "triangle" | "pascal" => (x <= y).then(|| y * (y + 1) / 2 + x)?,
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

/// The step at a cell, with the turn and the facing that the digits of that step leave.
fn gosper(x: i128, y: i128) -> Option<(i128, usize, bool)> {
    const DIRECTIONS: [(i128, i128); 6] = [(1, 0), (0, -1), (-1, -1), (-1, 0), (0, 1), (1, 1)];
    const STEPS: [Option<usize>; 7] = [Some(4), Some(5), None, Some(3), Some(2), Some(1), Some(0)];
    match (x, y) {
        (0, 0) => return Some((0, 0, true)),
        (-1, 0) | (0, 1) => return None,
        _ => {}
    }
    let mut around = DIRECTIONS.into_iter().chain([(0, 0)]).map(|(dx, dy)| (x - dx, y - dy));
    let (u, v) = around.find(|(u, v)| (u + 2 * v + 2) % 7 == 0).unwrap();
    let (before, t, forwards) = gosper((3 * u - v - 1) / 7, (u + 2 * v + 2) / 7)?;
    let i =
        STEPS.iter().position(|step| step.map_or((0, 0), |step| DIRECTIONS[(step + t) % 6]) == (x - u, y - v)).unwrap();
    let digit = if forwards { i } else { 6 - i } as i128;
    Some((7 * before + digit, t + [0, 4, 0, 2, 0, 0, 2][i], forwards ^ [1, 2, 6].contains(&i)))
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

    pub fn is_hex(&self) -> bool {
        HEX_LAYOUTS.contains(&self.layout)
    }

    pub fn number(&self, (x, y): Cell) -> Option<i128> {
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let step = if self.layout == "hex" {
            self.spiral.get(&(x, y)).copied()
        } else {
            step(self.layout, x.into(), if self.is_hex() { -y } else { y }.into())
        };
        Some(step? + i128::from(self.start))
    }

    fn around(&self, (x, y): Cell) -> Vec<Cell> {
        let block = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let touches = |step: &Cell| if self.is_hex() { HEX_STEPS.contains(step) } else { *step != (0, 0) };
        block.filter(touches).map(|(dx, dy)| (x + dx, y + dy)).collect()
    }

    /// The values of these cells under a rule. Greedy rules need cells near the origin, and may end in
    /// ` --moves MOVES`.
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

    /// The first cells of the walk, found by searching ever larger squares.
    pub fn first_cells(&self, count: usize) -> Vec<Cell> {
        let mut reach = 4;
        loop {
            let cells = window((-reach, -reach), 2 * reach as usize, 2 * reach as usize).into_iter();
            let numbered = cells.filter_map(|cell| Some((self.number(cell)? - i128::from(self.start), cell)));
            let mut walk: Vec<_> = numbered.filter(|&(step, _)| step < count as i128).collect();
            if walk.len() == count {
                walk.sort();
                return walk.into_iter().map(|(_, cell)| cell).collect();
            }
            assert!(reach < 1 << 12, "{} has no such walk", self.layout);
            reach *= 2;
        }
    }

    fn greedy(&self, rule: &str, wanted: &[Cell]) -> HashMap<Cell, i64> {
        let last = wanted.iter().filter_map(|&cell| self.number(cell)).max();
        let walk = self.first_cells(last.map_or(0, |last| last + 1 - i128::from(self.start)) as usize);
        let leaps = |a: i64, b: i64| [a, -a].into_iter().flat_map(|a| [(a, b), (a, -b), (b, a), (-b, a)]).collect();
        let (families, steps): (&[Cell], Vec<Cell>) = match rule.trim_start_matches("greedy --moves ") {
            "greedy" if self.is_hex() => (&[(1, 0), (0, 1), (1, 1)], vec![]),
            "greedy" | "queen" => (&[(1, 0), (0, 1), (1, 1), (1, -1)], vec![]),
            "rook" => (&[(1, 0), (0, 1)], vec![]),
            "bishop" => (&[(1, 1), (1, -1)], vec![]),
            "greedy-touch" | "king" => (&[], self.around((0, 0))),
            "knight" => (&[], leaps(1, 2)),
            leap => (&[], leap.split_once(',').map(|(a, b)| leaps(a.parse().unwrap(), b.parse().unwrap())).unwrap()),
        };

        let (mut values, mut on_lines) = (HashMap::new(), HashSet::new());
        for (x, y) in walk {
            let lines = || families.iter().map(|&(a, b)| (a, b, a * x + b * y));
            let is_held = |value: &i64| {
                lines().any(|line| on_lines.contains(&(line, *value)))
                    || steps.iter().any(|(dx, dy)| values.get(&(x + dx, y + dy)) == Some(value))
            };
            let value = (0..=i64::MAX).find(|value| !is_held(value)).unwrap();
            on_lines.extend(lines().map(|line| (line, value)));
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
