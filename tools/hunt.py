"""Hunt for false proofs: verify generated ports, and hold each verdict to brute force.

    PYTHONPATH=tests python tools/hunt.py [--verdicts 10000] [--seed 0] [--only GENERATOR...]

It fails on any fault, or if fewer than nine in ten right ports are proved.
"""

import argparse
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from proof.hunt.hunting import GENERATORS, trials


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--verdicts", type=int, default=10_000, help="how many ports to verify")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first subject")
    names = {generate.__name__: generate for generate in GENERATORS}
    parser.add_argument("--only", nargs="+", choices=names, help="the generators to use")
    options = parser.parse_args()
    generators = [names[name] for name in options.only] if options.only else GENERATORS

    found = []
    with tempfile.TemporaryDirectory() as folder:
        for trial in islice(trials(Path(folder), options.seed, generators), options.verdicts):
            found.append(trial)
            if trial.fault:
                print(trial, end="\n\n", flush=True)
            if len(found) % 1000 == 0 or len(found) == options.verdicts:
                print(summary(found), end="\n\n", flush=True)
    proved = [trial.verdict == "proved" for trial in found if trial.is_right]
    return any(trial.fault for trial in found) or sum(proved) < 0.9 * len(proved)


def summary(found):
    rows = {
        "right ports": [trial.verdict for trial in found if trial.is_right],
        "wrong ports": [trial.verdict for trial in found if not trial.is_right],
        "proofs": [f"by {trial.method}" for trial in found if trial.verdict == "proved"],
        "differences run again": [
            "shown" if trial.repeats else "lost" for trial in found if trial.repeats is not None
        ],
        "faults": [trial.generator for trial in found if trial.fault],
    }
    lines = [f"{len(found)} verdicts, on the seeds {found[0].seed} to {found[-1].seed}"]
    for label, words in rows.items():
        counts = ", ".join(f"{count} {word}" for word, count in Counter(words).most_common())
        lines.append(f"{len(words):6} {label}: {counts}".removesuffix(": "))
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main())
