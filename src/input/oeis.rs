//! The OEIS's own forms: a line of its `stripped` file, and an entry in its internal format.

use super::collector::Collector;
use super::fault::{Outcome, Problem};
use super::lexer::Lexer;
use super::list::List;
use super::token::Kind;

/// More tokens than any line of the `stripped` file has.
const STRIPPED_LINE_TOKENS: usize = 1000;

pub fn is_a_number(word: &[u8]) -> bool {
    matches!(word, [b'A', digits @ ..] if digits.len() >= 6 && digits.iter().all(u8::is_ascii_digit))
}

pub fn is_tag(word: &[u8]) -> bool {
    matches!(word, [b'%', letter] if letter.is_ascii_alphabetic())
}

pub fn says_synthesized(comment: &[u8]) -> bool {
    memchr::memmem::find(&comment.to_ascii_lowercase(), b"synthesized").is_some()
}

pub fn read_stripped(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    lexer.next()?;
    // Asked first, so that a small picture of the whole file does not show its first sequence.
    if let Some(line) = lexer.look_ahead(line_of_next_a_number) {
        return Err(Problem::SeveralSequences.at(line));
    }
    List::default().read_to_end(lexer, collector)
}

fn line_of_next_a_number(lexer: &mut Lexer) -> Outcome<Option<u64>> {
    for _ in 0..STRIPPED_LINE_TOKENS {
        if lexer.next()?.ends_line() {
            let token = lexer.next_past_line_ends()?;
            return Ok(lexer.is_word(token, is_a_number).then_some(token.line));
        }
    }
    Ok(None)
}

/// Reads on past the wanted terms: old entries repeat the terms of `%S %T %U` in `%V %W %X`, with their signs.
pub fn read_entry(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let mut last_data_tag = None;
    let mut follows_terms = false;
    loop {
        let first = lexer.next_past_line_ends()?;
        let tag = lexer.is_word(first, is_tag).then(|| lexer.text()[1]);
        match (tag, last_data_tag) {
            (None, None) if first.kind == Kind::End => {
                return Err(Problem::NoTerms("is an OEIS entry without a %S line").in_file());
            }
            (None, _) if first.kind == Kind::End => return Ok(()),
            (None, _) if follows_terms => return Err(lexer.blame(first, Problem::AfterList)),
            (Some(b'S'), Some(_)) => return Err(Problem::SeveralSequences.at(first.line)),
            (Some(b'S' | b'V'), None) | (Some(b'V'), Some(b'S'..=b'U')) => collector.start_over(),
            (Some(tag @ b'T'..=b'X'), Some(last)) if tag == last + 1 => {}
            (Some(b'T'..=b'X'), _) => return Err(lexer.blame(first, Problem::MisplacedTag)),
            _ => {
                follows_terms = false;
                lexer.skip_line()?;
                continue;
            }
        }
        (last_data_tag, follows_terms) = (tag, true);
        read_terms_of_line(lexer, collector)?;
    }
}

fn read_terms_of_line(lexer: &mut Lexer, collector: &mut Collector) -> Outcome<()> {
    let mut token = lexer.next()?;
    if lexer.is_word(token, is_a_number) {
        token = lexer.next()?;
    }
    let mut list = List::default();
    while !token.ends_line() {
        if !list.take(lexer, collector, token)? {
            return lexer.skip_line();
        }
        token = lexer.next()?;
    }
    Ok(())
}
