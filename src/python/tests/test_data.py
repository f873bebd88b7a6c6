"""The user's arrays, iterables and files."""

import contextlib
import io
import itertools
import threading
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import sympy
from support import render, written

import seqgrid
from seqgrid import Figure, SeqgridWarning

TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", ">u8", "f2", "f4", ">f8", "g", "O"]


def as_read(terms: Any) -> Any:
    return Figure(layout="rows:1", terms=terms).values().ravel().tolist()


@pytest.mark.parametrize("dtype", TYPES)
def test_arrays_of_any_type_order_and_stride(dtype: str) -> None:
    array = np.random.default_rng(1).integers(0, 2 if dtype == "?" else 100, (300, 250)).astype(dtype)
    views = [array, array.T, array[::-2, 3::5], np.broadcast_to(array[0], (4, 250)), array[:1], array[:, :1]]
    if dtype != "O":
        packed = np.zeros(array.shape, [("odd", "u1"), ("value", dtype)])
        packed["value"] = array
        views += [packed["value"], np.frombuffer(b"." + array.tobytes(), dtype, offset=1).reshape(array.shape)]
    for view in views:
        assert np.array_equal(Figure(grid=view).values().filled(-1), view.astype(int))
    for line in [array.ravel(), array.ravel()[::-3]]:
        assert as_read(line) == line.astype(int).tolist()


@pytest.mark.filterwarnings("ignore:a few terms")
def test_extreme_values_stay_exact() -> None:
    for terms, dtype in [
        ([0, 2**63 - 1, 2**63, 2**64 - 1], np.uint64),
        ([-(2**63), -(2**63) + 1, 2**63 - 1], np.int64),
        ([2**53 - 1, 1 - 2**53], np.float64),
        ([-(10**5000), 1, 2**63], object),
    ]:
        array = np.array(terms, dtype)
        assert as_read(array) == as_read(list(array)) == as_read(terms) == terms
        assert as_read(np.ma.array(array, mask=np.arange(len(terms)) == 0)) == [None, *terms[1:]]


def test_anything_with_an_index_is_an_integer() -> None:
    terms = [True, np.bool_(True), np.int8(-3), sympy.Integer(10) ** 30, 4.0, np.float32(5), np.array(6), None]
    assert as_read(terms) == [1, 1, -3, 10**30, 4, 5, 6, None]
    assert as_read(bytearray([1, 0])) == as_read({1: 0, 0: 0}.keys()) == as_read(range(1, -1, -1)) == [1, 0]
    assert Figure(grid=sympy.Matrix([[1, 2], [3, 4]])).values().tolist() == [[1, 2], [3, 4]]
    assert Figure(size=sympy.Integer(3), start=np.uint64(2**62)).numbers()[0, 0] == 2**62


def test_none_and_masked_elements_have_no_value() -> None:
    expected = [[1, None, None], [None, None, None], [None, 3, 4]]
    masked = np.ma.masked_invalid(np.array(expected, float))
    ragged: list[Any] = [[1], [], iter([None, 3, 4])]
    for grid in [expected, ragged, masked, list(masked), [list(row) for row in masked], np.array(expected, object)]:
        assert Figure(grid=grid).values().tolist() == expected


