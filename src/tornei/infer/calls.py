"""Verifies a routine against its port: from any state where it can, and in series of calls."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from tornei.errors import TorneiError
from tornei.infer.driver import verify_as_meant
from tornei.infer.invariants import as_groups, usual_ranges
from tornei.infer.series import SeriesSearch
from tornei.infer.specifications import Request
from tornei.infer.state import shared_by
from tornei.inputs.given import shape_of
from tornei.inputs.shapes import Shape, parse_calls
from tornei.ir import types
from tornei.ir.symbols import Variable
from tornei.program.values import name_key
from tornei.proof.budget import Budget
from tornei.proof.verdict import NoVerdict, Verdict
from tornei.proof.verifying import verify
from tornei.subjects.pascal.parts import leaves
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.pascal.untyped import is_untyped, type_named
from tornei.subjects.python.functions import Function
from tornei.subjects.python.importing import among_its_siblings
from tornei.subjects.subject import Subject

_NO_SERIES = (
    "No series of calls that was tried leads to this state. If none can, narrow it with --input"
    " or --where, or start with --setup."
)


def verify_subjects(
    named: Sequence[Subject], request: Request, budget: Budget, samples: int
) -> Verdict:
    """Verify any two subjects."""
    first, port = sorted(named, key=lambda subject: subject.kind)
    if not isinstance(first, RoutineSubject):
        if request.setup or request.named_types:
            raise TorneiError(
                f"--setup and --as are for a Pascal routine, and {first.name} is none"
            )
        return verify_as_meant(named, request, budget, samples)
    if request.unit_input is None:
        require_known_names(request, [first])
    return _Verification(first, port, named[0] is not first, request, budget, samples).verdict()


def shape_of_calls(given: object) -> Shape:
    return (isinstance(given, str) and parse_calls(given)) or shape_of(given)


def require_known_names(request: Request, subjects: list[RoutineSubject]) -> None:
    """Refuse a `--setup` or an `--as` that none of the routines has a use for."""
    routines = [subject.routine for subject in subjects]
    routines += (
        [subjects[0].program.find_routine(request.setup)] if request.setup and subjects else []
    )
    parameters = [own for routine in routines for own in routine.signature.parameters]
    untyped = {_key(parameter) for parameter in parameters if is_untyped(parameter.type)}
    for name, spelled in request.named_types.items():
        if name_key(name) not in untyped:
            raise TorneiError(f"--as names {name}, which is no untyped parameter or Pointer")
        type_named(spelled, subjects[0].program)


class _Verification:
    def __init__(
        self,
        routine: RoutineSubject,
        port: Subject,
        is_swapped: bool,
        request: Request,
        budget: Budget,
        samples: int,
    ) -> None:
        if isinstance(port, Function):
            names = {name_key(own.name): own.name for own in routine.public_routines}
            # A method may also stand for a routine whose first parameter is the record itself.
            may_bind = not any(isinstance(own.type, types.Record) for own in routine.parameters[:1])
            port, start = among_its_siblings(port, {*names}, may_bind=may_bind)
            request = replace(request, setup=request.setup or names.get(start or ""))
        for side in (routine, port):
            if isinstance(side, RoutineSubject):
                side.name_types(request.named_types)
        self._routine, self._port, self._is_swapped = routine, port, is_swapped
        self._budget, self._samples = budget, samples
        given = request.input
        self._shape = Shape(()) if given is None else shape_of_calls(given)
        self._request = replace(request, input=None if given is None else self._shape)

    def verdict(self) -> Verdict:
        if self._shape.calls:
            return self._verify(self._request)
        request = self._with_setup()
        if request is self._request:
            self._give_the_state()
        try:
            verdict = self._verify(request)
        except NoVerdict:
            if found := self._by_series_alone():
                return found
            raise
        if not verdict.difference:
            return self._with_series(verdict)
        return self._from_a_real_state(verdict) if self._made_up else verdict

    def _named(self) -> list[Subject]:
        return [self._port, self._routine] if self._is_swapped else [self._routine, self._port]

    def _verify(self, request: Request) -> Verdict:
        return verify_as_meant(self._named(), request, self._budget, self._samples)

    def _with_setup(self) -> Request:
        """Ask about a call of the setup routine, if there is one, and then a call of this."""
        request, routine = self._request, self._routine
        if not request.setup or routine.program.find_routine(request.setup) is routine.routine:
            return request
        setup = routine.unit[request.setup]
        assert isinstance(setup, RoutineSubject)
        own, first = (
            request.meant_for(side, is_own=side is routine)[0] for side in (routine, setup)
        )
        taken = [group for part in (own, first) if part for group in part.groups]
        if unknown := [group.name for group in self._shape.groups if group not in taken]:
            raise TorneiError(f"--input names {unknown[0]}, which neither routine takes")
        calls = [(setup.routine.name, first), (routine.routine.name, own)]
        return replace(request, input=Shape.of_calls(calls))

    def _give_the_state(self) -> None:
        """Make the state that both sides keep alike into further inputs."""
        shared = shared_by(self._routine, self._port)
        named = {name_key(group.name or ""): group for group in self._shape.groups}
        given = shared.given
        for variable in given:  # A part of an array goes with a count, as a parameter would.
            if isinstance(variable.type, types.Array) and (group := named.get(_key(variable))):
                is_whole = len(group.entries) == (leaves(variable.type) if group.repeated else 1)
                given = given if is_whole or len(group.entries) == leaves(variable.type) else []
        self._routine.given_state, self._routine.gap = tuple(given), shared.gap
        if isinstance(port := self._port, RoutineSubject):
            port.given_state = tuple(port.program.find_global(own.name) for own in given)

    @property
    def _made_up(self) -> list[Variable]:
        """The state that was given values which neither the user nor another unit can set."""
        named = {name_key(group.name or "") for group in self._shape.groups}
        private = filter(self._routine.state.is_private, self._routine.given_state)
        return [variable for variable in private if _key(variable) not in named]

    def _series(self, verdict: Verdict | None) -> tuple[SeriesSearch, Verdict | None]:
        """Search the series, if there is state and `--input` has not chosen it."""
        asked = verdict.specifications if verdict else []
        search = SeriesSearch(self._named(), self._request, asked[0].magnitude if asked else 0.0)
        state, routine = self._routine.state, self._routine.routine
        remembers = isinstance(self._port, Function) and self._port.keeps_state
        kept = shared_by(self._routine, self._port).kept
        has_state = any((state.inputs(routine), state.outputs(routine), kept, remembers))
        keys = {_key(variable) for variable in state.inherited(routine) | state.written(routine)}
        keys -= {_key(parameter) for parameter in routine.signature.parameters}
        is_chosen = any(name_key(group.name or "") in keys for group in self._shape.groups)
        if not has_state or is_chosen or state.inherited(routine) & state.spoilt:
            return search, None
        budget = self._budget.part(0.1, at_least=0.5, at_most=1.5)
        return search, search.difference(budget, self._samples)

    def _with_series(self, verdict: Verdict) -> Verdict:
        search, found = self._series(verdict)
        verdict.cases += search.cases if verdict.reason else 0
        verdict.unreached = [*filterfalse(search.has_reached, verdict.unreached)]
        (found or verdict).specifications = verdict.specifications + search.agreed
        return found or verdict

    def _by_series_alone(self) -> Verdict | None:
        """Judge a routine that shows nothing by itself, or needs other calls before it."""
        search, found = self._series(None)
        if found or not search.agreed:
            return found
        brief = min(search.agreed, key=lambda specification: specification.plan.calls)
        verdict = verify([brief], (), self._budget.part(0.2, at_least=0.2), self._samples // 10 + 1)
        verdict.cases, verdict.specifications = verdict.cases + search.cases, search.agreed
        verdict.unreached = [*filterfalse(search.has_reached, verdict.unreached)]
        return verdict

    def _from_a_real_state(self, verdict: Verdict) -> Verdict:
        """Take a difference with care, since no caller may be able to bring about its state."""
        search, found = self._series(verdict)
        if found:
            found.specifications = verdict.specifications
            return found
        request, routine = self._request, self._routine
        self._budget = self._budget.part(1, at_least=1)
        if (ranges := usual_ranges(routine, self._made_up)) and not _is_within(verdict, ranges):
            shown = ", ".join(f"{own.name} in {low}..{high}" for own, (low, high) in ranges.items())
            routine.gap = f"the two differ on other states, but no call was seen to leave {shown}"
            request = replace(request, input=Shape((*self._shape.groups, *as_groups(ranges))))
            verdict = self._verify(request)
        if verdict.difference and verdict.difference.pascal_stops:
            routine.gap = "the Pascal stops on some states, to which no series of calls has led"
            verdict = self._verify(replace(request, skip_errors=True))
        verdict.cases += search.cases
        verdict.remarks += [_NO_SERIES] * bool(verdict.difference)
        return verdict


def _key(variable: Variable) -> str:
    return name_key(variable.name)


def _is_within(verdict: Verdict, ranges: dict[Variable, types.Bounds]) -> bool:
    assert verdict.difference
    shape = verdict.difference.specification.plan.filled(verdict.difference.case)
    given = {group.name: str(group.entries[0]) for group in shape.groups if group.entries}
    return all(low <= int(given[own.name]) <= high for own, (low, high) in ranges.items())
