"""Baseline: the coloured Hilbert plot with matplotlib. It prints the milliseconds that the drawing alone takes.

Usage: matplotlib_plots.py imsave|imshow SIZE OUT
"""

import sys
from time import perf_counter

import numpy as np
from matplotlib.figure import Figure
from matplotlib.image import imsave
from numpy.typing import NDArray
from numpy_pillow import render


def bare(values: NDArray[np.uint8], path: str) -> None:
    imsave(path, values, cmap="viridis")


def with_bar(values: NDArray[np.uint8], path: str) -> None:
    figure = Figure()
    # Without interpolation the file keeps every cell, as that of `render` does.
    figure.colorbar(figure.subplots().imshow(values, cmap="viridis", interpolation="none"))
    figure.savefig(path)


def main(job: str, size: int, path: str) -> None:
    values = (255 - render("hilbert", size)) // 34
    start = perf_counter()
    {"imsave": bare, "imshow": with_bar}[job](values, path)
    print((perf_counter() - start) * 1000)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        raise SystemExit(__doc__)
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
