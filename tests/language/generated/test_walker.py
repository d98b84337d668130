"""On generated programs that read their input, the terms of a walk give what the engine does.

TORNEI_WALKED=500 runs that many. A failing program stays in pytest's temporary folder.
"""

import os
from random import Random

from language.generated.programs import program
from symbolic.walking import share_confirmed

import tornei
from tornei.symbolic.values import Inconclusive

SEEDS = range(int(os.environ.get("TORNEI_WALKED", 2)))
INPUTS = {  # In the order in which a program reads them.
    "Byte": "?",
    "Shortint": "?",
    "Word": "?",
    "Integer": "?",
    "Cardinal": "?0..2147483647",
    "Longint": "?",
    "Int64": "?-2147483648..2147483647",
    "Real": "?-1000.0..1000.0",
    "Char": "?",
    "string": "?",
}


def share_walked(seed, folder):
    chosen = Random(seed).sample(list(INPUTS), 6)
    (path := folder / f"generated{seed}.pas").write_text(program(seed, 4, chosen))
    shape = " ".join(spelling for name, spelling in INPUTS.items() if name in chosen)
    try:
        return share_confirmed(tornei.load(path, dialect="fpc"), shape, 20, 2, most_work=30_000)
    except Inconclusive:
        return 0
    except AssertionError as contradiction:
        raise AssertionError(f"{path}: {contradiction}") from None


def test_a_walk_gives_what_the_engine_does(tmp_path):
    shares = [share_walked(seed, tmp_path) for seed in SEEDS]
    assert sum(shares) > len(shares) / 3, "too little was walked for this to be a test"
