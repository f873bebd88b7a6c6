//! Tables and grids: tells their titles, header and closing words from their rows.

use super::collector::Collector;
use super::fault::{Fault, Outcome, excerpt};
use super::lexer::Lexer;
use super::number::{PADDED, Word};
use super::preamble::{self, Heading, Opening};
use super::records::{self, Record, Records};
use super::rows::Aim;
use super::{Column, list};
use crate::limits::HEADER_LINES;

pub fn read(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let column = collector.request.column.as_ref();
    if let Some(Column::Number(number)) = column {
        collector.rows.term_field = number.wrapping_sub(1);
    }
    if !matches!(column, Some(Column::Name(_))) && lexer.look_ahead(has_marked_rows) {
        return list::read_rows(lexer, collector);
    }
    let (delimiter, sample) = records::sample(lexer);
    let typical =
        sample.iter().filter(|row| row.census().0 > 0).max_by_key(|row| (row.census().1 == 0, row.census().0));
    let are_numbers: Vec<bool> = typical.iter().flat_map(|row| row.words().map(Word::is_well_formed)).collect();
    let key = are_numbers.iter().position(|&is_number| is_number).unwrap_or(0);
    let is_text = |word: Word| !word.is_well_formed() && !word.is_empty() && !word.is_missing_value();
    let (mut records, mut row, mut above) = (Records::new(lexer, delimiter), Record::default(), Vec::new());

    let mut is_numbered = is_numbered_by_pandas(&sample);
    loop {
        if !records.read(&mut row)? {
            let last = above.iter().rfind(|row: &&Record| !row.is_comment()).map(heading);
            let way_out = "write a row a line, like 5, -3, 0";
            return Err(last.map_or(Fault::in_file(format!("is empty; {way_out}")), |last| {
                last.refusal(&format!("no row of numbers follows; {way_out}"))
            }));
        }
        let has_title = above.iter().any(|row| !row.is_comment());
        let is_title = match row.census() {
            _ if row.is_comment() || std::mem::take(&mut is_numbered) => true,
            (0, 0) if row.words().all(Word::is_empty) && (has_title || collector.rows.aim != Aim::Grid) => continue,
            (0, texts) => texts > 0,
            _ if collector.rows.aim == Aim::Column && row.words().nth(key).is_some_and(Word::is_well_formed) => {
                row.words().zip(&are_numbers).filter(|&(word, &is_number)| is_number && is_text(word)).count() * 2
                    >= are_numbers.len()
            }
            _ => row.words().zip(&are_numbers).any(|(word, &is_number)| is_number && is_text(word)),
        };
        match above.len() {
            _ if !is_title => break,
            ..HEADER_LINES => above.push(row.clone()),
            _ if row.is_comment() => {}
            _ => return Err(heading(&row).one_too_many()),
        }
    }
    let labels = read_header(&above, &row, is_numbered_by_pandas(&sample), collector)?;

    let (width, mut below) = (row.words().count(), None::<Heading>);
    loop {
        let is_data = row.words().nth(key).is_some_and(|word| word.plain.is_some()) && !row.is_comment();
        match if is_data { (1, 0) } else { row.census() } {
            _ if !is_data && row.is_comment() => {}
            (0, 0) if row.words().all(Word::is_empty) && (below.is_some() || collector.rows.aim != Aim::Grid) => {}
            (numbers, texts @ 1..) if numbers <= texts && row.words().nth(key).is_none_or(is_text) => {
                below.get_or_insert_with(|| heading(&row));
            }
            _ => {
                if let Some(text) = below {
                    return Err(text.refusal("more rows follow; correct it, or start the line with #"));
                }
                take(&row, labels, width, collector)?;
                records.note_term();
            }
        }
        if collector.more || !records.read(&mut row)? {
            below.iter().for_each(|text| collector.warn_of(text.passed_over()));
            return Ok(());
        }
    }
}

#[inline]
fn take(row: &Record, labels: usize, width: usize, collector: &mut Collector) -> Outcome<()> {
    let (mut fields, mut may_go_on) = (labels, false);
    for word in row.words().skip(labels) {
        fields += 1;
        if fields > width && collector.rows.aim == Aim::Column && !word.is_empty() {
            collector
                .warn(word, "makes its row longer than the first; remove any thousands separator or decimal comma");
        }
        if std::mem::replace(&mut may_go_on, matches!(word.plain, Some(1..=999))) && word.is_padded_group() {
            collector.warn(word, PADDED);
        }
        collector.field(word)?;
    }
    if let Some(first) =
        (fields < width && row.is_spaced && collector.rows.aim == Aim::Column).then(|| row.words().next())
    {
        collector
            .warn(first.unwrap_or(Word::new(b"", row.line)), "starts a short row, whose fields may have moved left");
    }
    collector.end_row(row.line)
}

