"""Defines what is compared of two runs, which is chosen before any proof starts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from tornei.inputs.plan import Case, Data
from tornei.proof.equality import Equality
from tornei.proof.selection import Selection
from tornei.subjects.data import flattened
from tornei.subjects.subject import Outcome
from tornei.symbolic.values import SymbolicText


class Status(Enum):
    """What two runs on one case show."""

    AGREE = auto()
    DIFFER = auto()
    BOTH_STOP = auto()  # Each has an error. That is no difference, and no evidence of agreement.
    EXCLUDED = auto()  # The case is outside the question.
    ENDLESS = auto()  # One side reached its limit of steps.


class Link(NamedTuple):
    """Results that hold one value of the answer, by index. None stands for a constant text."""

    first: int | None
    second: list[int | None]
    value: Data


class Observable(ABC):
    selection: Selection | None = None  # Which results of a program, if it is by results.
    prompts = ""  # The output starts with these on any input, and a call leaves them out.
    needs_text: ClassVar[bool] = True  # Whether it looks at the first side's output.
    covers_effects: ClassVar[bool] = True  # Whether it looks at the exit code, files and picture.
    has_model: ClassVar[bool] = False  # The second side sets the task, and the wording is free.

    @property
    def seconds_of_terms(self) -> float:
        """How many seconds' worth of steps a proof on terms gets, unless a timeout allows more."""
        return 8.0

    def links(self, case: Case, first: Outcome, second: Outcome) -> list[Link] | None:
        """With a model, give all that makes a right run right beside its words, if it is known."""
        return None

    @abstractmethod
    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        """Return what is compared of each side, for two runs that ended with no error."""

    @abstractmethod
    def describe(self, totals: set[int]) -> str:
        """Say what is compared. `totals` has the numbers of results that the first side gave."""

    def judge(self, case: Case, first: Outcome, second: Outcome, equality: Equality) -> Status:
        """Judge two runs, which may be symbolic. An error on one side alone is a difference."""
        if first.error is None and second.error is None:
            return Status.AGREE if equality.same(*self.parts(first, second)) else Status.DIFFER
        if first.error is None or second.error is None:
            return Status.DIFFER
        if first.is_broken or second.is_broken or len({first.halt, second.halt} - {None}) > 1:
            return Status.DIFFER
        printed_alike = not self.covers_effects or equality.same(first.output, second.output)
        drew_alike = not self.covers_effects or first.picture == second.picture
        return Status.BOTH_STOP if printed_alike and drew_alike else Status.DIFFER


@dataclass(frozen=True)
class Effects(Observable):
    """The output, exit code, files and picture of two programs, or of a program and a script."""

    across_languages: bool = False
    prompts: str = ""

    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        output = _without_prefix(first.output, self.prompts) if self.prompts else first.output
        return self._effects(first, output), self._effects(second, second.output)

    def _effects(self, run: Outcome, output: Data) -> list[Data]:
        files = (run.files and _files(run, self.across_languages)) or None
        return [output, run.exit_code, files, run.picture]

    def describe(self, totals: set[int]) -> str:
        return "the output after the prompts" if self.prompts else "the whole output"


@dataclass(frozen=True)
class CallResults(Observable):
    """What two calls give back, print and write, and the globals that both sides have."""

    names: tuple[str, ...] = ("",)
    across_languages: bool = False

    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        has_effects = first.files or second.files or first.picture or second.picture
        if first.output == second.output == "" and not (first.globals or has_effects):
            return first.results, second.results
        return self._effects(first), self._effects(second)

    def _effects(self, run: Outcome) -> list[Data]:
        return [
            run.results,
            run.output,
            run.globals,
            _files(run, self.across_languages),
            run.picture,
        ]

    def describe(self, totals: set[int]) -> str:
        *others, last = [name or "the value" for name in self.names] or [
            "what is printed or written"
        ]
        return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True)
class SelectedResults(Observable):
    """Some of a program's results, against the same of another or against what a call returns."""

    selection: Selection = Selection()  # noqa: RUF009 (it is frozen)
    against_a_call: bool = False
    needs_text = covers_effects = False

    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        theirs = returned_values(second) if self.against_a_call else self.selection.pick(second)
        return self.selection.pick(first), theirs

    def describe(self, totals: set[int]) -> str:
        return self.selection.describe(totals)


@dataclass(frozen=True)
class ReturnedText(Observable):
    """A program's whole output, against the one text that a call returns."""

    prompts: str = ""
    covers_effects = False

    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        output = _without_prefix(first.output, self.prompts)
        return _without_last_line_end(output), _without_last_line_end(second.results[0])

    def describe(self, totals: set[int]) -> str:
        return "the output after the prompts" if self.prompts else "the whole output"


def answers_while_reading(runs: Iterable[Outcome]) -> bool:
    """Tell whether what a program writes before its last data item depends on the data."""
    return len({run.output[: run.start] for run in runs}) > 1


def returned_values(call: Outcome) -> list[Data]:
    """Return the simple values that a call gave back, in order."""
    return flattened(call.results[0] if len(call.results) == 1 else call.results)


def _files(run: Outcome, across_languages: bool) -> dict[str, bytes | None]:
    """Return what a run did to files. To write back a file as it was read is to do nothing.

    Python has its own line ends, and unlike DOS it has names in both letter cases.
    """

    def plain(content: bytes | None) -> bytes | None:
        return content and content.replace(b"\r\n", b"\n") if across_languages else content

    read = run.files_read or {}
    return {
        name.lower() if across_languages else name: plain(content)
        for name, content in (run.files or {}).items()
        if name not in read or plain(read[name]) != plain(content)
    }


def _without_prefix(output: Data, prefix: str) -> Data:
    if type(output) is SymbolicText:
        return SymbolicText([output[0].removeprefix(prefix), *output[1:]])
    return output.removeprefix(prefix)


def _without_last_line_end(text: Data) -> Data:
    if type(text) is SymbolicText:
        return SymbolicText([*text[:-1], text[-1].removesuffix("\n")])
    return text.removesuffix("\n") if getattr(text, "kind", type(text)) is str else text
