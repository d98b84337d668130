"""The public functions: trace, explore, verify and assert_equivalent.

A subject is a Program, one of its routines, a Python function, or a name as the command line spells
it. `input` is the text of `--input`, a list of values, or a dict of them by parameter. Other
keywords, such as `dialect` and `constants`, go to `load` for a Pascal file that is given by name.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from tornei import drawing, report
from tornei.errors import TorneiError, printable
from tornei.infer.calls import verify_subjects
from tornei.infer.data_values import data_test, with_tracking
from tornei.infer.feeds import routes_of
from tornei.infer.goals import conjectures_about
from tornei.infer.pairing import verify_unit
from tornei.infer.plans import plan_of_one_call
from tornei.infer.rows import rows_of_script
from tornei.infer.sizes import LARGEST_KEPT, SizedInput
from tornei.infer.specifications import Request, sizes_of
from tornei.infer.tables import specify_with_tables
from tornei.inputs.given import shape_of
from tornei.inputs.plan import Data
from tornei.inputs.shapes import Shape, parse_shape, typed_values
from tornei.proof import exploration, explorer, verdict
from tornei.proof.budget import USUAL_SECONDS, Budget, Progress
from tornei.proof.equality import TOLERANCE
from tornei.proof.harness import Harness
from tornei.proof.selection import Selection
from tornei.proof.verifying import SAMPLES
from tornei.runtime.limits import deadline, on_roomy_stack
from tornei.saving import save
from tornei.subjects.given_files import given_files
from tornei.subjects.loading import subject_of, subjects_of, units_of, with_size
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.python.files import WorkingCopy
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Subject
from tornei.tracing import record
from tornei.tracing.stored import is_saved, read_traces

MOST_SIZES = 100
T = TypeVar("T")


class _Shown:
    """`print` gives the report, a notebook shows the picture, and `save` writes a file."""

    def __str__(self) -> str:
        return report.describe(self)  # type: ignore[arg-type]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return drawing.for_notebook(self, str(self))  # type: ignore[arg-type]

    def save(
        self,
        path: str | PathLike[str],
        *,
        view: str | None = None,
        step: int | None = None,
        depth: int | None = None,
    ) -> None:
        """Write it as the extension says: .json, .svg, .png, .pdf, .dot or .html (a replay)."""
        path, shown = Path(path), self._for(view, Path(path).suffix.lower() == ".html")
        if path.suffix.lower() == ".json":
            save(path, report.as_json(self))  # type: ignore[arg-type]
        else:
            drawing.draw(shown, path, view=view, step=step, depth=depth)

    def _for(self, view: str | None, is_replay: bool) -> Any:
        return self


class Trace(_Shown, record.Trace):
    pass


class Traces(_Shown, record.Traces):
    pass


class Exploration(_Shown, exploration.Exploration):
    def _for(self, view: str | None, is_replay: bool) -> Any:
        """Give the worst run to a view that shows only one."""
        if is_replay or view in drawing.VIEWS_OF_A_RUN:
            return self.trace_worst(is_replay or view in drawing.VIEWS_OF_STEPS)
        return self


class Growth(_Shown, exploration.Growth):
    pass


class SideBySide(_Shown, exploration.SideBySide):
    pass


class Verdict(_Shown, verdict.Verdict):
    pass


class Pairing(verdict.Pairing):
    def __str__(self) -> str:
        return report.describe(self)


def _as(kind: type[T], plain: Any) -> T:
    return kind(**{field.name: getattr(plain, field.name) for field in fields(plain)})


def trace(
    subject: object,
    input: Data = None,
    *,
    steps: bool = False,
    track: str | Iterable[str] = (),
    seed: int = 0,
    timeout: float | None = USUAL_SECONDS,
    **loading: Any,
) -> Any:
    """Record every comparison of one run. Text with line ends in it is standard input.

    With `steps`, stores, calls and output are kept too. The subject may also be a saved trace. For
    a list of subjects, return Traces that has a run of each on the same input.
    """
    named = list(subject) if isinstance(subject, list | tuple) else [subject]
    if not named:
        raise TorneiError("there is no subject to trace")
    subjects = [
        Path(str(name)) if is_saved(name) else subject_of(name, loading, track=track, seed=seed)
        for name in named
    ]
    runs: dict[Path | Subject, list[record.Trace]] = {}
    items = None
    # A program reads more than its data, such as a count. The calls beside it get just the data.
    for loaded in sorted(subjects, key=lambda loaded: getattr(loaded, "is_call", False)):
        if isinstance(loaded, Path):
            runs[loaded] = read_traces(loaded)
        else:
            given = items if loaded.is_call and items else input
            runs[loaded] = [_run(loaded, given, steps, timeout)]
        if not getattr(loaded, "is_call", False):
            items = items or [item.value for item in runs[loaded][0].items]
    _tell_apart([runs[loaded][0] for loaded in subjects], named)
    traces: list[record.Trace] = [_as(Trace, run) for loaded in subjects for run in runs[loaded]]
    return Traces(traces) if traces[1:] or isinstance(subject, list | tuple) else traces[0]


def _tell_apart(results: Sequence[record.Trace | Exploration], named: Sequence[object]) -> None:
    """Give subjects of the same name their folders, as when two pupils each hand in sort.pas."""
    uses = Counter(result.subject for result in results)
    for result, name in zip(results, named, strict=True):
        if uses[result.subject] > 1 and isinstance(name, str | PathLike):
            result.subject = printable(str(name))


def _run(subject: Subject, input: Data, steps: bool, timeout: float | None) -> record.Trace:
    chosen = subject.options()
    (loaded,) = with_tracking([subject], None if subject.reads_input else LARGEST_KEPT)
    is_text = isinstance(input, str) and "\n" in input
    given = input if is_text else shape_of([] if input is None else input, names=loaded.takes_names)

    def run(steps: bool) -> record.Trace:
        with deadline(timeout):
            return _trace(loaded, given, steps)

    traced = run(steps)
    if worked_out := [" ".join(each) for each in loaded.options() if each not in chosen]:
        traced.remarks.append(f"Worked out: {' '.join(worked_out)}")
    traced.rerun = partial(run, True)
    return traced


@on_roomy_stack
def _trace(subject: Subject, given: Shape | str, steps: bool) -> record.Trace:
    if isinstance(subject, ProgramSubject):
        return subject.trace(given, data_test(subject), steps=steps)
    if isinstance(subject, Script):
        values = given.splitlines() if isinstance(given, str) else typed_values(given)
        rows = () if isinstance(given, str) else rows_of_script(subject, values)
        return subject.trace(values, rows, data_test(subject), steps=steps)
    plan, case = plan_of_one_call(subject, parse_shape(given) if isinstance(given, str) else given)
    return subject.runner(plan).trace(case, steps=steps)


@on_roomy_stack
def explore(
    subject: object,
    input: object = None,
    *,
    sizes: Iterable[int] | None = None,
    where: object = None,
    distinct: bool = False,
    track: str | Iterable[str] = (),
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
    **loading: Any,
) -> Any:
    """Return an Exploration of all runs or, with `sizes`, a Growth with one for each `n`.

    For a list of subjects, return a SideBySide that has one of those for each.
    """
    precondition = None if where is None else subject_of(where)
    request = Request(input, None, precondition, distinct, seed=seed, may_lower=sizes is None)

    def at(subject: object, size: int | None, budget: Budget) -> Exploration:
        options = with_size(loading, size)
        loaded = subject_of(subject, options, track=track, seed=seed)
        sized = _input_to_explore(loaded, request, size, is_set=options != loading)
        specification = specify_with_tables(sized, request)
        if specification.plan.is_fixed and input is not None and not sized.shape.wildcards:
            # Given values count as constants here, so their matches would be shown as none.
            with deadline(timeout or USUAL_SECONDS):
                if _trace(sized.subjects[0], sized.shape, False).matches:
                    raise TorneiError(
                        "--input leaves nothing open: write ? for a value, or trace it"
                    )
        conjectures = conjectures_about(Harness(specification, budget))
        return _as(Exploration, explorer.explore(specification, budget, conjectures))

    varied = [] if sizes is None else _sizes_to_explore(sizes, input, loading)
    each_size: Sequence[int | None] = varied or [None]
    subjects = subject if isinstance(subject, list | tuple) else [subject]
    if not subjects:
        raise TorneiError("there is no subject to explore")
    for named in subjects[1:]:  # A slip in the last name should not wait for the work on the first.
        subject_of(named, with_size(loading, each_size[0]), track=track, seed=seed)
    # The small sizes come first, and leave most of their shares to the large ones.
    budgets = Budget(timeout, progress).shares(len(each_size) * len(subjects))
    rows = [[at(named, size, next(budgets)) for named in subjects] for size in each_size]
    for row in rows:
        _tell_apart(row, subjects)
    parts = [
        Growth(found[0].subject, dict(zip(varied, found, strict=True))) if varied else found[0]
        for found in zip(*rows, strict=True)
    ]
    return SideBySide(parts) if subjects is subject else parts[0]


def _sizes_to_explore(sizes: Iterable[int], input: object, loading: Mapping[str, Any]) -> list[int]:
    constants = " ".join(map(str, loading.get("constants", {}).values()))
    if input is not None and not re.search(r"\bn\b", f"{input} {constants}"):
        raise TorneiError('--sizes needs an n to vary, as in --input "n ?*n" or --set Max=n')
    if not 0 < len(sizes := list(islice(sizes, MOST_SIZES + 1))) <= MOST_SIZES:
        raise TorneiError(f"--sizes takes from 1 to {MOST_SIZES} sizes")
    return sizes


def _input_to_explore(
    subject: Subject, request: Request, size: int | None, is_set: bool
) -> SizedInput:
    """`is_set` says that a constant gives the size, so that the input need not."""
    if size is None or is_set or request.input is not None:
        return sizes_of([subject], request, size).small[-1]
    if subject.is_call:
        return sizes_of([subject], replace(request, input="?*n"), size).small[-1]
    route = routes_of(subject)[0]
    if not (feed := route.at(size)):
        advice = "if a constant gives its size, vary that, as in --set Max=n"
        raise TorneiError(f"{subject.name} does not read a list of {size}: {advice}")
    return SizedInput([feed.subject], feed.shape)


@on_roomy_stack
def verify(
    left: object,
    right: object,
    input: object = None,
    *,
    where: object = None,
    distinct: bool = False,
    results: str | int | None = None,
    tolerance: float = TOLERANCE,
    samples: int = SAMPLES,
    skip_errors: bool = False,
    setup: str | None = None,
    as_: Mapping[str, str] | None = None,
    arguments: Iterable[str] = (),
    files: Mapping[str, str | PathLike[str]] | None = None,
    track: str | Iterable[str] = (),
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
    **loading: Any,
) -> Any:
    """Return a Verdict or, for a unit and a module, a Pairing with one for each routine.

    `where` is a precondition, which gets the arguments that a port does. With no `timeout`,
    the work is limited by a number of steps and not by the clock. `arguments` are the command
    line of two programs, and `files` gives the file that they find under each name. `setup`
    names a routine to call before each case, and `as_` the type behind each untyped parameter.
    """
    precondition = None if where is None else subject_of(where)
    command_line = tuple(map(str, arguments))
    selection = None if results is None else Selection.parse(str(results))
    request = Request(input, selection, precondition, distinct, skip_errors, tolerance, seed)
    request = replace(request, setup=setup, named_types=as_ or {})
    new_budget = partial(Budget, timeout, progress)
    left, right, is_unit = units_of(left, right, loading)
    if is_unit and (command_line or files):
        raise TorneiError("arguments and --file are for programs, and not for a whole unit")
    if is_unit:
        return _as(Pairing, verify_unit(left, right, loading, request, new_budget, samples))
    subjects = subjects_of([left, right], loading, track=track, seed=seed)
    given = given_files(files or {})
    for subject in subjects:
        subject.command_line, subject.given_files = command_line, given
        if subject.is_python and (given or not subject.is_call):
            subject.working_copy = WorkingCopy(command_line)
    return _as(Verdict, verify_subjects(subjects, request, new_budget(), samples))


def assert_equivalent(
    left: object, right: object, input: object = None, *, require: str = "tested", **options: Any
) -> Any:
    """Fail, with the report, if they differ. The options are those of `verify`.

    `require="covered"` also demands that every Pascal branch was reached, and "proved" a proof.
    """
    __tracebackhide__ = True
    if require not in _SHORTFALLS:
        raise TorneiError(f"require is {require!r}; expected tested, covered or proved")
    try:
        found = verify(left, right, input, **options)
    except verdict.NoVerdict as error:
        raise AssertionError(str(error)) from None
    rows: Any = found.rows.values() if isinstance(found, Pairing) else [found]
    if found.verdict in (verdict.DIFFERS, verdict.NO_VERDICT):
        raise AssertionError(str(found))
    if short := [row for row in rows if _SHORTFALLS[require](row)]:
        raise AssertionError("\n\n".join([f"not {require}", *map(report.describe, short)]))
    return found


_SHORTFALLS: Mapping[str, Callable[[Any], object]] = {
    "tested": lambda found: False,
    "covered": lambda found: found.unreached,
    "proved": lambda found: found.verdict != verdict.PROVED,
}
