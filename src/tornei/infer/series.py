"""Tries series of calls of the routines that share state, and shrinks one that shows a fault."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import cast

from tornei.analysis.call_graph import closure
from tornei.errors import TorneiError
from tornei.infer.plans import make_plan
from tornei.infer.sizes import sizes_of_call
from tornei.infer.specifications import Request
from tornei.infer.state import shared_by, with_compared_state
from tornei.inputs.plan import Case, Plan, in_series
from tornei.program.values import name_key
from tornei.proof.budget import Budget
from tornei.proof.methods import SAMPLING, Finding, Methods
from tornei.proof.observables import CallResults, Status
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.specification import Specification
from tornei.proof.verdict import Verdict
from tornei.proof.verifying import verdict_of_difference
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Subject

OWN = ""  # The name of the routine that is being verified, among the calls of a series.
_CALLS_OF_A_SERIES = 400  # Its cases make about so many calls between them.
_LENGTHS_BY_CHANCE = (3, 4, 5, 6, 8, 12, 16, 24)
_LONG = 130  # Enough to fill most tables, and to pass the end of a Shortint.
_MOST_VALUES = 300  # In the input of one of the other routines.
_COST_OF_A_SERIES = 30_000  # In steps, to make it ready.

Calls = list[tuple[Plan, Case]]


class SeriesSearch:
    def __init__(self, named: Sequence[Subject], request: Request, magnitude: float) -> None:
        self._is_swapped, self._magnitude = named[1].kind < named[0].kind, magnitude
        first, port = sorted(named, key=lambda subject: subject.kind)
        self._first, self._port = cast(RoutineSubject, first), cast(Function, port)
        self._request, self._dice = request, Random(request.seed)
        self._plans: dict[str, Plan] = {}
        self.agreed: list[Specification] = []  # The series that have run to their ends.
        self.cases = 0
        self._missed: list[set[str]] = []  # The branches that each of those did not take.

    def has_reached(self, branch: str) -> bool:
        return any(branch not in missed for missed in self._missed)

    def difference(self, budget: Budget, samples: int) -> Verdict | None:
        """Return the verdict on the shortest series in which this routine has a part in a fault."""
        for order in dict.fromkeys(map(tuple, self._orders())):
            problem = self._problem([self._plans[name] for name in order], budget)
            count = min(samples, max(_CALLS_OF_A_SERIES // len(order), 4))
            finding = Methods(problem, budget, count).decide("it is only sampled")
            if finding.non_termination:
                return verdict_of_difference(problem, finding, budget)
            if finding.case is not None:
                parts = problem.plan.series, problem.plan.split(finding.case)
                if verdict := self._verdict_on([*zip(*parts, strict=True)], budget):
                    return verdict
            elif problem.tally.has_results:
                self.agreed.append(problem.specification)
                self.cases += problem.tally.agreed
                self._missed.append(
                    {b for side in problem.runners for b in side.unreached().values()}
                )
            if budget.is_spent:
                break
        return None

    def _orders(self) -> Iterator[list[str]]:
        """Yield the names of the calls of each series, the plainest first."""
        setup = self._request.setup
        start = [self._first.name_in_a_series(setup)] if setup else []
        if not all(map(self._plan, [OWN, *start])):
            return
        related = [name for name in self._related() if self._plan(name)]
        others = [name for name in related if name != OWN]
        orders = [[OWN], [OWN] * 2, [name for name in related for _ in range(2)]]
        orders += [[other, OWN, *[other] * self._needs_a_witness] for other in others]
        for length in _LENGTHS_BY_CHANCE:
            orders.append([*self._dice.choices(related, k=length - 1), OWN])
        for length in (12, _LONG):
            brief = (name for name in related if length * len(self._plans[name].domains) < 300)
            orders += [[*[name] * length, OWN, OWN] for name in brief]
        witnesses = others[::-1] * self._needs_a_witness
        yield from (start + order + witnesses * (len(order) > 3) for order in orders)
        yield from (start + [OWN] * 24 for _ in others[:1])

    @property
    def _needs_a_witness(self) -> bool:
        """Whether the routine changes state that only a later call can show."""
        outputs = self._first.state.outputs(self._first.routine)
        return not outputs <= {*shared_by(self._first, self._port).compared}

    def _related(self) -> list[str]:
        """Name the routines that share state with this one, in the order of their declaration."""
        state, own = self._first.state, shared_by(self._first, self._port)
        names = dict.fromkeys([*map(self._first.name_in_a_series, own.ported), OWN])
        touched = {}
        for name in names:
            subject = cast(RoutineSubject, self._first.unit[name])
            variables = state.inputs(subject.routine) | state.outputs(subject.routine)
            if name == OWN or state.inherited(subject.routine).isdisjoint(state.spoilt):
                kept = shared_by(subject, self._port.unit[name]).kept
                touched[name] = {name_key(variable.name) for variable in variables} | kept
        linked = closure([OWN], lambda one: (n for n in touched if touched[n] & touched[one]))
        return [name for name in touched if name in linked]

    def _plan(self, name: str) -> Plan | None:
        """Plan one call, unless one side cannot be called."""
        if name not in self._plans:
            subjects = [self._first.unit[name], self._port.unit[name]]
            shape, is_guarded = self._request.meant_for(subjects[0], is_own=name == OWN)
            try:
                plan = make_plan(subjects, sizes_of_call(subjects, shape).small[-1].shape)
                assert plan.call
                plan = replace(plan, call=replace(plan.call, routine=name, is_guarded=is_guarded))
                self._port.unit.runner(plan)
            except TorneiError:
                return None
            if name != OWN and len(plan.domains) > _MOST_VALUES:
                return None
            self._plans[name] = plan
        return self._plans[name]

    def _problem(self, plans: list[Plan], budget: Budget) -> EquivalenceProblem:
        subjects, request = (self._first, self._port), self._request
        plan = replace(in_series(plans, self._first.routine.name), seed=request.seed)
        plan = with_compared_state(subjects, plan)
        assert plan.call
        names = (*dict.fromkeys(plan.result_names), *plan.call.shared_globals)
        is_guarded = any(part.call and part.call.is_guarded for part in plans)
        specification = Specification(
            subjects,
            plan,
            CallResults(names, self._first.is_python != self._port.is_python),
            (request.precondition or request.unit_precondition) if is_guarded else None,
            skip_errors=request.skip_errors,
            tolerance=request.tolerance,
            magnitude=self._magnitude,
            is_swapped=self._is_swapped,
        )
        budget.charge(_COST_OF_A_SERIES)
        return EquivalenceProblem(specification, budget)

    def _verdict_on(self, calls: Calls, budget: Budget) -> Verdict | None:
        calls = self._shortest(calls, budget)
        names = [plan.call.routine for plan, _ in calls if plan.call]
        if names[-1] != OWN and not (OWN in names and self._needs_a_witness):
            return None  # It is another routine's fault, and that routine's verdict shows it.
        problem = self._problem([plan for plan, _ in calls], budget)
        return verdict_of_difference(problem, Finding(SAMPLING, _joined(calls)), budget)

    def _shortest(self, calls: Calls, budget: Budget) -> Calls:
        """Drop runs of calls, long ones first, for as long as the two sides still differ."""
        kept = int(bool(self._request.setup))
        length = len(calls)
        while length:
            starts = range(len(calls) - length, kept - 1, -length)
            rests = (calls[:start] + calls[start + length :] for start in starts)
            if shorter := next(
                (rest for rest in rests if rest and self._differ(rest, budget)), None
            ):
                calls, length = shorter, min(length, len(shorter))
            else:
                length //= 2
        return calls

    def _differ(self, calls: Calls, budget: Budget) -> bool:
        problem = self._problem([plan for plan, _ in calls], budget)
        return problem.attempt(_joined(calls)).status is Status.DIFFER


def _joined(calls: Calls) -> Case:
    return [value for _, case in calls for value in case]
