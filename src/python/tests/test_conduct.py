"""Threads, signals and forks, in the package and in its script."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import written

import seqgrid

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals and forks")

# Jobs that would take hours.
SLOW = "formula='sum(k = 1, 10^5, k * n % 7)', size=4000"
ENDLESS = [
    "seqgrid.stats(last=10**16)",
    "seqgrid.terms(formula='sum(k = 1, 10^5, k * n % 7)', count=10**7)",
    "seqgrid.Figure(size=2**18, origin=(10**9, 0)).save('old.png')",
    "seqgrid.Figure(size=2**18, origin=(10**9, 0))._repr_png_()",
    f"seqgrid.Figure({SLOW}).values()",
    f"seqgrid.Figure({SLOW}).to_numpy()",
    "seqgrid.Figure(terms=map(time.sleep, itertools.repeat(1000)))",
    "seqgrid.Figure(grid=itertools.repeat([]))",
]


def python(code: str) -> str:
    return subprocess.run(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, check=True, timeout=60
    ).stdout


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_the_work(job: str) -> None:
    """The signal comes from a Python thread, which can run only if the work has released the GIL."""
    Path("old.png").write_text("old")
    code = f"""
import itertools, os, signal, threading, time, numpy, seqgrid
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {job}
except KeyboardInterrupt:
    print(seqgrid.terms(count=3))
"""
    assert python(code) == "[2, -1, -1]\n"
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old.png", "old")]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_handler_is_installed_and_numpy_is_loaded_only_for_arrays() -> None:
    code = """
import sys, threading
threading.Thread().start()
def handlers(): return [line for line in open('/proc/self/status') if line.startswith(('SigCgt', 'SigIgn'))]
before = handlers()
import seqgrid
seqgrid.Figure().save('f.png')
print(handlers() == before, 'numpy' in sys.modules)
"""
    assert python(code) == "True False\n"


def test_a_forked_child_works() -> None:
    code = """
import multiprocessing, seqgrid
figure = seqgrid.Figure()
def work(_): return int(figure.values().sum()), seqgrid.stats(last=10**6)
expected = work(0)
with multiprocessing.get_context('fork').Pool(2) as pool:
    print(pool.map(work, range(4)) == [expected] * 4)
"""
    assert python(code) == "True\n"


def test_the_interpreter_ends_while_a_daemon_works() -> None:
    code = """
import threading, time, seqgrid
threading.Thread(target=lambda: seqgrid.stats(last=10**16), daemon=True).start()
time.sleep(0.2)
print('done')
"""
    assert python(code) == "done\n"


def test_threads_share_a_figure() -> None:
    figure, barrier = seqgrid.Figure(layout="ulam", size=300, formula="numdiv(n)"), threading.Barrier(4)

    def draw(_: int) -> bytes:
        barrier.wait()
        return written(figure)

    with ThreadPoolExecutor(4) as pool:
        files = set(pool.map(draw, range(4)))
    assert files == {written(seqgrid.Figure(layout="ulam", size=300, formula="numdiv(n)", threads=1))}


def test_the_script_has_the_programs_output_and_codes() -> None:
    def run(*arguments: str | bytes) -> tuple[int, bytes]:
        ended = subprocess.run(["render", *arguments], capture_output=True)
        return ended.returncode, ended.stdout or ended.stderr[:6]

    assert run("--version") == (0, f"render {seqgrid.__version__}\n".encode())
    assert run("--size", "9", "-") == (0, written(seqgrid.Figure(size=9)))
    assert run("--size", "0", "f.png") == (2, b"error:")
    assert run("--input", b"\xff.txt", "f.png") == (1, b"error:")


def test_the_script_ends_quietly_at_a_closed_pipe() -> None:
    with subprocess.Popen(["render", "terms", "--count", "1e12"], stdout=-1, stderr=-1) as process:
        assert process.stdout and process.stderr
        assert process.stdout.readline() == b"1 2\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("arguments", ["terms --count 1e12", "--size 2^18 --origin 1e9,0 f.png"])
def test_the_script_dies_of_ctrl_c_and_leaves_no_file(arguments: str) -> None:
    def as_in_a_terminal() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(["render", *arguments.split()], stdout=-1, stderr=-1, preexec_fn=as_in_a_terminal) as process:
        assert process.stdout and process.stderr
        if arguments.startswith("terms"):
            process.stdout.readline()
        else:
            while not os.listdir() and process.poll() is None:
                time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
        assert b"Traceback" not in process.stderr.read()
    assert os.listdir() == []
