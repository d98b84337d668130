"""Runs a port on an example, to see in what form it takes its arguments and gives its results."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from tornei.inputs.plan import Case, Data
from tornei.porting.examples import Example
from tornei.porting.literals import plain, shaped
from tornei.program.values import name_key
from tornei.proof.observables import CallResults, SelectedResults
from tornei.subjects.data import as_data, flattened
from tornei.subjects.python.functions import FunctionRunner
from tornei.subjects.python.keyboard import TextKeyboard
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.subject import Outcome
from tornei.turbo import Ref


class Check(NamedTuple):
    """This is one assertion of a test, on the returned value, a parameter or a global."""

    kind: str  # "returned", "parameter" or "global"
    name: str = ""
    is_boxed: bool = False  # It is in a Ref.
    start: int | None = None  # Where the part that counts begins, in an array that is passed whole.


@dataclass
class Observation:
    arguments: dict[str, Data]  # By the function's own names for them.
    globals: dict[str, Data]  # Those that are set before the call.
    seen: dict[Check, Data] = field(default_factory=dict)  # Empty if the port fails.
    returns: list[str] = field(default_factory=list)  # The routine's results that it returns.
    elaborate: set[Check] = field(default_factory=set)  # What `==` cannot compare as it is.


def observe(example: Example) -> Observation:
    return observe_in_turn(example, [example])[0]


def observe_in_turn(whole: Example, calls: list[Example]) -> list[Observation]:
    """Observe the calls of one case, with no fresh start between them."""
    runners = [cast(FunctionRunner, call.problem.second) for call in calls]
    found = [_inputs(runner, call.case) for runner, call in zip(runners, calls, strict=True)]

    def run(_: object) -> Outcome:
        for runner, call, seen in zip(runners, calls, found, strict=True):
            runner.subject.variables.update(deepcopy(seen.globals))
            given = dict(zip(seen.arguments, runner.arguments_of(call.case), strict=True))
            _note(seen, runner, runner.subject.function(*given.values()), given)
        return Outcome("", [])

    variables = runners[0].subject.variables
    before = {name: variables[name] for seen in found for name in seen.globals}
    try:
        cast(PythonRunner, whole.problem.second).execute(run, None, TextKeyboard([]))
    finally:
        variables.update(before)
    return found


def _inputs(runner: FunctionRunner, case: Case) -> Observation:
    names, arguments = runner.subject.heading.names, runner.arguments_of(case)
    given = {
        names[at] if at < len(names) else f"x{at}": value for at, value in enumerate(arguments)
    }
    return Observation(given, runner.named_globals(case))


def _note(found: Observation, runner: FunctionRunner, raw: Data, given: dict[str, Data]) -> None:
    call, subject = runner.plan.call, runner.subject
    is_lazy = isinstance(raw, Iterator)
    values = {Check("returned"): (raw := list(raw) if is_lazy else raw)}
    if call and runner.rule:
        after = as_data([*given.values(), *map(subject.variables.get, found.globals)])
        is_whole = call.results == [""]
        found.returns = (
            [""] if is_whole else runner.rule.returned(as_data(raw), after, type(raw) is list)
        )
    starts = {at: len(argument.margins[0]) for at, argument in runner.widened}
    for at, (name, value) in enumerate(given.items()):
        is_boxed = isinstance(value, Ref)
        values[Check("parameter", name, is_boxed, starts.get(at))] = (
            value.value if is_boxed else value
        )
    shared = filter(None, map(subject.find_global, call.shared_globals if call else ()))
    for name in [*found.globals, *shared]:
        is_boxed = isinstance(value := subject.variables[name], Ref)
        values[Check("global", name, is_boxed)] = value.value if is_boxed else value
    for check, value in values.items():
        if check.kind == "parameter" and callable(value):  # It holds its place, and is not checked.
            found.seen[check] = value
            continue
        with suppress(TypeError):  # What has no parts to compare is no result either.
            found.seen[check] = deepcopy(plainly := plain(value))
            if repr(plainly) != repr(value) or (is_lazy and check.kind == "returned"):
                found.elaborate.add(check)


def expectations(example: Example, own: Observation, model: Observation) -> dict[Check, Data]:
    """Return what the Pascal gave, in the port's forms. Where it fails, `model` shows those."""
    seen = own.seen if own.seen and own.returns == model.returns else model.seen
    observable, page = example.problem.observable, example.problem.plan.code_page
    if isinstance(observable, CallResults):
        values = _of_a_routine(example, model, seen)
    else:
        values = _of_a_program(example, seen)
    parts = {check: seen.get(check) for check in values}
    parts |= {c: seen[c][c.start :][: len(values[c])] for c in values if c.start is not None}
    return {check: shaped(value, parts[check], page) for check, value in values.items()}


def _of_a_routine(
    example: Example, model: Observation, seen: dict[Check, Data]
) -> dict[Check, Data]:
    runner, run = example.problem.second, example.pascal
    assert isinstance(runner, FunctionRunner) and runner.plan.call
    results = dict(zip(runner.plan.call.results, run.results, strict=True))
    returned = [results.pop(name) for name in model.returns]
    values = {Check("returned"): returned if returned[1:] else returned[0]} if returned else {}
    places = [check for check in seen if check.kind != "returned"]
    by_key = {name_key(name): value for name, value in results.items()}
    for argument, check in zip(runner.arguments, places, strict=False):
        if (key := name_key(argument.name)) in by_key and not callable(seen[check]):
            values[check] = by_key[key]
    for name, value in zip(runner.plan.call.shared_globals, run.globals or (), strict=False):
        own = runner.subject.find_global(name)
        values |= {check: value for check in places if check[:2] == ("global", own)}
    return values


def _of_a_program(example: Example, seen: dict[Check, Data]) -> dict[Check, Data]:
    """Return a program's answer, for a function that returns it or leaves it in its list."""
    observable, like = example.problem.observable, seen.get(Check("returned"))
    if observable.covers_effects:
        return {}
    if not isinstance(observable, SelectedResults):
        text = example.pascal.output.removeprefix(observable.prompts).removesuffix("\n")
        return {Check("returned"): text + "\n" * (isinstance(like, str) and like.endswith("\n"))}
    answer = observable.selection.pick(example.pascal)
    if like is None and len(seen) > 1:
        return {[*seen][1]: answer}
    waiting = iter(answer)

    def refilled(part: Data) -> Data:
        if isinstance(part, dict):
            return {key: refilled(inner) for key, inner in part.items()}
        return [*map(refilled, part)] if isinstance(part, list | tuple) else next(waiting, None)

    nested = refilled(like)
    return {Check("returned"): nested if flattened(nested) == answer else answer}