def test_values_draw_the_same_again() -> None:
    values = Figure(layout="hex", rings=5, rule="greedy").values()
    assert Figure(layout="hex", grid=values).values().tolist() == values.tolist()


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"terms": [1, 2.5]}, ValueError, r"`terms\[1\]` is the float 2.5, which is not a whole"),
        ({"terms": [2.0**53]}, ValueError, "may have been rounded"),
        ({"terms": np.array([1, 2**24], np.float32)}, ValueError, r"`terms\[1\]`.*may have been rounded"),
        ({"terms": [float("inf")]}, ValueError, "not a whole"),
        ({"grid": np.array([[1, 2], [np.nan, 4]])}, ValueError, r"`grid\[1\]\[0\]` is nan.*masked_invalid"),
        ({"grid": [[1], [2, "3"]]}, TypeError, r"`grid\[1\]\[1\]` must be an integer, not the str '3'"),
        ({"terms": [Fraction(1, 2)]}, TypeError, "not the fraction 1/2"),
        ({"terms": [[1, 2]]}, TypeError, "not list"),
        ({"terms": [1 << 10**8]}, ValueError, "limit of 1000000 digits"),
        ({"terms": np.ones((2, 2), int)}, ValueError, "`grid`"),
        ({"terms": np.ones(2, complex)}, TypeError, "complex"),
        ({"grid": np.ones(2, int)}, ValueError, "2-D"),
        ({"grid": [1, 2]}, TypeError, "row 0 of `grid`"),
        ({"terms": 5}, TypeError, "iterable"),
        ({"terms": {1: 2}}, TypeError, "values()"),
        ({"terms": {1, 2}}, TypeError, "no order"),
        ({"terms": b"1 2"}, TypeError, "BytesIO"),
        ({"terms": []}, ValueError, "no values"),
        ({"grid": np.ones((3, 0), int)}, ValueError, "no values"),
        ({"terms": [1], "column": 2}, ValueError, "`column`.*file"),
    ],
)
def test_wrong_data_is_refused(keywords: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        Figure(**keywords)


def test_an_endless_iterator_gives_what_is_needed_and_one_more() -> None:
    numbers = itertools.count(1)
    with pytest.warns(SeqgridWarning, match="holds 9 of the terms"):
        figure = Figure(layout="ulam", size=3, terms=numbers)
    assert figure.values().tolist() == [[5, 4, 3], [6, 1, 2], [7, 8, 9]]
    assert next(numbers) == 11
    assert seqgrid.terms(terms=numbers, first=3, count=2) == [14, 15]
    assert seqgrid.where(2, terms=np.broadcast_to(7, 10**12)).value == 7


def test_a_wrong_call_takes_no_terms() -> None:
    numbers = itertools.count()
    with pytest.raises(ValueError, match="`size`"):
        Figure(mines=numbers, size=0)
    assert next(numbers) == 0


@pytest.mark.parametrize("keyword", ["terms", "mines", "walk", "grid"])
@pytest.mark.parametrize("error", [TypeError("mine"), KeyboardInterrupt(), SystemExit(3)])
def test_an_iterators_exception_comes_through(keyword: str, error: BaseException) -> None:
    def failing() -> Iterator[Any]:
        yield [1] if keyword == "grid" else 1
        raise error

    keywords: dict[str, Any] = {keyword: failing()}
    with pytest.raises(type(error)) as caught:
        Figure(**keywords)
    assert caught.value is error
    assert caught.traceback[-1].name == "failing"


def test_an_iterator_runs_on_its_own_thread_and_may_call_the_package() -> None:
    thread = threading.get_ident()
    terms = (seqgrid.where(n, rule="number", threads=1).value for n in range(1, 5) if threading.get_ident() == thread)
    assert seqgrid.terms(terms=terms, threads=1) == [1, 2, 3, 4]


def test_a_figure_keeps_its_own_copy() -> None:
    array = np.arange(4).reshape(2, 2)
    figure = Figure(grid=array)
    array[0, 0] = figure.values()[0, 1] = 9
    assert figure.values().tolist() == [[0, 1], [2, 3]]


@pytest.mark.parametrize("keyword", ["terms", "mines", "walk"])
def test_every_source_gives_the_programs_bytes(keyword: str) -> None:
    terms = [1, 10, 3, 6, 9, 4, 7, 2, 49]
    text = ", ".join(map(str, terms))
    Path("list.txt").write_text(text)
    expected = render(f"--layout ulam --size 5 --{keyword.replace('terms', 'input')} - -", text)
    for source in [terms, np.array(terms), "list.txt", Path("list.txt"), io.StringIO(text), io.BytesIO(text.encode())]:
        keywords: dict[str, Any] = {keyword: source}
        with pytest.warns(SeqgridWarning, match="outside") if keyword == "walk" else contextlib.nullcontext():
            assert written(Figure(layout="ulam", size=5, **keywords)) == expected


def test_a_table_is_read_by_its_column_and_index() -> None:
    table = io.StringIO("n,a,b\n0,5,6\n2,7,8\n")
    assert seqgrid.terms(terms=table, column="b", by_index=True) == [6, None, 8]


def test_integers_of_pandas_stay_exact_beside_a_gap() -> None:
    column = pd.Series([2**60 + 1, None, 7], dtype="Int64")
    for terms in column, column.array, pd.Index(column):
        assert Figure(layout="rows:3", terms=terms).values().tolist() == [[2**60 + 1, None, 7]]
    assert Figure(grid=pd.DataFrame({"a": column, "b": [1, 2, 3]})).values().tolist() == [
        [2**60 + 1, 1],
        [None, 2],
        [7, 3],
    ]
