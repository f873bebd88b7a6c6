"""`terms`, `where` and `stats`."""

import json
from pathlib import Path

import pytest
import sympy
from support import render

import seqgrid


def test_terms_are_the_programs() -> None:
    for terms, arguments in [
        (seqgrid.terms("A274820"), "A274820"),
        (seqgrid.terms("A326409", count=80, first=10**18), "A326409 --count 80 --from 1e18"),
        (seqgrid.terms(layout="peano", rule="greedy", start=0), "--layout peano --rule greedy --start 0"),
    ]:
        assert terms == [int(term) for term in render(f"terms {arguments} --format data").split(b",")]
        assert {type(term) for term in terms} == {int}


def test_terms_have_any_length_or_no_value() -> None:
    assert seqgrid.terms(formula="if(n % 3, (-7)^n, blank)", first=9998, count=3) == [7**9998, None, 7**10000]
    assert seqgrid.terms(count=0) == []
    with pytest.warns(seqgrid.SeqgridWarning, match="end at n = 2"):
        assert seqgrid.terms(terms=[5, 6], count=10**15) == [5, 6]
    with pytest.warns(seqgrid.SeqgridWarning, match="mines ends at 2"):
        assert seqgrid.terms(rule="mines", mines=[2], count=3) == [0, -1, None]


def test_where_goes_both_ways() -> None:
    place = seqgrid.where(10**12, layout="ulam")
    assert place._fields == ("n", "x", "y", "value")
    assert list(place) == [int(word) for word in render("where 1e12 --layout ulam").split()]
    assert seqgrid.where(at=(place.x, place.y), layout="ulam") == place
    assert seqgrid.where(3, terms=[1]).value is None
    assert seqgrid.where(4, layout="sacks")[1:3] == pytest.approx((2.0, 0.0))


def test_stats_is_the_json() -> None:
    census = seqgrid.stats(layout="square", first=1, last=10**5)
    assert census == json.loads(render("stats --layout square --to 1e5 --json"))
    assert census["values"][0]["count"] == sympy.primepi(10**5)
    assert seqgrid.stats(terms=[4, 4, 5]) == json.loads(render("stats --input - --json", "4, 4, 5"))


def test_censuses_merge() -> None:
    Path("high.json").write_bytes(render("stats --from 51 --to 99 --json"))
    assert seqgrid.stats(merge=[seqgrid.stats(last=50), "high.json"]) == seqgrid.stats(last=99)
    with pytest.raises(ValueError, match="overlap"):
        seqgrid.stats(merge=[seqgrid.stats(last=51), "high.json"])
