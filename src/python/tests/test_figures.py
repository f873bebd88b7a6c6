"""A figure gives what the program gives."""

import base64
import copy
import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image
from support import render, rows_of, written

from seqgrid import Figure

CALLS: list[tuple[dict[str, Any], str]] = [
    ({}, ""),
    ({"layout": "ulam", "size": 41, "formula": "numdiv(n)"}, "--layout ulam --size 41 --formula 'numdiv(n)'"),
    ({"formula": ["f(k) = k^2", "f(n) % 7"], "size": 9}, "--formula 'f(k) = k^2' --formula 'f(n) % 7' --size 9"),
    ({"oeis": "A274820", "rings": 4, "style": "board", "path": True}, "--oeis A274820 --rings 4 --style board --path"),
    ({"size": (30, 20), "center": (50, 70), "legend": True}, "--size 30x20 --centre 50,70 --legend"),
    ({"size": "2^4", "legend": False, "mod": None, "threads": 1, "quiet": True}, "--size 16"),
    ({"size": 9, "palette": ["white", "navy"], "range": (-2, 5)}, "--size 9 --palette white,navy --range -2:5"),
    ({"size": 9, "mark": [7, range(20, 26), range(30, 35, 2)]}, "--size 9 --mark 7,20..25,30,32,34"),
    ({"size": 9, "mark": range(3, 6)}, "--size 9 --mark 3..5"),
    ({"size": np.array([9, 7]), "mark": np.arange(1, 3)}, "--size 9x7 --mark 1,2"),
    ({"size": 30, "note": {41: "a: b"}, "inset": (41, 5)}, "--size 30 --note '41:a: b' --inset 41:5"),
    ({"size": 30, "note": ("1:a", (9, "b")), "inset": [41, 7]}, "--size 30 --note 1:a --note 9:b --inset 41 --inset 7"),
    ({"size": 9, "highlight": ("x == y", "red: n < 9")}, "--size 9 --highlight 'x == y' --highlight 'red: n < 9'"),
    ({"size": 9, "title": "--π's", "font_size": 8.5}, '--size 9 --title="--π\'s" --font-size 8.5pt'),
    ({"size": 9.0, "around": 1e18, "width": "84mm"}, "--size 9 --around 1e18 --width 84mm"),
    ({"size": 9, "rule": "greedy", "moves": (1, 3)}, "--size 9 --rule greedy --moves 1,3"),
    ({"layout": "sacks", "count": 500}, "--layout sacks --count 500"),
]


@pytest.mark.parametrize(("keywords", "arguments"), CALLS, ids=[arguments for _, arguments in CALLS])
def test_keywords_are_the_options(keywords: dict[str, Any], arguments: str) -> None:
    figure, expected = Figure(**keywords), render(f"{arguments} -")
    assert written(figure) == expected
    assert render(figure.command().removeprefix("render") + " -") == expected


@pytest.mark.parametrize("size", ["", "--size 12"])
def test_one_figure_saves_every_format(size: str) -> None:
    mines = [k * k for k in range(1100)]
    figure = Figure(layout="ulam", mines=iter(mines), size=12 if size else None)
    Path("theirs").mkdir()
    for format in ["png", "tiff", "webp", "svg", "pdf", "eps", "txt", "csv", "tex"]:
        figure.save(Path(f"f.{format}"))
        render(f"--layout ulam --mines - {size} theirs/f.{format}", "\n".join(map(str, mines)))
    for theirs in Path("theirs").iterdir():
        assert Path(theirs.name).read_bytes() == theirs.read_bytes(), theirs.name


def test_the_format_may_be_named() -> None:
    board, text = render("--format txt -"), io.StringIO()
    Figure().save(text, "txt")
    Figure().save("first", format="txt")
    Figure(format="txt").save("second")
    assert text.getvalue().encode() == Path("first").read_bytes() == Path("second").read_bytes() == board
    with pytest.raises(TypeError, match="'wb'"):
        Figure(size=4).save(text)
    with pytest.raises(ValueError, match="contradicts the extension"):
        Figure(size=4).save("f.png", "pdf")


