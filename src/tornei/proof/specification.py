"""A specification is the whole question for `verify` or `explore`, at one size of input."""

import shlex
from dataclasses import dataclass

from tornei.inputs.plan import Plan
from tornei.inputs.shapes import Shape
from tornei.proof.equality import TOLERANCE
from tornei.proof.observables import Effects, Observable
from tornei.subjects.subject import Subject


@dataclass(frozen=True)
class Specification:
    subjects: tuple[Subject, ...]  # One or two. The first sets the form of the input.
    plan: Plan
    observable: Observable = Effects()  # noqa: RUF009 (it is frozen)
    precondition: Subject | None = None
    distinct: bool = False  # Leave out the inputs that have ties.
    skip_errors: bool = False  # Leave out the inputs on which the Pascal stops.
    tolerance: float = TOLERANCE
    magnitude: float = 0.0  # The usual size of a real result, by which one near zero is judged.
    size: int | None = None  # How many values the list has, if this is one of several sizes.
    is_swapped: bool = False  # The user named the subjects in the other order.
    guessed: frozenset[str] = frozenset()  # Which of "input", "results" and "replies" we chose.

    def __str__(self) -> str:
        return self.options()

    def options(self, shape: Shape | None = None, *, with_results: bool = False) -> str:
        """Spell the options that ask the same question, or ask it of the input `shape`."""
        shape = shape or self.plan.shape
        words = ["--input", str(shape)] if shape.groups else []
        for option in dict.fromkeys(pair for side in self.subjects for pair in side.options()):
            words += option
        if self.precondition and self.precondition.spec:
            words += "--where", self.precondition.spec
        words += ["--distinct"] * self.distinct + ["--skip-errors"] * self.skip_errors
        if selection := self.observable.selection:
            is_implied = "results" in self.guessed and selection.is_all and not with_results
            words += [f"--results={selection}"] * (not is_implied)
        words += ["--tolerance", f"{self.tolerance:g}"] * (self.tolerance != TOLERANCE)
        for name, file in self.subjects[0].given_files.items():
            words += "--file", f"{name}={file.path}"
        if command_line := self.subjects[0].command_line:
            words += "--", *command_line
        return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """Quote a word for a shell, in double quotes where those are safe, since Windows needs them."""
    is_plain = not set(word) & set('"$`\\!')
    return f'"{word}"' if is_plain and shlex.quote(word) != word else shlex.quote(word)
