"""Times Pascal programs beside the same algorithms in plain Python, and beside `fpc -O2`."""

import io
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path
from runpy import run_path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import tornei
from benchmarks.measuring import Ratio, time_ratio

FOLDER = Path(__file__).parent / "programs"
PROGRAMS = sorted(FOLDER.glob("*.pas"))
UNTUNED = sorted(FOLDER.glob("untuned/*.pas"))  # Never change the emitter for the sake of these.
SLOWEST = sorted(FOLDER.glob("slow/*.pas"))  # The kinds of work that we know to be furthest behind.
IN_EXTENDED = {"pendulum", "spiral"}
NUMBERS = "100000\n" + "".join(f"{i % 50 * 2 + 1}\n" for i in range(100_000))


def measure() -> Iterator[Ratio]:
    yield from _group("tuned", PROGRAMS, mean=1.1, worst=1.5)
    yield from _group("untuned", UNTUNED, mean=1.05, worst=1.4)
    both = PROGRAMS + UNTUNED
    native = geometric_mean(map(_beside_fpc, both)) if shutil.which("fpc") else None
    yield Ratio("run, geometric mean of both", "fpc -O2", native)
    yield Ratio("run --count, the worst of both", "a plain run", max(map(_counting, both)), 1.5)
    with TemporaryDirectory() as folder, chdir(folder):
        slowest = [_row(path, 15 if path.stem in IN_EXTENDED else 2) for path in SLOWEST]
    yield from slowest


def _group(name: str, paths: list[Path], *, mean: float, worst: float) -> Iterator[Ratio]:
    """Measure some programs, given the goals for their mean and for the worst of them."""
    rows = [_row(path, None) for path in paths]
    ratios = [row.value for row in rows]
    yield from rows
    yield Ratio(f"run, geometric mean of the {name}", "plain Python", geometric_mean(ratios), mean)
    yield Ratio(f"run, the worst of the {name}", "plain Python", max(ratios), worst)


def _row(path: Path, goal: float | None) -> Ratio:
    return Ratio(f"run {path.relative_to(FOLDER)}", "plain Python", _beside_python(path), goal)


def _beside_python(path: Path) -> float:
    run = partial(tornei.load(path).run, NUMBERS)
    plain = partial(_printed_by, run_path(str(path.with_suffix(".py")))["main"])
    if run().output != plain():
        raise AssertionError(f"{path.name} and its Python do not print the same")
    return time_ratio(run, plain)


def _printed_by(main: Callable[[], None]) -> str:
    keyboard, sys.stdin = sys.stdin, io.StringIO(NUMBERS)
    try:
        with redirect_stdout(io.StringIO()) as screen:
            main()
    finally:
        sys.stdin = keyboard
    return screen.getvalue()


def _beside_fpc(path: Path) -> float:
    with TemporaryDirectory() as folder:
        execute = partial(subprocess.run, check=True, capture_output=True)
        execute(["fpc", "-Mtp", "-O2", f"-FE{folder}", path])
        native = partial(execute, [Path(folder, path.stem)], input=NUMBERS.encode())
        return time_ratio(partial(tornei.load(path).run, NUMBERS), native, rounds=2)


def _counting(path: Path) -> float:
    run = partial(tornei.load(path).run, NUMBERS)
    return time_ratio(partial(run, count=True), run)
