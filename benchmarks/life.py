"""Life beside bgolly, on B3/S23 soups that fill half of a square torus."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Ratio, time_ratio
from tornei.games.life.patterns import soup
from tornei.games.life.rle import write_rle
from tornei.games.life.rules import Size
from tornei.ports.life import CONWAY

GENERATIONS = 3_000
SIDES = (64, 128, 192, 256, 512, 1024)
SMALLEST_PROCESS_SIDE = 256  # Below this, starting Python takes as long as bgolly's whole run.


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for side in SIDES:
            yield from _on_torus(Size(side, side), Path(folder, "soup.rle"))


def _on_torus(torus: Size, file: Path) -> Iterator[Ratio]:
    board = soup(torus, density=0.5, seed=1)
    file.write_text(write_rle(board, CONWAY))
    bgolly = partial(_run, "bgolly", "-q", "-q", "-m", GENERATIONS, file)
    command = partial(_run, sys.executable, "-m", "tornei", "life", file, "-g", GENERATIONS)

    ways = [("through the API", partial(board.after, GENERATIONS), 1 / 3)]
    if torus.width >= SMALLEST_PROCESS_SIDE:
        ways.append(("as a process", command, 1 / 2))
    for way, ours, goal in ways:
        ratio = time_ratio(ours, bgolly, rounds=3) if shutil.which("bgolly") else None
        yield Ratio(f"Life, {GENERATIONS:,} generations of {torus}, {way}", "bgolly", ratio, goal)


def _run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, capture_output=True)