/// Whether brackets or semicolons mark the rows, and not the lines. R's `[,1]` heads a column.
fn has_marked_rows(lexer: &mut Lexer) -> Outcome<bool> {
    Ok(match preamble::skip(lexer)?.0 {
        Opening::Bracketed => lexer.next().and(lexer.next())?.gap.delimiters == 0,
        Opening::Counted => true,
        _ => list::has_semicolon_rows(lexer)?,
    })
}

fn heading(row: &Record) -> Heading {
    let mut heading = Heading::new(row.words().find(|word| !word.is_empty()).unwrap_or(Word::new(b"", row.line)));
    row.words().for_each(|word| heading.count(word));
    heading
}

/// pandas numbers the rows and columns that have no names, from 0, and leaves the corner empty.
fn is_numbered_by_pandas(sample: &[Record]) -> bool {
    let [header, rows @ ..] = sample else { return false };
    let is_header = |(word, at): (Word, i64)| if at < 0 { word.is_empty() } else { word.plain == Some(at) };
    let is_row = |(row, at): (&Record, i64)| {
        row.words().next().is_some_and(|label| label.plain == Some(at)) && !row.words().any(Word::is_empty)
    };
    !rows.is_empty()
        && header.words().count() > 1
        && header.words().zip(-1..).all(is_header)
        && rows.iter().zip(0..).all(is_row)
}

/// Finds the columns in the lines `above` the `first` row. Returns how many fields of each row are its label.
fn read_header(above: &[Record], first: &Record, is_numbered: bool, collector: &mut Collector) -> Outcome<usize> {
    let names = |row: &Record| -> Vec<String> {
        let name = |word: Word| String::from_utf8_lossy(&word.spelling()).trim_start_matches(['#', ' ']).to_owned();
        row.words().map(name).filter(|name| !(row.is_spaced && name.is_empty())).collect()
    };
    let (last, width) = (above.iter().rfind(|row| !row.is_comment()), first.words().count());
    let mut header = last.map(names).unwrap_or_default();
    if let Some(Column::Name(wanted)) = &collector.request.column {
        let is_like = |name: &String| name.to_lowercase() == wanted.trim().to_lowercase();
        let refuse =
            |why: String| Fault::at(first.line, format!("{why}; give --column the number of the column, from 1"));
        let quoted = excerpt(wanted.as_bytes());
        let known: Vec<_> = header.iter().take(12).map(|name| excerpt(name.as_bytes())).collect();
        let known =
            if known.is_empty() { "there is no header".to_owned() } else { format!("it has {}", known.join(", ")) };
        let named =
            above.iter().filter(|row| names(row).iter().any(is_like)).max_by_key(|row| names(row).len() == width);
        let named = named.ok_or_else(|| refuse(format!("no header above this row names {quoted} ({known})")))?;
        header = names(named);
        let is_wanted = |name: &String| if header.contains(wanted) { name == wanted } else { is_like(name) };
        let filled = first.words().enumerate().filter(|(_, word)| !word.is_empty()).last().map_or(0, |(at, _)| at + 1);
        if header.iter().filter(|name| is_wanted(name)).count() > 1 {
            return Err(refuse(format!("the header names {quoted} twice")));
        } else if header.len() < filled || first.is_spaced && header.len() != width {
            return Err(refuse(format!("the row has {width} fields, but the header {} names", header.len())));
        }
        collector.rows.term_field = header.iter().position(is_wanted).unwrap_or(0);
        if last.is_none_or(|last| last.line <= named.line) {
            return Ok(find_indices(&header, collector));
        }
    }
    match last.filter(|_| !is_numbered).map(heading) {
        Some(text) if text.numbers > 0 && last.is_some_and(|last| last.words().count() == width) => {
            text.check().map(|()| collector.warn_of(text.passed_over()))?;
        }
        Some(text) if !text.is_column_name && (text.numbers > 0 || width == 1) => collector.warn_of(text.passed_over()),
        _ => {}
    }
    let label = first.words().next().filter(|label| !label.is_empty() && collector.rows.aim != Aim::Column);
    match label.filter(|label| header.first().is_some_and(|corner| corner.is_empty() || !label.is_numeric())) {
        Some(label) => {
            collector.warn(label, "and the fields below it were passed over as labels; remove the header to keep them")
        }
        None => return Ok(find_indices(&header, collector)),
    }
    Ok(1)
}

/// The indices are in the column that is named so, or else in the first.
fn find_indices(header: &[String], collector: &mut Collector) -> usize {
    let names_indices = |name: &String| name.eq_ignore_ascii_case("n") || name.eq_ignore_ascii_case("index");
    collector.rows.index_field = header.iter().position(names_indices).unwrap_or(0);
    0
}
