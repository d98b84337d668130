"""Lets two subjects that take their input in different forms be run on the same cases."""

from collections.abc import Callable, Iterable

from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case, Plan, numbered
from tornei.inputs.scales import Value
from tornei.inputs.shapes import Group, Shape, Wildcard
from tornei.subjects.subject import STEP_LIMIT, Outcome, Runner, Subject
from tornei.tracing.record import Trace


def plan_over(domains: list[Domain], seed: int = 0) -> Plan:
    shape = Shape((Group((Wildcard(),) * len(domains), repeated=True),))
    return Plan(shape, numbered(shape), domains, domains, seed=seed)


class Bound(Subject):
    """A subject that keeps to a plan of its own, so that the two sides may be fed differently."""

    def __init__(self, runner: Runner) -> None:
        self._runner, subject = runner, runner.subject
        self.kind, self.name, self.spec = subject.kind, subject.name, subject.spec

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        return dict(enumerate(plan.domains))

    def runner(self, plan: Plan) -> Runner:
        return self._runner


class Translated(Runner):
    """Passes each case through a function on its way to another runner."""

    def __init__(self, runner: Runner, domains: list[Domain], case: Callable[[Case], Case]) -> None:
        super().__init__(runner.subject, plan_over(domains))
        self.inner, self._case, self.overhead = runner, case, runner.overhead
        self.step_limit = max(runner.step_limit, self.step_limit - STEP_LIMIT)

    def run(self, case: Case) -> Outcome:
        return self.inner.run_within(self._case(case), self.step_limit)

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        return self.inner.trace(self._case(case), steps=steps)

    def constants(self) -> Iterable[Value]:
        return self.inner.constants()

    def overflows(self, case: Case, *, copies: bool = True) -> bool:
        return self.inner.overflows(self._case(case), copies=copies)


class Joined(Translated):
    """Types the characters of each case as one line."""

    def __init__(self, runner: Runner, domains: list[Domain]) -> None:
        super().__init__(runner, domains, lambda case: ["".join(map(str, case))])
