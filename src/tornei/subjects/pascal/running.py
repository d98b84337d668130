"""What Pascal programs and routines share as subjects: a Host that touches nothing real."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

from tornei.emit.probe import Instruments, OutOfSteps
from tornei.errors import LimitError
from tornei.inputs.plan import Case, Data, Plan
from tornei.inputs.scales import Value
from tornei.ir import tree
from tornei.ir.symbols import Routine
from tornei.program import Program, isolation
from tornei.program.pointers import TooDeep
from tornei.runtime.clock import FixedClock
from tornei.runtime.console import Console
from tornei.runtime.console.keyboard import TextKeyboard
from tornei.runtime.errors import Halt, OutOfInput, PascalError, Undefined
from tornei.runtime.files import ScratchDisk
from tornei.runtime.host import Host
from tornei.subjects.pascal import survey
from tornei.subjects.pascal.keyboard import CaseKeyboard, CaseScreen
from tornei.subjects.pascal.probes import ConcreteProbe
from tornei.subjects.pascal.sites import describe_branch
from tornei.subjects.pascal.stepping import EnoughSteps, StepProbe, carried_over
from tornei.subjects.pascal.tracing import LabellingScreen, TraceProbe, without_folders
from tornei.subjects.pascal.tracking import Tracking
from tornei.subjects.subject import Outcome, Runner, Subject
from tornei.tracing.record import Trace

_RANGE_ERROR, _STACK_OVERFLOW = 201, 202
_STEPS_TO_UNWIND = 25  # What each call costs, where a stack overflow must name them all.
_OVERFLOW_ERRORS = (_RANGE_ERROR, 205, 207, 215)
_PAINTING = {"GotoXY", "HighVideo", "LowVideo", "TextBackground", "TextColor", "Window"}

Probe = TypeVar("Probe", bound=ConcreteProbe)


class PascalSubject(Subject):
    routine: Routine | None = None  # None for a whole program.

    def __init__(
        self,
        program: Program,
        loading: Mapping[str, object],
        seed: int,
        track: tuple[str, ...] = (),
    ) -> None:
        self.program, self.loading, self.seed = program, loading, seed
        self.tracking = Tracking(program, track)
        self.name = Path(program.source.name).name
        self.spec = str(program.source.path) if program.source.path else None
        self.dialect, self.code_page = program.dialect.name, program.code_page
        self.remarks = program.remarks
        self.witnesses: list[tuple[Plan, Case, Outcome]] = []  # The first runs to take each branch.

    @cached_property
    def nodes(self) -> list[tree.Node]:
        """The nodes of all the code that it may run."""
        return survey.reachable(self.program, self.routine)

    def options(self) -> list[tuple[str, str]]:
        options = [("--set", f"{name}={value}") for name, value in self.program.constants.items()]
        options += [("--track", name) for name in self.tracking.names]
        given = filter(self.loading.get, ("dialect", "encoding"))
        options += [(f"--{name}", str(self.loading[name])) for name in given]
        options += [("--allow", str(folder)) for folder in self.program.allowed]
        options += [("--units", str(folder)) for folder in self.program.unit_folders]
        ports = self.program.revision.files if self.program.revision else []
        options += [("--with", str(port)) for port in ports]
        return options + [("--seed", str(self.seed))] * bool(self.seed)

    def host(self, console: Console) -> Host:
        """Return a Host with a throw-away disk, a fixed clock and a fixed seed."""
        program = self.program
        disk = ScratchDisk(program.folder, program.allowed).holding(self.given_contents)
        clock = FixedClock()
        return program.host(console, disk, arguments=self.command_line, seed=self.seed, clock=clock)

    @abstractmethod
    def on(self, program: Program) -> "PascalSubject":
        """Return the same subject in another compilation of its source."""


class PascalRunner(Runner):
    subject: PascalSubject

    def __init__(self, subject: PascalSubject, plan: Plan) -> None:
        super().__init__(subject, plan)
        self.program = subject.program
        self.overhead += self.program.tree.global_cells // 50
        self._instruments = Instruments(
            exposed=subject.is_call, tracked=subject.tracking.variables, steps=True
        )
        self._trace_probes: dict[bool, TraceProbe] = {}
        self._checkers: dict[bool, Runner] = {}
        self._reached: set[int] = set()  # The branches that any run has taken.
        self._reuses_host = isolation.keeps_to_its_console(self.program.tree)
        self._host: Host | None = None
        self._keyboard, self._screen = CaseKeyboard(), CaseScreen()

    def make_probe(self, kind: type[Probe], **instruments: bool) -> Probe:
        wanted = replace(self._instruments, **instruments)  # type: ignore[arg-type]
        return kind(self.program, wanted, self.subject.tracking)

    @cached_property
    def probe(self) -> ConcreteProbe:
        """The probe of every run on real values. It keeps the results of the latest one."""
        return self.make_probe(ConcreteProbe, transfers=True, branches=True)

    @abstractmethod
    def perform(self, probe: ConcreteProbe, case: Case, host: Host) -> Outcome:
        """Run once, and return an outcome with only its results. A run-time error is raised."""

    def typed(self, probe: ConcreteProbe, case: Case) -> list[Data]:
        """Return what the keyboard gives in this case."""
        return []

    def run(self, case: Case) -> Outcome:
        outcome = self.run_with(self.probe, case, case)
        outcome.branches = frozenset(self.probe.reached)
        if not outcome.branches <= self._reached:
            self._reached |= outcome.branches
            self.subject.witnesses.append((self.plan, case, outcome))
        return outcome

    def run_with(self, probe: ConcreteProbe, case: Case, typed: Case) -> Outcome:
        """Run one case under a probe. `typed` has the real values that the keyboard gives."""
        host = self._fresh_host()
        self._keyboard.load(self.typed(probe, typed))
        probe.step_budget = self.step_limit
        try:
            outcome = self.perform(probe, case, host)
        except PascalError as error:
            outcome = Outcome("", [], without_folders(error), error.code)
            outcome.is_undefined = isinstance(error, Undefined)
            outcome.halt = error.code if isinstance(error.__context__, Halt) else None
        except OutOfInput as error:
            outcome = Outcome("", [], without_folders(error), starved=True)
        except TooDeep as limit:
            return Outcome("", [], endless=True, hidden_input=str(limit), steps=probe.steps_taken)
        except (OutOfSteps, LimitError):  # An output past its limit has no end either.
            return Outcome("", [], endless=True, steps=self.step_limit)
        outcome.output, outcome.exit_code = self._screen.captured(), host.exit_code
        unwinding = _STEPS_TO_UNWIND if outcome.error_code == _STACK_OVERFLOW else 1
        outcome.steps = self.overhead + unwinding * probe.steps_taken
        if host.has_video:
            outcome.note_drawing(host)
        if host.hidden_inputs:
            self._note_hidden_inputs(outcome, host, probe)
        return outcome

    def _fresh_host(self) -> Host:
        # Making one costs as much as a short run, so one that cannot have changed serves again.
        if host := self._host:
            self._screen.clear()
            host.exit_code = 0
            return host
        self._keyboard, self._screen = CaseKeyboard(self.plan.rows), CaseScreen()
        host = self.subject.host(Console(self._keyboard, self._screen))
        self._host = host if self._reuses_host else None
        return host

    def _note_hidden_inputs(self, outcome: Outcome, host: Host, probe: ConcreteProbe) -> None:
        explained = set() if probe.has_leaked else self.subject.tracking.explained
        if hidden := sorted(host.hidden_inputs - explained):
            outcome.hidden_input = f"{self.name} uses {' and '.join(hidden)}"
        if "a file" in host.hidden_inputs:
            disk = cast(ScratchDisk, host.disk)
            outcome.files, outcome.files_read = disk.written(), disk.read
            outcome.steps += 20 * self.overhead

    def trace_probe(self, steps: bool) -> TraceProbe:
        """Return the probe of a traced run, which with `steps` records stores too."""
        if steps not in self._trace_probes:
            kind = StepProbe if steps else TraceProbe
            self._trace_probes[steps] = self.make_probe(
                kind, items=True, every_comparison=True, stores=steps, notes=not steps
            )
        return self._trace_probes[steps]

    def traced(self, record: Callable[[TraceProbe], Trace], steps: bool) -> Trace:
        """Return the trace that `record` makes. It is called twice if the steps are too many."""
        try:
            return record(self.trace_probe(steps))
        except EnoughSteps:
            start = self.trace_probe(True).recorder
        trace = record(whole := self.trace_probe(False))
        trace.steps = carried_over(start, whole.recorder)
        return trace

    def perform_traced(self, probe: TraceProbe, case: Case, host: Host) -> list[Data]:
        try:
            return self.perform(probe, case, host).results
        except OutOfSteps:
            limit = f"{probe.step_budget:,} passes of a loop and calls"
            raise LimitError(f"a trace is limited to {limit}, and {self.name} goes on") from None

    def traced_host(self, probe: TraceProbe, typed: str | list[Data]) -> Host:
        """Return the Host of a traced run, on values or on the text of standard input."""
        probe.start(screen := LabellingScreen())
        if isinstance(typed, str):
            return self.subject.host(Console(TextKeyboard(typed), screen))
        keyboard = CaseKeyboard(self.plan.rows)
        keyboard.load(typed)
        return self.subject.host(Console(keyboard, screen))

    def constants(self) -> Iterable[Value]:
        return survey.constants_in(self.subject.nodes, self.program)

    def checking(self, copies: bool) -> Runner:
        """Return the same subject, compiled to stop wherever it would wrap round."""
        if copies not in self._checkers:
            checking = self.subject.on(survey.with_overflow_checks(self.program, copies=copies))
            self._checkers[copies] = checking.runner(self._plan_for(checking))
        return self._checkers[copies]

    def _plan_for(self, twin: PascalSubject) -> Plan:
        return self.plan

    def overflows(self, case: Case, *, copies: bool = True) -> bool:
        checked = self.checking(copies).run_within(case, self.step_limit)
        if checked.error_code == _RANGE_ERROR:  # A bad index stops the unchecked program too.
            return checked.error != self.run(case).error
        return checked.error_code in _OVERFLOW_ERRORS and not checked.is_undefined

    def unseen(self) -> list[str]:
        calls = (node for node in self.subject.nodes if isinstance(node, tree.LibraryCall))
        return ["colours and cursor moves"] * any(call.name in _PAINTING for call in calls)

    def unreached(self) -> dict[object, str]:
        nodes, sites = set(self.subject.nodes), self.probe.sites
        taken = {(sites[number].node, sites[number].role) for number in self._reached}
        missed = [
            site
            for site in sites
            if site.role and site.node in nodes and (site.node, site.role) not in taken
        ]
        missed.sort(key=lambda site: site.node.span.start)
        return {
            (self.name, site.node.span.start, site.role): describe_branch(site) for site in missed
        }
