//! What a layout states is enough for every rule, format and command.

use std::collections::HashSet;

use crate::layout::{Framing, Numbering};
use crate::{Census, Figure, Format, Layout, Rule, Sequence};

const BARE: [Layout; 2] = [Layout::BareSquares, Layout::BareHexagons];

#[test]
fn a_plot_holds_the_terms_of_its_numbers_near_and_far() {
    for numbering in Numbering::samples().filter(|numbering| numbering.layout.spiral().is_none()) {
        let plain = Sequence::new(numbering.layout);
        let plain = if numbering.transposed { plain.transposed() } else { plain };
        for (rule, n) in Rule::EVERY.iter().map(|&rule| (rule, 4)).chain([(Rule::Minesweeper, 1 << 61)]) {
            let sequence = plain.clone().with_rule(rule);
            let figure = Figure::new(sequence.clone()).around(n);
            let prepared = if numbering.is_hex() { figure.rings(3) } else { figure.size(7, 7) }.prepare();
            if numbering.layout.framing() == Framing::Strip(1 << 40) && rule.name().starts_with("greedy") {
                assert!(prepared.unwrap_err().to_string().contains("every earlier cell"));
                continue;
            }
            let plot = prepared.unwrap_or_else(|error| panic!("{numbering:?} {rule}: {error}"));
            let numbers = plot.numbers(plot.columns(), plot.rows()).unwrap();
            assert_eq!(numbers[24], Some(n), "{numbering:?}");
            let terms = numbers.into_iter().map(|n| n.map(|n| sequence.terms(n..=n).unwrap()[0].into()));
            assert!(terms.eq(plot.values(plot.columns(), plot.rows(), &()).unwrap()), "{numbering:?} {rule} {n}");
        }
    }
}

#[test]
fn a_bare_layout_is_drawn_with_every_rule_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for layout in BARE {
        let mut pictures = HashSet::new();
        for &rule in Rule::EVERY {
            let figure = || Figure::new(Sequence::new(layout).with_rule(rule)).side(9);
            for format in Format::EVERY {
                let path = folder.path().join(format!("{layout}-{rule}.{format}"));
                figure().save(&path).unwrap();
                assert!(path.metadata().unwrap().len() > 20, "{path:?}");
            }
            assert!(pictures.insert(figure().to_image().unwrap().into_bytes()), "{layout} {rule}");
        }
    }
}

#[test]
fn a_bare_layout_has_a_census() {
    for sequence in
        BARE.into_iter().flat_map(|layout| Rule::EVERY.iter().map(move |&rule| Sequence::new(layout).with_rule(rule)))
    {
        let (census, terms) = (Census::take(&sequence, 1..=3000, &()).unwrap(), sequence.terms(1..=3000).unwrap());
        assert_eq!(census.tallies().map(|tally| tally.count).sum::<u64>(), 3000);
        for tally in census.tallies() {
            assert_eq!(terms.iter().filter(|&&term| term == tally.value).count() as u64, tally.count, "{sequence:?}");
        }
    }
}
