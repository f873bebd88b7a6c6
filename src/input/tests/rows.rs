//! Rows that are one list, and terms that go by their indices.

use super::{accepted, assert_refused, printed, read, terms, with_blanks};
use crate::input::{Column, Request, read_list};

#[track_caller]
fn assert_all_mean(expected: &str, inputs: &[&str]) {
    for input in inputs {
        let whole = accepted(input, None);
        assert_eq!((printed(&whole).join(" "), &whole.warnings), (expected.to_owned(), &vec![]), "{input:?}");
        let start = accepted(input, Some(4));
        assert_eq!((&printed(&start)[..], start.more), (&printed(&whole)[..4], true), "{input:?}");
    }
}

#[test]
fn rising_rows_are_one_list() {
    assert_all_mean(
        "2 3 5 7 11 13 17",
        &[
            "The first 10,000 primes\n(the 10,000th is 104,729)\n\n  2  3  5\n  7 11 13\n\n 17\nend.\n",
            "2,3,5,7\n11,13,17,\n",
            ",2,3,5\n,7,11,13\n,17,,\n",
            "2;3;5\n7;11;13\n17\n",
            "2\t3\t5\t7\n11\t13\t17\n(the end)\n",
            "2, 3, 5,\n7, 11, 13,\n17\n-----\n",
            "[[2, 3, 5], [7, 11, 13], [17]]",
        ],
    );
    assert_eq!(terms("1 2 3\n4 5 99999999999999999999\n100000000000000000000\n").split(' ').count(), 7);
}

#[test]
fn triangles_are_read_by_rows() {
    assert_all_mean(
        "1 1 1 1 2 1",
        &[
            "  1\n 1 1\n1 2 1\n",
            "1,,\n1,1,\n1,2,1\n",
            "1;;\n1;1;\n1;2;1\n",
            "1; 1, 1; 1, 2, 1; ...",
            "Triangle begins:\n  1;\n  1, 1;\n  1, 2,\n  1;\n  ...\n",
            "[1;1,1;1,2,1]",
            "%1 = [[1], [1, 1], [1, 2, 1]]",
            "((1,), (1, 1), (1, 2, 1))",
            "[1]\n[1, 1]\n[1, 2, 1]\n",
        ],
    );
    assert_eq!(terms("1\n1 1\n1 2 1\n1 3\n"), "1 1 1 1 2 1 1 3");
}

#[test]
fn index_and_term_come_before_rising_rows() {
    assert_eq!(terms("1 5\n"), "5");
    assert_eq!(terms("0 1\n1 2\n2 3\n"), "1 2 3");
    let pairs = accepted("2 3\n5 7\n11 13\n", None);
    assert!(printed(&pairs).len() == 6 && pairs.warnings[0].contains("--column 2"));
}

#[test]
fn text_that_may_be_terms_is_never_dropped_in_silence() {
    for input in ["25 primes\n2 3 5\n7 11\n", "Table 1\n2 3 5\n7 11\n", "2\n3\n5\nseven\n"] {
        assert!(accepted(input, None).warnings[0].contains("was passed over"), "{input:?}");
    }
    assert_refused("about 2,3,5\n7,11,13\n", "line 1: 'about'");
    assert_refused("some primes 2,3,5\n7,11,13\n", "line 1: 'some'");
    assert_refused("2 3 5\n7 11 13\nl7 19\n", "line 3: 'l7'");
    assert_refused("2 3 5\n7 11 13\npage two\n17 19\n", "line 3: 'page' is not an integer, and more terms follow");
    assert_refused("2 3 5\n7 11 13\n17 1g\n", "line 3: '1g' is not an integer");
}

#[test]
fn other_rows_are_refused_however_few_terms_are_wanted() {
    for input in
        ["1 2 3\n4 5 5\n", "[[1, 2, 3], [4, 5, 0]]", "1\n1 1\n1 2 1\n1 3\n1 4\n", "1\n1 1\n1\n", "1,,\n2,3,\n,5,6\n"]
    {
        assert_refused(input, "--grid");
        assert!(read("rows", input.as_bytes(), Some(2)).is_err(), "{input:?}");
    }
    assert_refused("[[1], [1, 1], [1, 2", "never closed");
}

fn by_index(input: &str, column: Option<Column>) -> Result<(i64, String), String> {
    let list = read_list("b.txt", input.as_bytes(), &Request { by_index: true, column, ..Request::default() });
    list.map(|list| (list.first_index.unwrap(), with_blanks(&list.terms).join(" "))).map_err(|error| error.to_string())
}

#[test]
fn terms_go_by_their_indices() {
    for (input, column) in [
        ("-1 5\n0 6\n3 7\n", None),
        ("3 7\n-1 5\n0 6\n", None),
        ("n,a(n)\n-1,5\n0,6\n1,\n3,7\n", None),
        ("a(-1) = 5\na(0) = 6\na(3) = 7\n", None),
        ("[[-1, 5], [0, 6], [3, 7]]", Some(Column::Number(2))),
        ("a,x,n\n5,x,-1\n6,y,0\n,z,2\n7,z,3\n", Some(Column::Name("a".to_owned()))),
    ] {
        assert_eq!(by_index(input, column), Ok((-1, "5 6 _ _ 7".to_owned())), "{input:?}");
    }
    for entry in [r#"{"data": "5,6", "offset": "3,1"}"#, "%S A000001 5,6\n%O A000001 3,1\n"] {
        assert_eq!(by_index(entry, None), Ok((3, "5 6".to_owned())));
    }
    for (input, expected) in [
        ("5\n6\n", "has no indices"),
        ("[5, 6]", "has no indices"),
        ("1 5\n2 6\n1 7\n", "the index 1 twice"),
        ("1 5\n100000001 6\n", "line 2: '100000001' spreads the indices past the limit"),
        ("1 5\n1e30 6\n", "line 2: '1e30' is an index that no cell has"),
    ] {
        assert!(by_index(input, None).unwrap_err().contains(expected), "{input:?}");
    }
}

#[test]
fn a_first_index_is_reported_where_the_file_states_one() {
    let first = |input: &str, column| read_list("b.txt", input.as_bytes(), &Request { column, ..Request::default() });
    let second = || Some(Column::Number(2));
    let found = [("7 5\n8 6\n", None), ("5\n6\n", None), ("7,5,0\n8,6,0\n", second()), ("7,5,0\n9,6,0\n", second())];
    assert_eq!(found.map(|(input, column)| first(input, column).unwrap().first_index), [Some(7), None, Some(7), None]);
}
