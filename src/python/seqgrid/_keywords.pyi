# Written by src/python/write_keywords.py from the table of options.

from typing import TypedDict

from ._types import File, Parts, Repeated, Rows, Terms, Value

class SequenceKeywords(TypedDict, total=False):
    threads: Value | None
    quiet: bool | None
    oeis: Parts | None
    layout: Parts | None
    rule: Parts | None
    moves: Parts | None
    formula: Repeated | None
    mines_if: Repeated | None
    steps: Parts | None
    transpose: bool | None
    start: Parts | None
    terms: Terms | None
    mines: Terms | None
    column: Parts | None
    by_index: bool | None
    mod: Parts | None
    input: Terms | None

class FigureKeywords(SequenceKeywords, total=False):
    size: Parts | None
    rings: Parts | None
    count: Parts | None
    grid: Rows | None
    walk: Terms | None
    origin: Parts | None
    centre: Parts | None
    around: Parts | None
    palette: Parts | None
    reverse: bool | None
    range: Parts | None
    log: bool | None
    background: Parts | None
    style: Parts | None
    dot_size: Parts | None
    labels: Value | None
    path: bool | None
    mark: Repeated | None
    highlight: Repeated | None
    note: Repeated | None
    inset: Repeated | None
    legend: bool | None
    legend_title: Value | None
    legend_side: Parts | None
    legend_only: bool | None
    title: Value | None
    axes: bool | None
    x_label: Value | None
    y_label: Value | None
    font: File | None
    font_size: Parts | None
    scale: Parts | None
    shrink: Parts | None
    width: Parts | None
    dpi: Parts | None
    compress: Parts | None
    indexed: bool | None
    format: Parts | None
    center: Parts | None
