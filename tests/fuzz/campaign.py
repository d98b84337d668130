"""Runs atheris on a check, starting from some seeds. The harnesses import it when they are run."""

import sys
import tempfile
from pathlib import Path

import atheris


def fuzz(check, seeds, **options):
    atheris.instrument_all()
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], check, **options)
        atheris.Fuzz()
