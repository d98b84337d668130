"""Proofs beside CrossHair and beside plain runs."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from random import Random

import tornei
from benchmarks.measuring import Ratio, seconds
from tornei.ports import top_two

PASCAL = Path(__file__).parent.parent / "pascal"
SORTS = ("insertion", "selection", "bubble", "merge", "quick", "heap")
JOINED, PATIENCE = {"insertion": 64, "merge": 16, "bubble": 16}, 30  # Items, and seconds.

# stnd_fixed.pas, line for line, with a contract that says what `verify` proves.
FOR_CROSSHAIR = '''
from tornei.ports import top_two

def stnd_fixed(items: list[int]) -> tuple[int, int]:
    """
    pre: len(items) == 8
    post: __return__ == top_two(items)
    """
    o = [items[i] for i in (0, 2, 4, 6, 1, 3, 5, 7)]
    for i in range(4):
        if o[i] < o[i + 4]:
            o[i], o[i + 4] = o[i + 4], o[i]
    for i in (0, 2):
        if o[i] < o[i + 1]:
            o[i], o[i + 1], o[i + 4], o[i + 5] = o[i + 1], o[i], o[i + 5], o[i + 4]
    if o[0] < o[2]:
        o[0], o[1], o[2], o[3], o[4], o[6] = o[2], o[3], o[0], o[1], o[6], o[4]
    if o[1] < o[2]:
        o[1] = o[2]
    if o[1] < o[4]:
        o[1] = o[4]
    return o[0], o[1]
'''


def measure() -> Iterator[Ratio]:
    yield beside_crosshair()
    for name in SORTS:
        yield cost_of_a_path(name)
    for name, size in JOINED.items():
        yield by_joining(name, size)


def proved(*subjects: object, **options: object) -> int:
    verdict = tornei.verify(*subjects, **options)
    assert verdict.verdict == "proved", verdict
    return verdict.cases


def beside_crosshair() -> Ratio:
    work, goal = "prove stnd_fixed against top_two", 1 / 300
    if find_spec("crosshair") is None:
        return Ratio(work, "CrossHair", None, goal)
    program = tornei.load(PASCAL / "stnd_fixed.pas")
    ours = min(seconds(lambda: proved(program, top_two)) for _ in range(7))
    with tempfile.TemporaryDirectory() as folder:
        (pair := Path(folder, "pair.py")).write_text(FOR_CROSSHAIR)
        command = [sys.executable, "-m", "crosshair", "check", "--report_all", str(pair)]
        theirs = seconds(lambda: confirm([*command, "--per_condition_timeout=900"]))
    return Ratio(work, "CrossHair", ours / theirs, goal)


def confirm(command: list[str]) -> None:
    ended = subprocess.run(command, capture_output=True)
    assert b"Confirmed over all paths" in ended.stdout, ended


def cost_of_a_path(name: str) -> Ratio:
    program, dice = tornei.load(PASCAL / f"{name}_sort.pas"), Random(8)
    inputs = [[8, *dice.sample(range(100), 8)] for _ in range(2000)]

    def plain_run() -> float:
        return seconds(lambda: [program.run(values) for values in inputs]) / len(inputs)

    before, counts = plain_run(), []
    taken = seconds(lambda: counts.append(proved(program, sorted, "8 ?*8", timeout=1200)))
    (paths,) = counts
    work = f"prove {name} sort of 8, each of {paths:,} paths"
    return Ratio(work, "a plain run", taken / paths / min(before, plain_run()), 12)


def by_joining(name: str, size: int) -> Ratio:
    taken = seconds(lambda: proved(PASCAL / f"{name}_sort.pas", sorted, f"{size} ?*{size}"))
    return Ratio(f"prove {name} sort of {size}", f"{PATIENCE} seconds", taken / PATIENCE, 1)
