"""Times the installed package beside matplotlib and the numpy baseline, in one process.

Prints a line for each job: its name, the package's milliseconds and the other's, with tabs between them.
"""

import runpy
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
from matplotlib.image import imsave

import seqgrid


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> None:
    """The jobs run turn about, since a machine's speed drifts."""
    runs: tuple[list[float], list[float]] = [], []
    for _ in range(rounds):
        for job, times in zip((ours, theirs), runs, strict=True):
            start = time.perf_counter()
            job()
            times.append((time.perf_counter() - start) * 1e3)
    print(name, *map(median, runs), sep="\t", flush=True)


def main() -> None:
    array = np.random.default_rng(1).integers(0, 1000, (4096, 4096))
    race("imsave", lambda: seqgrid.Figure(grid=array).save("out.png"), lambda: imsave("out.png", array), 3)

    render = runpy.run_path(str(Path(__file__).parents[1] / "baselines/numpy_pillow.py"))["render"]
    figure = seqgrid.Figure(layout="hilbert", size=1024)
    values = figure.values()
    assert np.array_equal(np.where(values < 0, 0, 255 - 34 * values), render("hilbert", 1024))
    race("values", figure.values, lambda: render("hilbert", 1024), 31)
    race("figure", lambda: seqgrid.Figure(layout="hilbert", size=1024).values(), lambda: render("hilbert", 1024), 31)


if __name__ == "__main__":
    main()
