import io
import os
import shlex
import subprocess
from pathlib import Path

import seqgrid

PROJECT = Path(__file__).parents[3]

# The program that cargo built, where one is named, and else the package's script.
PROGRAM = os.environ.get("SEQGRID_PROGRAM", "render")


def render(arguments: str, stdin: str = "") -> bytes:
    """What the program prints."""
    command = [PROGRAM, *shlex.split(arguments)]
    return subprocess.run(command, input=stdin.encode(), stdout=subprocess.PIPE, check=True).stdout


def written(figure: seqgrid.Figure, format: str | None = None) -> bytes:
    file = io.BytesIO()
    figure.save(file, format)
    return file.getvalue()


def rows_of(csv: bytes) -> list[list[int | None]]:
    return [[int(field) if field.strip('"') else None for field in line.split(",")] for line in csv.decode().split()]
