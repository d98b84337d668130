"""`tornei check` on a class of 25, beside Free Pascal only compiling the same files."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Ratio, seconds

PUPILS = 25
PATIENCE = 30.0  # CPU seconds, which are 15 on the clock with two cores.
ROOT = Path(__file__).parent.parent


def measure() -> Iterator[Ratio]:
    textbook = sorted((ROOT / "pascal").glob("*_sort.pas"))
    untidy = sorted((ROOT / "tests/classroom/programs").glob("sort_*.pas"))
    files = (textbook + untidy[::2] + untidy[1::2])[:PUPILS]
    command = [sys.executable, "-m", "tornei", "check", *files, "--expect", "sort"]
    ours = min(seconds(lambda: subprocess.run(command, capture_output=True)) for _ in range(2))
    work = f"check of {PUPILS} sorts, as a process"
    yield Ratio(work, f"{PATIENCE:g} CPU seconds", ours / PATIENCE, at_most=1)
    peer = seconds(lambda: _compile(files)) if shutil.which("fpc") else None
    yield Ratio(work, "fpc compiling them", peer and ours / peer)


def _compile(files: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            subprocess.run(["fpc", "-Mtp", f"-FE{folder}", file], capture_output=True)
