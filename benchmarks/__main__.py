"""`python -m benchmarks [TOPIC...]` prints our cost beside each peer's, as measured in this run."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.measuring import Ratio

TOPICS = sorted(
    path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if path.stem != "measuring"
)


def row(ratio: Ratio) -> str:
    if ratio.value is None:
        return f"{ratio.work:52} {'':>8}   not measured: {ratio.beside} is not installed"
    goal = ""
    if ratio.at_most is not None:
        goal = f" (goal {ratio.at_most:.3g}: {'met' if ratio.value <= ratio.at_most else 'MISSED'})"
    return f"{ratio.work:52} {ratio.value:8.3g} × {ratio.beside}{goal}"


for topic in sys.argv[1:] or TOPICS:
    for measured in import_module(f"benchmarks.{topic}").measure():
        print(row(measured), flush=True)