@pytest.mark.parametrize(
    "keywords",
    [
        {"size": (1100, 300)},
        {"layout": "triangle", "size": 7},
        {"layout": "hex", "rings": 140, "centre": (3, -9)},
        {"layout": "hex", "rings": 140, "rule": "greedy", "transpose": True},
        {"layout": "ulam", "count": 30, "mod": 2},
        {"layout": "ulam", "size": (3, 600), "formula": "if(n % 5, x^9 - y, blank)"},
        {"layout": "square", "size": (1100, 300), "formula": "if(x == y, -2^63 * x, n)"},
    ],
)
def test_arrays_lie_as_the_csv(keywords: dict[str, Any]) -> None:
    figure = Figure(**keywords)
    values, expected = figure.values(), rows_of(written(figure, "csv"))
    assert values.tolist() == expected
    fits = all(-(2**63) <= (value or 0) < 2**63 for row in expected for value in row)
    assert values.dtype == (np.int64 if fits else object)
    numbering: dict[str, Any] = {**keywords, "formula": None, "mod": None, "rule": "number"}
    assert figure.numbers().tolist() == rows_of(written(Figure(**numbering), "csv"))
    assert values.shape == values.mask.shape == (len(figure.rows), len(figure.columns))


def test_rows_and_columns_are_y_and_x() -> None:
    figure = Figure(layout="hex", rings=2, centre=(5, -7), formula="100 * x + y")
    assert (figure.columns, figure.rows) == (range(3, 8), range(-9, -4))
    assert figure.values()[0, 1] == 100 * figure.columns[1] + figure.rows[0]


def test_points_are_one_column() -> None:
    figure = Figure(layout="sacks", count=4, formula="n^2")
    assert (figure.numbers().tolist(), figure.values().tolist()) == ([[1], [2], [3], [4]], [[1], [4], [9], [16]])


@pytest.mark.parametrize(
    ("keywords", "mode"),
    [
        ({"size": (5, 3)}, "RGB"),
        ({"size": 5, "rule": "number", "legend": True}, "RGB"),
        ({"size": 5, "layout": "triangle", "background": "none"}, "RGBA"),
        ({"size": 5, "background": "none"}, "RGBA"),
    ],
)
def test_the_picture_is_the_png(keywords: dict[str, Any], mode: str) -> None:
    figure = Figure(**keywords)
    expected = np.asarray(Image.open(io.BytesIO(written(figure))).convert(mode))
    np.testing.assert_array_equal(figure.to_numpy(), expected, strict=True)


def test_a_notebook_gets_the_png_and_enlarges_a_tiny_one() -> None:
    figure = Figure(size=300)
    assert figure._repr_png_() == written(figure)
    assert figure._repr_mimebundle_() == {"image/png": base64.b64encode(written(figure)).decode()}
    assert 'width="400"' in Figure(size=(20, 10))._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(("size", "palette", "factor"), [((3001, 50), "viridis", 3), ((17000, 1100), "gray", 12)])
def test_a_huge_picture_is_averaged_down(size: tuple[int, int], palette: str, factor: int) -> None:
    figure = Figure(size=size, palette=palette)
    expected = Image.open(io.BytesIO(written(figure))).reduce(factor).convert("RGB")
    shown = Image.open(io.BytesIO(figure._repr_png_())).convert("RGB")
    assert shown.size == expected.size
    assert np.abs(np.asarray(shown, int) - np.asarray(expected, int)).max() <= 1


def test_an_open_file_gets_the_format_of_its_name(tmp_path: Path) -> None:
    with open(tmp_path / "a.pdf", "wb") as file:
        Figure(size=4).save(file)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_tilde_is_the_home_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("HOME", str(tmp_path))
    Figure(size=2, layout="square", rule="number").save("~/a.csv")
    assert Figure(grid="~/a.csv").values().sum() == 10


def test_a_figure_is_copied_but_not_pickled() -> None:
    figure = Figure(size=4)
    assert copy.deepcopy([figure])[0].command() == copy.copy(figure).command() == figure.command()
    with pytest.raises(TypeError, match="save it where it is made"):
        pickle.dumps(figure)
