"""What Python functions and scripts share as subjects: streams, steps and a fresh start."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from tornei.emit.probe import OutOfSteps
from tornei.errors import LimitError
from tornei.inputs.plan import Case, Plan
from tornei.inputs.scales import Value
from tornei.program.pointers import TooDeep
from tornei.runtime.errors import PascalError
from tornei.subjects.python import hosting
from tornei.subjects.python.files import watched
from tornei.subjects.python.keyboard import Keyboard
from tornei.subjects.python.reach import Reach
from tornei.subjects.python.steps import (
    MOST_STEPS_IN_A_SECOND,
    OnException,
    StepCounter,
    run_counted,
)
from tornei.subjects.subject import Outcome, Runner, Subject
from tornei.tracing.operands import PythonRecorder
from tornei.tracing.record import Trace

_COST_OF_COUNTING = 5  # How many times as long a counted run takes.
_COST_OF_WATCHING_FILES = 2000  # In steps.
_FAULTS_OF_CODE = (NameError, AttributeError, ImportError)

Argument = TypeVar("Argument")


class PythonRunner(Runner):
    def __init__(self, subject: Subject, plan: Plan, code: object, folder: Path) -> None:
        """`code` is what it starts from, and `folder` where its file is."""
        super().__init__(subject, plan)
        self.reach = Reach.of(code)
        self.counter = StepCounter()
        self.may_block, self._uses_helpers = self.reach.uses_the_system, self.reach.uses_helpers
        self.overhead += _COST_OF_WATCHING_FILES * self.may_block
        self.failure: BaseException | None = None  # What the latest run raised.
        self.describes_errors = True  # Not in a symbolic run, whose items have no text.
        self._has_kept_state = self._needs_a_count = False
        self._folder, self._sink = folder, hosting.Sink()
        self._state = self.reach.state if self.reach.state else None
        self._recorder: PythonRecorder | None = None  # Of the trace that is being made.

    @property
    def may_keep_state(self) -> bool:
        """Whether its code stores in a global, or a run has changed something that outlives it."""
        return self._has_kept_state or self.reach.keeper is not None

    def constants(self) -> Iterable[Value]:
        return self.reach.constants

    @abstractmethod
    def run_once(self, case: Case) -> Outcome:
        """Run one case through `execute`."""

    def run(self, case: Case) -> Outcome:
        start, outcome = perf_counter(), self.run_once(case)
        could_have_taken = (perf_counter() - start) * MOST_STEPS_IN_A_SECOND
        if could_have_taken < self.step_limit or outcome.endless or not self.counter.is_supervised:
            return outcome
        try:
            self._needs_a_count = True
            return self.run_once(case)
        finally:
            self._needs_a_count = False

    def execute(
        self,
        work: Callable[[Argument], Outcome],
        argument: Argument,
        keyboard: Keyboard,
        on_exception: OnException | None = None,
        *,
        is_limited: bool = True,
    ) -> Outcome:
        """Run `work`, which gives an outcome with only its results, and complete that outcome."""
        if not is_limited:
            with self._recorder.following_calls() if self._recorder else nullcontext():
                return self._execute(work, argument, keyboard)
        counter = self.counter
        is_due = not self._needs_a_count and counter.is_due()
        try:
            if counter.is_supervised and not (is_due or on_exception or self._needs_a_count):
                return self._execute(work, argument, keyboard)
            run, catching = partial(self._execute, work, argument, keyboard), self.reach.catching
            outcome, steps = run_counted(
                run, self.step_limit, self.may_block, catching, on_exception
            )
        except (OutOfSteps, LimitError):  # An output past its limit has no end either.
            return Outcome("", [], endless=True, steps=_COST_OF_COUNTING * self.step_limit)
        if is_due:
            counter.note(steps)
            outcome.steps += _COST_OF_COUNTING * steps
        return outcome

    def _execute(
        self, work: Callable[[Argument], Outcome], argument: Argument, keyboard: Keyboard
    ) -> Outcome:
        keyboard.folder, keyboard.seed = self._folder, self.plan.seed
        keyboard.command_line = named = self.subject.command_line
        if self.subject.given_files:
            keyboard.files = self.subject.given_contents
        sink, watch = self._sink, None
        try:
            if self.may_block:
                folders = [self._folder, *(Path(word).parent for word in named)]
                with watched(folders, self.subject.working_copy, keyboard.files) as watch:
                    ending = hosting.hosted(work, argument, sink, keyboard)
            else:
                ending = hosting.hosted(work, argument, sink, keyboard, self._uses_helpers)
        finally:
            output, keeper = sink.take(), self._state and self._state.restore()
        if isinstance(ending[1], TooDeep):
            return Outcome("", [], endless=True, hidden_input=str(ending[1]), steps=self.overhead)
        outcome, self.failure = ending[0] or Outcome("", []), ending[1]
        outcome.output, outcome.steps = output, self.overhead + self.counter.mean
        if watch:
            outcome.files, outcome.files_read = watch.written, watch.read
        if self.failure is not None or keeper or keyboard.lender:
            self._note_the_unusual(outcome, keyboard, keeper or None)
        return outcome

    def _note_the_unusual(self, outcome: Outcome, keyboard: Keyboard, keeper: str | None) -> None:
        if (failure := self.failure) is not None:
            outcome.error = hosting.described(failure) if self.describes_errors else "an exception"
            outcome.is_broken = isinstance(failure, _FAULTS_OF_CODE)
            outcome.is_mistyped = isinstance(failure, TypeError)
            if isinstance(failure, SystemExit):
                outcome.halt = hosting.exit_code_of(failure)
            outcome.starved = failure is keyboard.shortfall
            outcome.error_code = failure.code if isinstance(failure, PascalError) else None
        if keeper:
            self._has_kept_state = True
            outcome.hidden_input = f"{keeper} keeps state that outlives the call"
        for host in keyboard.lender.hosts if keyboard.lender else ():
            if host.has_video:
                outcome.note_drawing(host)
        if (lender := keyboard.lender) and lender.hidden_inputs:
            outcome.hidden_input = f"{self.name} uses {' and '.join(sorted(lender.hidden_inputs))}"
            outcome.files = (outcome.files or {}) | lender.disk.written()
            outcome.files_read = (outcome.files_read or {}) | lender.disk.read

    def recorder(self, steps: bool) -> PythonRecorder:
        recorder = self._recorder = PythonRecorder(steps=steps)
        recorder.printed = lambda: self._sink.length
        return recorder

    def finish_trace(self, recorder: PythonRecorder, outcome: Outcome) -> Trace:
        self._recorder = None
        return recorder.finish(self.name, "", recorder.sources, str(outcome.output), outcome.error)
