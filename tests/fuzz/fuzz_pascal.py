"""Fuzz the Pascal front end: `python tests/fuzz/fuzz_pascal.py -max_total_time=600`, with atheris.

Any bytes must give a compiled program or a `TorneiError` that can be printed. Nothing is run.
"""

import re
import tempfile
from pathlib import Path
from random import Random

import tornei
from tornei.errors import TorneiError

PROGRAMS = Path(__file__).parent.parent / "language"
SEEDS = [path.read_bytes().partition(b"\n--- ")[0] for path in sorted(PROGRAMS.glob("*/*.pas"))]

_TOKEN = re.compile(rb"(?:\w+|'[^'\n]*'|\{[^}]*\}|:=|\.\.|\S)\s*")
_VOCABULARY = sorted({token.strip() + b" " for seed in SEEDS for token in _TOKEN.findall(seed)})


def check(data, folder):
    """Whether `data` compiles."""
    path = Path(folder, "fuzz.pas")
    path.write_bytes(data)
    try:
        tornei.load(path).compiled()
    except TorneiError as error:
        assert "\x1b" not in str(error)
        return False
    return True


def mutated(data, random):
    """`data` with a few tokens changed. Swapping like for like gets past the parser."""
    tokens = _TOKEN.findall(data) or [b""]
    for _ in range(random.choice([1, 1, 2, 4])):
        at, other = random.randrange(len(tokens)), random.randrange(len(tokens))
        alike = [token for token in tokens if token[:1].isalnum() == tokens[at][:1].isalnum()]
        tokens[at] = random.choice(
            [
                b"",
                random.choice(alike) + b" ",
                random.choice(alike) + b" ",
                random.choice(_VOCABULARY),
                random.choice(_VOCABULARY) + tokens[at],
                b"".join(tokens[other : other + random.randint(1, 12)]),
            ]
        )
    return b"".join(tokens)


def main():
    import atheris
    from campaign import fuzz

    def mutate(data, max_size, seed):
        if seed % 5 == 0:
            return atheris.Mutate(data, max_size)
        return mutated(data, Random(seed))[:max_size]

    with tempfile.TemporaryDirectory() as scratch:
        for seed in SEEDS:
            check(seed, scratch)  # Modules are imported on first use, and must be instrumented.
        fuzz(lambda data: check(data, scratch), SEEDS, custom_mutator=mutate)


if __name__ == "__main__":
    main()
