//! The colour of every kind of cell, settled once for a figure.

use super::{BLACK, Palette, Ramp, Rgb, Scale, WHITE, is_gray};
use crate::simd::vectorised;
use crate::source::Survey;
use crate::source::narrow::{FIRST, Width};
use crate::value::{Integer, Owned, Value};

/// For cells whose value is unknown.
const TINT: Rgb = [238; 3];

/// The same among gray counts, where a light tint would pass for a 0 or a 1. It lies between two rare counts.
const TINT_AMONG_COUNTS: Rgb = [123; 3];

/// What a value gets where the ramp would make it as black as a mine.
const NEARLY_BLACK: Rgb = [48; 3];

/// The strength of a built-in palette behind digits: black is then clear on all of it.
const PALE: f64 = 0.45;

/// The most mines that a cell can touch.
const MOST_MINES: i64 = 8;

/// A range with no more steps than this has each value's own colour in the table; a wider one is sampled.
const TABLE_STEPS: u64 = 1 << 12;

/// The gray of a cell that touches this many primes. Eight cannot be: some neighbours are even.
fn prime_level(count: u8) -> Rgb {
    [255u8.saturating_sub(count.saturating_mul(34)); 3]
}

/// The user's choice of colours, and what the rule adds to it.
pub struct Colours {
    pub ramp: Ramp,
    /// Values with a colour of their own, rising.
    pub listed: Vec<(Owned, Rgb)>,
    pub reverse: bool,
    pub range: Option<(Owned, Owned)>,
    pub log: bool,
    pub background: Option<Rgb>,
    /// Whether all that is not a cell with a value is left unpainted.
    pub is_transparent: bool,
    /// Whether the values are counts of primes, or of other mines.
    pub counts_primes: bool,
    pub counts_mines: bool,
    pub shows_mines: bool,
    /// Whether the colours lie behind the digits of a board.
    pub behind_digits: bool,
}

impl Colours {
    /// Whether a count has one gray whatever the window holds, so that figures compare.
    fn has_fixed_levels(&self) -> bool {
        self.counts_mines
            && self.ramp == Ramp::Named(Palette::Gray)
            && !self.reverse
            && self.range.is_none()
            && !self.log
    }

    pub fn needs_survey(&self) -> bool {
        self.range.is_none() && !self.has_fixed_levels()
    }
}

pub struct Colouring {
    colours: Colours,
    ends: (Owned, Owned),
    /// Its ends are in `ends`.
    scale: Scale<'static>,
    /// The colours at equal steps of value or, for a wide range, of the ramp.
    table: Vec<Rgb>,
    /// The ends of the scale and the entries from one value to the next, where a product finds the entry.
    shortcut: Option<(i64, i64, f64)>,
    has_unknown: bool,
}

impl Colouring {
    /// The survey may be empty unless [`Colours::needs_survey`].
    pub fn new(colours: Colours, survey: &Survey) -> Self {
        let counts = (Integer::Small(0), Integer::Small(MOST_MINES));
        let present = survey.extremes().unwrap_or(counts);
        let are_digits =
            colours.ramp == Ramp::Named(Palette::Classic) && counts.0 <= present.0 && present.1 <= counts.1;
        let range = colours.range.clone();
        let (low, high) = range
            .as_ref()
            .map(|(low, high)| (low.get(), high.get()))
            .unwrap_or(if colours.has_fixed_levels() || are_digits { counts } else { present });
        let scale = Scale::new(low, high, colours.log);
        let exact = scale.steps().filter(|&(_, steps)| steps <= TABLE_STEPS);
        let shortcut = scale.steps().filter(|_| exact.is_some() || !scale.is_log()).map(|(lowest, steps)| {
            (lowest, lowest.wrapping_add_unsigned(steps), (TABLE_STEPS as f64 / steps.max(1) as f64).min(1.0))
        });
        let mut colouring = Self {
            colours,
            ends: (low.into(), high.into()),
            scale: scale.with_ends(Integer::Small(0), Integer::Small(0)),
            table: Vec::new(),
            shortcut,
            has_unknown: survey.unknown > 0,
        };
        colouring.table = match exact {
            _ if colouring.has_prime_levels() => {
                (0..=MOST_MINES as u8).map(|count| colouring.paled(prime_level(count))).collect()
            }
            Some((lowest, steps)) => {
                (0..=steps as i64).map(|step| colouring.at(scale.point(Integer::Small(lowest + step)))).collect()
            }
            None => (0..=TABLE_STEPS).map(|step| colouring.at(step as f64 / TABLE_STEPS as f64)).collect(),
        };
        colouring
    }

