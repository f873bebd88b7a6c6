//! The shortcuts of the catalogue against their definitions. Published terms are in `tests/sequences.rs`.

use crate::grid::cell;
use crate::layout::Board;
use crate::{ErrorKind, Layout, Sequence, limits};

fn terms(a_number: &str, from: u64, count: u64) -> Vec<i64> {
    Sequence::oeis(a_number).unwrap().terms(from..=from + count - 1).unwrap()
}

#[test]
fn any_later_start_gives_the_same_terms() {
    for entry in Sequence::catalogue() {
        let whole = entry.terms(entry.offset()..=150).unwrap();
        for skipped in [1, 37, 149] {
            assert_eq!(entry.terms(entry.offset() + skipped..=150).unwrap(), whole[skipped as usize..], "{entry:?}");
        }
    }
}

#[test]
fn antidiagonal_sums_equal_plain_sums() {
    let board = Board { start: 0, ..Board::new(Layout::Hilbert) };
    for n in (0..200).chain([1023, 1024, 50_001]) {
        let sum: u64 = (0..=n).map(|x| board.number(cell(x, n - x)).unwrap()).sum();
        assert_eq!(terms("A163365", n as u64, 1), [sum as i64]);
    }
}

#[test]
fn first_occurrences_equal_a_search() {
    let spiral = terms("A274820", 0, 200_000);
    let expected: Vec<_> =
        (0..600).map(|value| spiral.iter().position(|&found| found == value).unwrap() as i64).collect();
    assert_eq!(terms("A296342", 0, 600), expected);
}

#[test]
fn gospers_gaps_are_those_along_the_far_edge_of_a_hilbert_square() {
    let edge: Vec<_> = (0..512).map(|x| Layout::Hilbert.number(x, 511).unwrap() as i64).collect();
    let gaps: Vec<_> = edge.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(terms("A276391", 1, 511), gaps);
}

#[test]
fn terms_too_large_are_refused_and_never_wrapped() {
    assert_eq!(terms("A276391", 1 << 31, 1), [3_074_457_345_618_258_603]);
    assert_eq!(terms("A062880", (1 << 31) - 1, 1), [0x2aaa_aaaa_aaaa_aaaa]);
    let too_large =
        [("A276391", 1 << 32), ("A062880", 1 << 31), ("A163482", 1 << 62), ("A163365", 1 << 23), ("A163365", 1 << 62)];
    for (a_number, n) in too_large.into_iter().chain([("A296343", 1 << 40), ("A296342", 1 << 20), ("A274820", 1 << 30)])
    {
        assert_eq!(Sequence::oeis(a_number).unwrap().terms(n..=n).unwrap_err().kind(), ErrorKind::Limit, "{a_number}");
    }
    for entry in Sequence::catalogue() {
        assert!(
            entry
                .terms(limits::LAST_NUMBER..=limits::LAST_NUMBER)
                .err()
                .is_none_or(|error| error.kind() == ErrorKind::Limit)
        );
        assert_eq!(entry.terms(limits::LAST_NUMBER..=1 << 63).unwrap_err().kind(), ErrorKind::Limit);
    }
}
