"""Gives the other routines or functions beside a subject, for a series of calls."""

from collections.abc import Callable

from tornei.inputs.plan import Plan
from tornei.subjects.subject import Runner, Subject


class Siblings:
    """`find` takes the name of a routine, or an empty one for the subject itself."""

    def __init__(self, find: Callable[[str], Subject]) -> None:
        self._find = find
        self._subjects: dict[str, Subject] = {}
        self._runners: dict[int, Runner] = {}  # Each holds its plan, so the id stays that plan's.

    def __getitem__(self, name: str) -> Subject:
        if name not in self._subjects:
            self._subjects[name] = self._find(name)
        return self._subjects[name]

    def subject_of(self, plan: Plan) -> Subject:
        assert plan.call
        return self[plan.call.routine]

    def runner(self, plan: Plan) -> Runner:
        """Return the runner of one call. Many series are made of the same few."""
        if id(plan) not in self._runners:
            self._runners[id(plan)] = self.subject_of(plan).runner(plan)
        return self._runners[id(plan)]
