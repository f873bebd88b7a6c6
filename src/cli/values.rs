//! The values of options that are more than one number.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use num_bigint::BigInt;
use seqgrid::{Palette, Sequence};

use crate::numbers::{count, integer};

const MOST_THREADS: u64 = 1024;

/// Parses by a function, which may ignore case and suggest, and offers names to the help and the completions.
#[derive(Clone)]
struct Offering<P> {
    parse: P,
    names: Vec<String>,
}

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parse.parse_ref(command, argument, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

pub fn named<T>(choices: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = seqgrid::Error> + Display + Clone + Send + Sync + 'static,
{
    Offering { parse: T::from_str, names: choices.iter().map(T::to_string).collect() }
}

pub fn entry() -> impl TypedValueParser<Value = Sequence> {
    let names = Sequence::catalogue().filter_map(|entry| entry.a_number()).map(str::to_owned).collect();
    Offering { parse: Sequence::oeis, names }
}

/// It may begin with a minus sign, to be refused as negative, but must not swallow a mistyped option.
pub fn number_or_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.as_os_str().as_encoded_bytes() {
        [b'-', next, ..] if !next.is_ascii_digit() && *next != b'.' => Err("there is no such option"),
        _ => Ok(path),
    })
}

#[derive(Clone, PartialEq)]
pub enum Ramp {
    Named(Palette),
    Stops(Vec<[u8; 3]>),
}

pub fn ramp() -> impl TypedValueParser<Value = Ramp> {
    Offering { parse: parse_ramp, names: Palette::ALL.iter().map(Palette::to_string).collect() }
}

fn parse_ramp(text: &str) -> Result<Ramp, String> {
    if text.contains(['#', ',']) {
        return text.split(',').map(colour).collect::<Result<_, _>>().map(Ramp::Stops);
    }
    let named = text.to_lowercase().replace("grey", "gray").parse();
    named.map(Ramp::Named).map_err(|error: seqgrid::Error| format!("{error}, or give your own stops, like white,red"))
}

pub fn colour(text: &str) -> Result<[u8; 3], String> {
    match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok([red, green, blue]),
        Ok(_) => Err("figures are opaque; give a colour as '#rrggbb'".to_owned()),
        Err(_) => Err("not a colour; write it as '#rrggbb', in quotes, or by a CSS name such as white".to_owned()),
    }
}

pub fn size(text: &str) -> Result<(u64, u64), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok((count(width)?, count(height)?))
}

pub fn origin(text: &str) -> Result<(i64, i64), String> {
    let (x, y) = text.split_once(',').ok_or("write it as X,Y, like -5,10")?;
    let coordinate =
        |text| integer(text)?.try_into().map_err(|_| "no cell this far out has a number below 2^63".to_owned());
    Ok((coordinate(x)?, coordinate(y)?))
}

pub fn range(text: &str) -> Result<(BigInt, BigInt), String> {
    let (low, high) = text.split_once(':').ok_or("write it as LO:HI, like -5:5")?;
    Ok((integer(low)?, integer(high)?))
}

pub fn millimetres(text: &str) -> Result<f64, String> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];
    let length =
        |(unit, millimetres): (&str, f64)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * millimetres);
    // Rounding keeps 3.3in from being recorded as 83.82000000000001mm.
    let length = units.into_iter().find_map(length).map(|length| (length * 1e6).round() / 1e6);
    length.ok_or_else(|| "write a length with its unit: 84mm, 8.4cm, 3.3in or 238pt".to_owned())
}

pub fn threads(text: &str) -> Result<usize, String> {
    match count(text)? {
        threads @ 1..=MOST_THREADS => Ok(threads as usize),
        _ => Err(format!("give from 1 to the limit of {MOST_THREADS}")),
    }
}
