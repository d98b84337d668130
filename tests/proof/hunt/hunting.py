"""Holds the verdicts of `verify` on generated ports to what brute force says of them."""

import shlex
from itertools import count
from random import Random
from typing import NamedTuple

from click.testing import CliRunner
from proof.hunt import computing, programs, routines
from proof.hunt.mutations import mutant_of

import tornei
from tornei.cli import main
from tornei.proof.verdict import NO_VERDICT

# Seeds take these in turn. The last two have right ports that can only be tested.
GENERATORS = [
    *[programs.on_bytes, programs.on_integers] * 5,
    *[programs.on_a_list] * 3,
    *[programs.on_validated_numbers] * 2,
    programs.with_a_menu,
    routines.on_part_of_an_array,
    *[routines.on_small_numbers, routines.on_a_character, routines.on_singles] * 4,
    *[routines.on_var_parameters, routines.on_an_array, routines.with_a_table] * 2,
    computing.on_wide_numbers,
    computing.on_a_string,
    programs.on_a_typed_single,
    routines.with_state,
]
MUTANTS = 2  # For each subject, beside its slips.
SAMPLES = 50  # Few, since a sample that finds the fault could hide a false proof.
REPEATED = 5  # The command of a difference is run for one seed in so many.


class Trial(NamedTuple):
    seed: int
    generator: str
    pascal: str
    port: str
    counterexample: object  # By brute force. It is None for a right port.
    verdict: str
    method: str | None
    report: str
    repeats: bool | None  # Whether the command of a difference showed one, if it was run.

    @property
    def is_right(self):
        return self.counterexample is None

    @property
    def fault(self):
        if self.verdict == "proved" and not self.is_right:
            return f"a false proof: they differ on {self.counterexample}"
        if self.verdict == "differs" and self.is_right:
            return "a right port is said to differ"
        return "the difference does not repeat" if self.repeats is False else None

    def __str__(self):
        heading = f"seed {self.seed}, {self.generator}: {self.fault or self.verdict}"
        return "\n\n".join([heading, self.pascal, self.port, self.report])


def trials(folder, first_seed=0, generators=GENERATORS):
    """Give trials without end. Their files are written in the folder."""
    for seed in count(first_seed):
        random, generate = Random(seed), generators[seed % len(generators)]
        subject = generate(random)
        pascal = folder / f"subject{seed}.pas"
        pascal.write_text(subject.pascal)
        left = f"{pascal}:{subject.name}" if subject.name else str(pascal)
        for number, (port, counterexample) in enumerate(_ports(subject, random)):
            python = folder / f"port{seed}_{number}.py"
            python.write_text(port, encoding="utf-8")
            right = f"{python}:answer" if "def answer" in port else str(python)
            found = _verify(left, right, repeat=seed % REPEATED == 0)
            yield Trial(seed, generate.__name__, subject.pascal, port, counterexample, *found)


def _ports(subject, random):
    """Give the right port, and each other one that brute force shows to be wrong."""
    assert subject.first_difference(subject.right) is None, (subject.pascal, subject.right)
    yield subject.right, None
    mutants = [mutant_of(subject.right, random) for _ in range(MUTANTS)]
    for port in dict.fromkeys([*subject.slips, *mutants]):
        if (counterexample := subject.first_difference(port)) is not None:
            yield port, counterexample


def _verify(left, right, *, repeat):
    try:
        found = tornei.verify(left, right, samples=SAMPLES)
    except tornei.TorneiError as refusal:
        return NO_VERDICT, None, str(refusal), None
    repeats = _shows_a_difference(found.difference.command) if repeat and found.difference else None
    return found.verdict, found.method, str(found), repeats


def _shows_a_difference(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    return result.exit_code == 1 and result.output.startswith("differs")
