"""Compares the runs of a program with and without the optimisations."""

from contextlib import suppress

import tornei


def seen(program):
    """Return all that a user can see of a plain run and of one that counts."""
    plain, counted = program.run(), program.run(count=True)
    counts = sorted((span.start, times) for span, times in counted.counts.items())
    return plain.output, counted.output, str(plain.error), counts


def runs_that_finish(writer, seeds):
    """Assert that each seed's program runs the same both ways, and count those with no error."""
    finished = 0
    for seed in seeds:
        source = writer(seed).program()
        with suppress(tornei.CompileError):  # A constant may not fit.
            program = tornei.load_text(source, dialect=["tp7", "fpc"][seed % 2])
            quick = seen(program)
            assert quick == seen(program.unoptimized()), source
            finished += quick[2] == "None"
    return finished
