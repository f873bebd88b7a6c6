//! Finds the columns of a table in the lines above it.

use super::Column;
use super::collector::Collector;
use super::fault::{Fault, Outcome, excerpt};
use super::number::Word;
use super::records::Record;
use super::rows::Aim;

/// pandas numbers the rows and columns that have no names, from 0, and leaves the corner empty.
pub fn is_numbered_by_pandas(sample: &[Record]) -> bool {
    let [header, rows @ ..] = sample else { return false };
    let is_name = |(word, at): (Word, i64)| if at < 0 { word.is_empty() } else { word.plain == Some(at) };
    let is_row = |(row, at): (&Record, i64)| row.first().plain == Some(at) && !row.words().any(Word::is_empty);
    !rows.is_empty() && !header.is_empty() && header.words().zip(-1..).all(is_name) && rows.iter().zip(0..).all(is_row)
}

fn names(row: &Record) -> Vec<String> {
    let name = |word: Word| String::from_utf8_lossy(&word.spelling()).trim_start_matches(['#', ' ']).to_owned();
    row.words().map(name).filter(|name| !(row.is_spaced && name.is_empty())).collect()
}

/// Returns how many fields of each row are its label, and no value.
pub fn read(above: &[Record], first: &Record, is_numbered: bool, collector: &mut Collector) -> Outcome<usize> {
    let (last, width) = (above.iter().rfind(|row| !row.is_comment()), first.words().count());
    let (mut header, mut unexplained) = (last.map(names).unwrap_or_default(), last.filter(|_| !is_numbered));
    if let Some(Column::Name(wanted)) = &collector.request.column {
        let named;
        (named, collector.rows.term_field) = find(wanted, above, first, &header)?;
        (header, unexplained) = (names(named), unexplained.filter(|last| last.line > named.line));
    }
    if let Some(text) = unexplained.map(Record::heading) {
        if unexplained.is_some_and(|last| last.words().count() == width) {
            text.check_beside_rows()?;
        }
        if !text.is_column_name && (text.numbers > 0 || width == 1) {
            collector.warn_of(text.passed_over());
        }
    }
    let names_indices = |name: &String| name.eq_ignore_ascii_case("n") || name.eq_ignore_ascii_case("index");
    collector.rows.index_field = header.iter().position(names_indices).unwrap_or(0);

    let Some(label) = first.words().next().filter(|_| collector.rows.aim != Aim::Column) else { return Ok(0) };
    if !label.is_empty() && header.first().is_some_and(|corner| corner.is_empty() || label.is_text()) {
        collector.warn(label, "and the fields below it were passed over as labels; remove the header to keep them");
        return Ok(1);
    } else if matches!(label.plain, Some(0 | 1)) && header.len() > 1 && header.len() + 1 == width {
        collector.warn(label, "may be the label of its row, as the header is a field short; if so, remove the labels");
    }
    Ok(0)
}

/// The line that names a column, and its place there. Letter case counts only where it tells two names apart.
fn find<'a>(wanted: &String, above: &'a [Record], first: &Record, known: &[String]) -> Outcome<(&'a Record, usize)> {
    let refuse = |why| Err(Fault::at(first.line, format!("{why}; give --column the number of the column, from 1")));
    let is_like = |name: &String| name.to_lowercase() == wanted.trim().to_lowercase();
    let (quoted, width) = (excerpt(wanted.as_bytes()), first.words().count());
    let named = above.iter().filter(|row| names(row).iter().any(is_like)).max_by_key(|row| names(row).len() == width);
    let Some(named) = named else {
        let known: String = known.iter().take(12).map(|name| format!(" {}", excerpt(name.as_bytes()))).collect();
        return refuse(format!(
            "no header above this row names {quoted}{}{known}",
            if known.is_empty() { "" } else { ", only" }
        ));
    };
    let header = names(named);
    let is_wanted = |&at: &usize| if header.contains(wanted) { header[at] == *wanted } else { is_like(&header[at]) };
    let fits =
        if first.is_spaced { header.len() == width } else { first.words().skip(header.len()).all(Word::is_empty) };
    match (0..header.len()).filter(is_wanted).collect::<Vec<_>>()[..] {
        _ if !fits => refuse(format!("the row has {width} fields, but the header {} names", header.len())),
        [place] => Ok((named, place)),
        _ => refuse(format!("the header names {quoted} twice")),
    }
}
