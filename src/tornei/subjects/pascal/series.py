"""Runs a series of calls of a unit's routines, with no fresh start between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from tornei.inputs.plan import Case, Data, Plan
from tornei.inputs.scales import Value
from tornei.program.calling import Instance
from tornei.subjects.pascal.routines import CallRunner, RoutineRunner, RoutineSubject
from tornei.subjects.pascal.running import PascalSubject


class RoutineSeries(CallRunner):
    def __init__(self, subject: RoutineSubject, plan: Plan) -> None:
        self._calls = [cast(RoutineRunner, subject.unit.runner(part)) for part in plan.series]
        super().__init__(subject, plan, {call.subject.routine for call in self._calls})

    def call(self, instance: Instance, case: Case, steps: Iterator[bool]) -> list[Data]:
        calls = zip(self._calls, self.plan.split(case), strict=True)
        return [result for runner, own in calls for result in runner.call(instance, own, steps)]

    @property
    def result_names(self) -> list[str]:
        return self.plan.result_names

    def constants(self) -> Iterable[Value]:
        return (value for runner in dict.fromkeys(self._calls) for value in runner.constants())

    def _plan_for(self, twin: PascalSubject) -> Plan:
        twins = cast(RoutineSubject, twin).unit
        plans = {
            call: call._plan_for(cast(RoutineSubject, twins.subject_of(call.plan)))
            for call in dict.fromkeys(self._calls)
        }
        return replace(self.plan, series=tuple(plans[call] for call in self._calls))