    fn has_prime_levels(&self) -> bool {
        self.colours.counts_primes && self.colours.has_fixed_levels()
    }

    fn tint(&self) -> Rgb {
        let Colours { counts_mines, counts_primes, behind_digits, ramp, .. } = &self.colours;
        if *counts_mines && !counts_primes && !behind_digits && ramp.is_gray() { TINT_AMONG_COUNTS } else { TINT }
    }

    fn paled(&self, colour: Rgb) -> Rgb {
        let is_pale =
            self.colours.behind_digits && matches!(self.ramp(), Ramp::Named(palette) if *palette != Palette::Classic);
        if is_pale { colour.map(|channel| 255 - (f64::from(255 - channel) * PALE).round() as u8) } else { colour }
    }

    pub fn scale(&self) -> Scale<'_> {
        self.scale.with_ends(self.ends.0.get(), self.ends.1.get())
    }

    pub fn ramp(&self) -> &Ramp {
        &self.colours.ramp
    }

    /// The colour at a point of the scale, from 0 to 1.
    pub fn at(&self, point: f64) -> Rgb {
        let Colours { ramp, reverse, shows_mines, background, .. } = &self.colours;
        match self.paled(ramp.at(if *reverse { 1.0 - point } else { point }, *shows_mines)) {
            BLACK if *shows_mines => NEARLY_BLACK,
            colour if self.has_unknown && background.is_none() && colour == self.tint() => {
                colour.map(|channel| channel - 1)
            }
            colour => colour,
        }
    }

    #[inline(always)]
    pub fn of(&self, value: Value) -> Rgb {
        match value {
            Value::OffBoard => self.background(),
            Value::Unknown => self.colours.background.unwrap_or_else(|| self.tint()),
            Value::Mine => BLACK,
            Value::Number(number) => {
                let listed = &self.colours.listed;
                if let Ok(place) = listed.binary_search_by(|(value, _)| value.get().cmp(&number)) {
                    return listed[place].1;
                }
                let entry = match (self.shortcut, number) {
                    (Some((lowest, highest, density)), Integer::Small(number)) => {
                        number.clamp(lowest, highest).abs_diff(lowest) as f64 * density
                    }
                    _ => self.scale().point(number) * (self.table.len() - 1) as f64,
                };
                self.table[(entry + 0.5) as u32 as usize]
            }
        }
    }

    /// As [`of`](Self::of) for the cells of a narrow tile, where a product finds the colour: the colours of the
    /// ramp, and the cells with each step replaced by a place among them.
    pub fn places<T: Width>(&self, least: i64, cells: &[T]) -> Option<(&[Rgb], Vec<u16>)> {
        // Floats hold whole numbers up to twice this, and adding it leaves one in the low bits.
        const WHOLE: f64 = (1u64 << 52) as f64;
        let (lowest, highest, density) = self.shortcut.filter(|_| self.colours.listed.is_empty())?;
        let shift = Some(least.checked_sub(lowest)? as f64).filter(|shift| shift.abs() < WHOLE)? - f64::from(FIRST);
        let (steps, mut places) = (highest.abs_diff(lowest) as f64, vec![0; cells.len()]);
        vectorised!(_ => {
            for (place, &cell) in places.iter_mut().zip(cells) {
                let cell: u32 = cell.into();
                let above = f64::from(cell as i32) + shift;
                let above = if above > 0.0 { above } else { 0.0 };
                let entry = ((if above < steps { above } else { steps }) * density + 0.5).floor();
                *place = (if cell < FIRST { cell } else { (entry + WHOLE).to_bits() as u32 + FIRST }) as u16;
            }
        });
        Some((&self.table, places))
    }

    pub fn background(&self) -> Rgb {
        self.colours.background.unwrap_or(WHITE)
    }

    pub fn is_transparent(&self) -> bool {
        self.colours.is_transparent
    }

    pub fn is_gray(&self) -> bool {
        let Colours { ramp, listed, .. } = &self.colours;
        ramp.is_gray() && is_gray(self.background()) && listed.iter().all(|&(_, colour)| is_gray(colour))
    }
}
