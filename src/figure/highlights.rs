//! Reads `[COLOUR:] CONDITION [as TEXT]`.

use std::path::Path;

use super::supply::Supply;
use crate::error::{Error, Result};
use crate::formula::Role;
use crate::input::Request;
use crate::observer::Observer;
use crate::palette::Rgb;
use crate::sequence::Sequence;
use crate::settings::Options;
use crate::source::{Condition, Highlight, Selection};
use crate::{limits, names, settings};

/// Okabe and Ito's colours, which colour-blind readers tell apart. Those that stand out on gray and viridis come first.
const COLOURS: [Rgb; 7] =
    [[213, 94, 0], [86, 180, 233], [204, 121, 167], [230, 159, 0], [0, 158, 115], [0, 114, 178], [240, 228, 66]];

/// The distinct palette has those for its values. These lie far from all of its colours.
const BESIDE_DISTINCT: [Rgb; 7] =
    [[255, 0, 102], [0, 0, 255], [0, 255, 0], [255, 0, 255], [0, 255, 204], [102, 0, 255], [51, 255, 102]];

pub fn read(options: &Options, sequence: &Sequence, observer: &dyn Observer) -> Result<Vec<Highlight>> {
    let mut colours = if options.has_unordered_colours() { BESIDE_DISTINCT } else { COLOURS }.into_iter().cycle();
    let read_one = |text: &String| {
        let (colour, condition, name) = split(text)?;
        let selection = match highlighted_file(text) {
            Some(file) => {
                let request = Request { are_mines: true, ..Request::default() };
                let mut numbers = Supply::open(file)?.list(&request, observer)?.terms.into_naturals();
                numbers.sort_unstable();
                Selection::Numbers(numbers)
            }
            None => Selection::Where(Condition::new(sequence.numbering, condition, Role::Highlight, sequence.steps)?),
        };
        let text = name.unwrap_or(condition.trim_start_matches('@')).chars().take(limits::TEXT).collect();
        Ok(Highlight { colour: colour.or_else(|| colours.next()).unwrap_or_default(), text, selection })
    };
    options.highlights.iter().map(read_one).collect()
}

/// The file that a highlight reads.
pub fn highlighted_file(text: &str) -> Option<&Path> {
    split(text).ok()?.1.strip_prefix('@').map(Path::new)
}

fn split(text: &str) -> Result<(Option<Rgb>, &str, Option<&str>)> {
    let (colour, rest) = split_colour(text)?;
    let (condition, name) = rest.split_once(" as ").map_or((rest, None), |(condition, name)| (condition, Some(name)));
    Ok((colour, condition.trim(), name.map(str::trim)))
}

/// No formula has a colon after a single word, so that is meant as a colour.
fn split_colour(text: &str) -> Result<(Option<Rgb>, &str)> {
    let Some((head, rest)) = text.split_once(':') else { return Ok((None, text)) };
    let is_word = head.trim().trim_start_matches('#').chars().all(char::is_alphanumeric);
    match settings::colour(head.trim()) {
        Ok(colour) => Ok((Some(colour), rest)),
        Err(cause) if is_word => Err(Error::usage(format!("--highlight begins with {}: {cause}", names::quote(head)))),
        Err(_) => Ok((None, text)),
    }
}
