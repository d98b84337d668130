"""An executor runs one subject on symbolic values. There is one for each language."""

from typing import Protocol

from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.subject import Outcome, Runner
from tornei.symbolic.pascal import PascalExecutor
from tornei.symbolic.python import PythonExecutor
from tornei.symbolic.values import ComparisonSite, Oracle
from tornei.tracing.record import Line


class Executor(Protocol):
    obstacle: str | None  # Why the subject cannot be run symbolically at all.

    def run(self, oracle: Oracle) -> Outcome:
        """Run once, along the path that the oracle's answers choose."""

    def line_of(self, site: ComparisonSite) -> Line:
        """Return the source line of a site that the oracle was given."""


class _NoExecutor:
    """Stands in for a runner that turns its case into other values, such as one line of text."""

    obstacle: str | None = "its values are typed as text, or in several rounds"

    def run(self, oracle: Oracle) -> Outcome:
        oracle.give_up(self.obstacle or "")

    def line_of(self, site: ComparisonSite) -> Line:
        return Line("", 0, "")


def executor_for(runner: Runner, *, needs_text: bool = True) -> Executor:
    """Return the executor of a runner. Without `needs_text` it may leave out some output."""
    if isinstance(runner, PascalRunner):
        return PascalExecutor(runner, needs_text)
    return PythonExecutor(runner) if isinstance(runner, PythonRunner) else _NoExecutor()
