"""Runs a series of calls of a port's functions, with no fresh start between them."""

from typing import cast

from tornei.inputs.plan import Case, Data, Plan
from tornei.subjects.python.functions import CallRunner, Function, FunctionRunner
from tornei.subjects.subject import Outcome


class FunctionSeries(CallRunner):
    def __init__(self, subject: Function, plan: Plan) -> None:
        # A precondition has nothing to say about some calls.
        self._calls = {
            at: cast(FunctionRunner, subject.unit.runner(part))
            for at, part in enumerate(plan.series)
            if part.call
        }
        distinct = dict.fromkeys(self._calls.values())
        given = {name for call in distinct for name in call.given_globals}
        super().__init__(subject, plan, tuple(call.code for call in distinct), given)

    def invoke(self, case: Case) -> Outcome:
        cases = self.plan.split(case)
        results: list[Data] = []
        for at, runner in self._calls.items():
            results += runner.invoke(cases[at]).results
        is_unguarded = not self._calls
        return Outcome("", [True] if is_unguarded else results)
