"""Times commands that should not pay for the large libraries, beside themselves without those."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Ratio, time_ratio

PASCAL = Path(__file__).parent.parent / "pascal"
COMMANDS = {
    "tornei run of a small program": ["run", PASCAL / "heap_sort.pas", "--input", "3 2 3 1"],
    "tornei verify, by paths": ["verify", PASCAL / "stnd_fixed.pas", "tornei.ports:top_two"],
}
LARGE = ["z3", "numpy", "pygame"]
NOISE = 0.05
# Python cannot import a module for which `sys.modules` holds None.
START = """import runpy, sys
sys.modules |= dict.fromkeys({})
runpy.run_module("tornei", run_name="__main__")"""


def measure() -> Iterator[Ratio]:
    for work, arguments in COMMANDS.items():
        usual, bare = (partial(_run, arguments, missing) for missing in ([], LARGE))
        beside = f"the same without {', '.join(LARGE)}"
        yield Ratio(work, beside, time_ratio(usual, bare, rounds=10), 1 + NOISE)


def _run(arguments: list[object], missing: list[str]) -> None:
    command = [sys.executable, "-c", START.format(missing), *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
