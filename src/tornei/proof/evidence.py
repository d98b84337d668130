"""Puts a difference into words: both outcomes, where they part, and the command that repeats it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tornei.inputs.plan import Case, Data
from tornei.program.values import Record
from tornei.proof.budget import USUAL_SECONDS
from tornei.proof.counterexample import ERRORS
from tornei.proof.observables import returned_values
from tornei.proof.problem import EquivalenceProblem, Judgement
from tornei.proof.specification import Specification, quoted
from tornei.proof.verdict import Difference
from tornei.runtime.limits import deadline
from tornei.runtime.video.picture import Picture
from tornei.subjects.data import spelled
from tornei.subjects.subject import Outcome, Runner
from tornei.tracing.record import Trace

_SHORT = 30  # In results that are spelled in fewer characters, the difference is plain to see.

Side = TypeVar("Side")


def as_named(specification: Specification, pair: Sequence[Side]) -> tuple[Side, Side]:
    """Put something of the first side and of the second in the order that the user named them."""
    return (pair[1], pair[0]) if specification.is_swapped else (pair[0], pair[1])


@dataclass
class DifferenceReport:
    problem: EquivalenceProblem
    case: Case
    judgement: Judgement

    def __post_init__(self) -> None:
        self._specification, self._plan = self.problem.specification, self.problem.plan
        self._runs = self.judgement.first, self.judgement.second
        self._both_end = all(run.has_ended for run in self._runs)
        self._same = self.problem.equality_for(None).same

    def difference(self, traits: list[str]) -> Difference:
        specification, is_selected = self._specification, bool(self.problem.observable.selection)
        texts = list(map(_shown, self._runs, self.problem.runners))
        if self.problem.observable.covers_effects:
            texts = _with_pictures(texts, *(run.picture for run in self._runs))
        parts = self._compared_parts() if is_selected else texts
        return Difference(
            self._plan.values(self.case),
            str(self._plan.filled(self.case)),
            *as_named(specification, texts),
            *as_named(specification, parts),
            is_selected=is_selected,
            place=self._place() if self._both_end else None,
            needs=[trait for trait in traits if trait != ERRORS],
            only_errors=ERRORS in traits,
            pascal_stops=self.problem.pascal_stops(*self._runs),
            only_wording=self._both_end and self._only_wording(),
            command=self._command(),
            traces=self._traces,
            specification=specification,
            case=self.case,
            outcomes=self._runs,
        )

    def _compared_parts(self) -> list[str]:
        parts = zip(self.problem.observable.parts(*self._runs), self._runs, strict=True)
        return [spelled(part) if run.has_ended else "" for part, run in parts]

    def _place(self) -> str | None:
        """Find where two long lists or records first part."""
        first, second = self._runs
        if self.problem.first.subject.is_call:
            names = self._plan.result_names
            results = list(zip(names, first.results, second.results, strict=False))
        elif self.problem.observable.selection:
            results = [("", *self.problem.observable.parts(first, second))]
        else:
            return None
        for name, *values in results:
            if not self._same(*values):
                is_long = max(len(spelled(value)) for value in values) > _SHORT
                if is_long and all(isinstance(value, list | dict) for value in values):
                    return _parting(name, *as_named(self._specification, values), self._same)
                break
        return None

    def _only_wording(self) -> bool:
        """Tell whether two programs print the same values here and in the first runs."""
        first, second = self._runs
        if self.problem.second.subject.is_call or self.problem.observable.selection:
            return False
        pairs = [self._runs, *(runs.outcomes for runs in self.problem.first_runs)]
        agree = all(self._same(ours.results, theirs.results) for ours, theirs in pairs)
        return agree and bool(first.results) and first.output != second.output

    def _command(self) -> str:
        specification, (first, second) = self._specification, self._runs
        subjects = as_named(specification, specification.subjects)
        names = " ".join(quoted(subject.spec or subject.name) for subject in subjects)
        # A call gets the values of the `?`s alone, so they stay marked.
        feeds_a_call = (
            self.problem.second.subject.is_call and not self.problem.first.subject.is_call
        )
        shape = self._plan.filled(self.case, pinned=feeds_a_call)
        has_surplus = self._both_end and len(first.results) > len(returned_values(second))
        options = specification.options(shape, with_results=has_surplus)
        return f"tornei verify {names} {options}".strip()

    def _traces(self) -> tuple[Trace, Trace]:
        with deadline(USUAL_SECONDS):
            traces = [runner.trace(self.case) for runner in self.problem.runners]
        return as_named(self._specification, traces)


def _shown(run: Outcome, runner: Runner) -> str:
    """Return a run's output, and after it whatever else the run gave."""
    if run.endless:
        return "(does not end)"
    endings = [f"({run.error})"] if run.error else _endings(run, runner)
    gap = "\n" * bool(endings and run.output and not run.output.endswith("\n"))
    return f"{run.output}{gap}" + "\n".join(endings)


def _with_pictures(texts: list[str], first: Picture | None, second: Picture | None) -> list[str]:
    """Add to the text of each side how its picture differs from the other's, if it does."""
    if first == second:
        return texts
    pairs = (first, second), (second, first)
    notes = (ours.unlike(theirs) if ours else "no picture" for ours, theirs in pairs)
    ended = (text + "\n" * (text[-1:] not in "\n") for text in texts)
    return [f"{text}({note})" for text, note in zip(ended, notes, strict=True)]


def _endings(run: Outcome, runner: Runner) -> list[str]:
    files = [
        f"({name} is erased)" if content is None else f"({name}: {content[:200]!r})"
        for name, content in (run.files or {}).items()
    ]
    if not runner.subject.is_call:
        return files + [f"(exit code {run.exit_code})"] * bool(run.exit_code)
    call, values = runner.plan.call, [*run.results, *(run.globals or ())]
    names = [*runner.plan.result_names, *call.shared_globals] if call else []
    if len(names) != len(values):
        return [spelled(run.results), *files]
    pairs = zip(names, (spelled(value, nested=True) for value in values), strict=True)
    return [f"{name} = {value}" if name else value for name, value in pairs] + files


def _parting(name: str, left: Data, right: Data, same: Callable[[Data, Data], bool]) -> str:
    """Name the first element at which two values differ, by its Python index."""
    if type(left) is type(right) is list:
        for index, (ours, theirs) in enumerate(zip(left, right, strict=False)):
            if not same(ours, theirs):
                return _parting(f"{name}[{index}]", ours, theirs, same)
        return f"{name or 'length'}: {len(left)} values against {len(right)}"
    if type(left) is type(right) is Record:
        for (field, ours), theirs in zip(dict.items(left), dict.values(right), strict=False):
            if not same(ours, theirs):
                return _parting(f"{name}.{field}".lstrip("."), ours, theirs, same)
    return f"{name or 'the value'}: {spelled(left)[:30]} against {spelled(right)[:30]}"
