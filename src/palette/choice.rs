//! What a built-in palette comes to, once the values and the style are known.

use std::collections::HashSet;

use super::ramp::{DISTINCT, from_oklch, to_oklch};
use super::{Colours, Palette, Ramp, Rgb, Scale};
use crate::error::{Error, Result};
use crate::source::Survey;
use crate::value::{Decimal, Integer, Owned};

/// The hues of the game's digits, light enough to fill cells beside black mines.
const CLASSIC_FILLS: [Rgb; 9] = [
    [246, 246, 246],
    [166, 204, 245],
    [104, 190, 112],
    [235, 82, 72],
    [94, 72, 190],
    [166, 92, 38],
    [30, 170, 175],
    [84, 84, 84],
    [165, 165, 165],
];

/// Up to this modulus each residue has a colour of its own on the circle.
const LARGEST_CYCLE: u64 = 4096;

impl Colours {
    /// The survey may be empty unless [`needs_survey`](Self::needs_survey), or the palette is `distinct`.
    pub fn settled(mut self, survey: &Survey, modulus: Option<u64>, is_board: bool) -> Result<Self> {
        let Ramp::Named(palette) = self.ramp else { return Ok(self) };
        let small = |low: i64, high: i64| Some((Owned::Small(low), Owned::Small(high)));
        let lies_within = |last: i64| {
            survey.extremes().is_none_or(|(low, high)| Integer::Small(0) <= low && high <= Integer::Small(last))
        };
        match (palette, modulus) {
            (Palette::Diverging, _) if self.range.is_none() => self.range = survey.extremes().map(about_zero),
            (Palette::Cyclic, Some(modulus @ 2..)) if self.range.is_none() => {
                self.range = small(0, modulus as i64 - 1);
                let ramp = self.for_the_style();
                self.ramp = Ramp::Stops(cycle(&ramp, modulus.min(LARGEST_CYCLE)));
            }
            (Palette::Distinct, _) => {
                // Small values keep their colours from one figure to the next.
                let last = DISTINCT.len() - 1;
                self.range = self.range.or(small(0, last as i64).filter(|_| lies_within(last as i64)));
                let steps =
                    self.range.as_ref().and_then(|(low, high)| Scale::new(low.get(), high.get(), false).steps());
                let colours = DISTINCT.map(|colour| if self.behind_digits { paler(colour) } else { colour });
                if let Some((_, steps)) = steps.filter(|&(_, steps)| steps <= last as u64) {
                    (self.ramp, self.log) = (Ramp::Stops(colours[..=steps as usize].to_vec()), false);
                } else {
                    let mut values = survey.few(DISTINCT.len()).ok_or_else(too_many)?;
                    if self.reverse {
                        values.reverse();
                    }
                    self.listed = values.into_iter().map(Owned::from).zip(colours).collect();
                    self.listed.sort_by(|one, other| one.0.get().cmp(&other.0.get()));
                }
            }
            (Palette::Classic, _) if !is_board => {
                self.range = self.range.or(small(0, 8).filter(|_| lies_within(8)));
                self.ramp = Ramp::Stops(CLASSIC_FILLS.to_vec());
            }
            (Palette::Viridis | Palette::Magma | Palette::Cividis | Palette::Cyclic, _) => {
                self.ramp = self.for_the_style()
            }
            _ => {}
        }
        Ok(self)
    }

    fn for_the_style(&self) -> Ramp {
        // The purple at the foot of viridis pales to mauve.
        let foot = if self.ramp == Ramp::Named(Palette::Viridis) { 0.2 } else { 0.0 };
        let pale = |step: u8| paler(self.ramp.at(foot + (1.0 - foot) * f64::from(step) / 64.0, self.shows_mines));
        if self.behind_digits { Ramp::Stops((0..=64).map(pale).collect()) } else { self.ramp.clone() }
    }
}

/// For behind digits: the same hue, lighter. White mixed in would turn a dark one muddy.
fn paler(colour: Rgb) -> Rgb {
    let [lightness, chroma, hue] = to_oklch(colour);
    from_oklch([0.72 + 0.25 * lightness, (0.85 * chroma).min(0.105), hue])
}

fn too_many() -> Error {
    let most = DISTINCT.len();
    Error::usage(format!(
        "--palette distinct has {most} colours, and the figure has more values; use --mod {most} or --palette spectrum"
    ))
}

fn about_zero((low, high): (Integer, Integer)) -> (Owned, Owned) {
    let read = |text: String| text.parse().map_or_else(|_| Owned::Long(Decimal::new(text)), Owned::Small);
    let magnitudes = [low, high, Integer::Small(1)].map(|end| end.to_string().trim_start_matches('-').to_owned());
    let largest = magnitudes.into_iter().max_by_key(|digits| (digits.len(), digits.clone())).unwrap_or_default();
    (read(format!("-{largest}")), read(largest))
}

/// So many colours at equal steps round the circle. Neighbours that would be the same differ in their last bits.
fn cycle(ramp: &Ramp, count: u64) -> Vec<Rgb> {
    let mut taken = HashSet::new();
    let colour = |step: u64| {
        let ideal = ramp.at(step as f64 / count as f64, false);
        let mut near = (0..512).map(|bits: usize| {
            std::array::from_fn(|channel| {
                let flips = (0..3).map(|place| (bits >> (3 * place + channel) & 1) << place).sum::<usize>();
                ideal[channel] ^ flips as u8
            })
        });
        near.find(|&colour: &Rgb| taken.insert(colour)).unwrap_or(ideal)
    };
    (0..count).map(colour).collect()
}
