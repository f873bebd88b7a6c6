//! What a legend says: a key for each value where they are few, else a bar, and a key for each highlight.

use std::sync::Arc;

use super::ticks::{Base, labels, ticks};
use super::{Dotting, Number};
use crate::error::Result;
use crate::palette::{Rgb, Scale};
use crate::raster::Paint;
use crate::rule::Counting;
use crate::source::Survey;
use crate::value::{Integer, Value};

const MOST_KEYS: usize = 12;

/// A bar of more values than this is smooth.
const MOST_STEPS: u64 = 64;
const SAMPLES: usize = 512;

#[derive(Clone, Copy)]
pub enum Swatch {
    Square,
    Mine,
    /// With its share of the largest radius.
    Disc(f64),
}

pub enum Caption {
    Number(Number),
    /// The user's.
    Words(String),
}

pub struct Key {
    pub swatch: Swatch,
    pub colour: Rgb,
    pub caption: Caption,
}

pub struct Bar {
    /// Rising.
    pub colours: Arc<[Rgb]>,
    /// Whether each colour is one value.
    pub is_stepped: bool,
    /// From 0 to 1, the most wanted first.
    pub ticks: Vec<(f64, Number)>,
    /// What it measures, where that is not the value of a cell.
    pub name: &'static str,
}

#[derive(Default)]
pub struct Legend {
    pub bars: Vec<Bar>,
    pub keys: Vec<Key>,
    /// The statement of M, where the values are written from it.
    pub base: Option<Number>,
}

impl Legend {
    /// `spans_the_range` lists the values of the ramp and not those present, for a legend that other figures share.
    pub fn new(
        paint: Paint,
        survey: &Survey,
        dotting: Option<Dotting>,
        is_unordered: bool,
        spans_the_range: bool,
    ) -> Result<Self> {
        let (mut legend, scale) = (Self::default(), paint.colouring.scale());
        let most = if is_unordered { usize::MAX } else { MOST_KEYS };
        let is_clamped = survey.extremes().is_some_and(|(low, high)| low < scale.low || high > scale.high);
        let whole_range = scale.steps().filter(|&(_, steps)| steps < most.min(20) as u64 && !is_clamped);
        let few = match whole_range {
            _ if !spans_the_range => survey.few(most),
            Some((low, steps)) => Some((0..=steps as i64).map(|step| Integer::Small(low + step)).collect()),
            None => survey.few(most).filter(|_| is_unordered),
        };

        let key = |value: Value, caption: Number| {
            let (swatch, colour) = match dotting {
                Some(dotting) => dotting.disc(value, None).map(|(colour, share)| (Swatch::Disc(share), colour))?,
                None if value == Value::Mine && paint.mine_symbols => (Swatch::Mine, paint.ground(value)),
                None => (Swatch::Square, paint.digit_colour(value).unwrap_or(paint.ground(value))),
            };
            Some(Key { swatch, colour, caption: Caption::Number(caption) })
        };
        let mine = Number::plain(if paint.field.counts_primes() { "prime" } else { "mine" });
        let mine = key(Value::Mine, mine).filter(|_| survey.mines > 0);
        match few {
            Some(values) if paint.field.counting() == Some(Counting::MinesOnly) => {
                legend.keys.extend(mine);
                legend.keys.extend(values.first().and_then(|&zero| key(Value::Number(zero), Number::plain("other"))));
            }
            Some(mut values) => {
                let (labels, base) =
                    if is_clamped && !is_unordered { clamp(&mut values, scale) } else { labels(&values) };
                let keys = values.iter().zip(labels).filter_map(|(&value, label)| key(Value::Number(value), label));
                legend.keys.extend(keys.chain(mine));
                legend.base = base.map(|base| base.statement());
            }
            None => {
                legend.add_bar("", scale, survey.extremes(), |point| paint.colouring.at(point))?;
                legend.keys.extend(mine);
            }
        }
        legend.keys.extend(key(Value::Unknown, Number::plain("unknown")).filter(|_| survey.unknown > 0));
        legend.keys.extend(paint.highlights.iter().map(|highlight| Key {
            swatch: if dotting.is_some() { Swatch::Disc(1.0) } else { Swatch::Square },
            colour: highlight.colour,
            caption: Caption::Words(highlight.text.clone()),
        }));
        Ok(legend)
    }

    /// `colour` takes a point of the scale. The ends say so where `present` values lie beyond them.
    pub fn add_bar(
        &mut self,
        name: &'static str,
        scale: Scale,
        present: Option<(Integer, Integer)>,
        colour: impl Fn(f64) -> Rgb,
    ) -> Result<()> {
        let base = Base::of(scale.low, scale.high).filter(|_| self.base.is_none());
        let bar = match scale.steps().filter(|&(_, steps)| steps < MOST_STEPS) {
            Some((low, steps)) => {
                let even = Scale::new(scale.low, scale.high, false);
                let to_middle = |(along, number)| ((along * steps as f64 + 0.5) / (steps + 1) as f64, number);
                Bar {
                    colours: (0..=steps as i64).map(|step| colour(scale.point(Integer::Small(low + step)))).collect(),
                    is_stepped: true,
                    ticks: ticks(even, present, base.as_ref())?.into_iter().map(to_middle).collect(),
                    name,
                }
            }
            None => Bar {
                colours: (0..SAMPLES).map(|sample| colour(sample as f64 / (SAMPLES - 1) as f64)).collect(),
                is_stepped: false,
                ticks: ticks(scale, present, base.as_ref())?,
                name,
            },
        };
        self.bars.push(bar);
        self.base = self.base.take().or(base.map(|base| base.statement()));
        Ok(())
    }
}

/// Values beyond the range share the colour of its end, and so one key. There must be some.
fn clamp<'a>(values: &mut Vec<Integer<'a>>, scale: Scale<'a>) -> (Vec<Number>, Option<Base>) {
    let (is_below, is_above) = (values[0] < scale.low, values[values.len() - 1] > scale.high);
    values.iter_mut().for_each(|value| *value = (*value).clamp(scale.low, scale.high));
    values.dedup();
    let (mut labels, base) = labels(values);
    if is_below && is_above && labels.len() == 1 {
        return (vec![Number::plain("all")], None);
    }
    labels[0].body.insert_str(0, if is_below { "≤ " } else { "" });
    labels[values.len() - 1].body.insert_str(0, if is_above { "≥ " } else { "" });
    (labels, base)
}
