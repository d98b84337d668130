"""A whole Pascal program as a subject."""

import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import cached_property
from math import inf

from tornei.emit.probe import Instruments, OutOfSteps
from tornei.errors import TorneiError
from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case, Data, Plan, Slot, as_typed, filler
from tornei.inputs.scales import Value
from tornei.inputs.shapes import Entry, Fixed, Group, Shape, Wildcard, typed_values
from tornei.ir import tree, types
from tornei.program import Program
from tornei.program.running import execute
from tornei.runtime.console import captured_console
from tornei.runtime.errors import OutOfInput, PascalError
from tornei.runtime.files import TextFile
from tornei.runtime.host import Host
from tornei.subjects.pascal.probes import ConcreteProbe, type_read_at
from tornei.subjects.pascal.ranges import domain_of
from tornei.subjects.pascal.running import PascalRunner, PascalSubject
from tornei.subjects.pascal.tracing import TraceProbe
from tornei.subjects.subject import Kind, Outcome
from tornei.tracing.items import IsData
from tornei.tracing.record import Trace

_STEPS_TO_FIND_TYPES = 5_000_000
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,8}")


class TypeProbe(ConcreteProbe):
    """Notes which type takes each value of one run."""

    is_starved = False
    reads = 0
    enough = inf  # So many values taken end the run.

    def begin(self, host: Host, stored: Iterable[Value] = ()) -> None:
        super().begin(host, stored)
        self.step_budget = _STEPS_TO_FIND_TYPES
        self.types: dict[int, types.Type] = {}  # By position in the input.
        self.sources: list[tree.Assign | types.Type] = []  # Those that filled tracked variables.

    def read(self, site: int, file: TextFile, read: Callable[[], Value]) -> Data:
        self.reads += 1
        try:
            return read()
        finally:
            if self._keyboard.taken:
                self.types.setdefault(self._keyboard.taken - 1, type_read_at(self.sites[site].node))
            if self._keyboard.taken >= self.enough:
                raise OutOfSteps

    def bring(self, site: int, source: tree.Assign | types.Type, value: Data) -> Data:
        self.sources.append(source)
        return value


class ProgramSubject(PascalSubject):
    kind = Kind.PROGRAM

    @property
    def takes_names(self) -> bool:
        return bool(self.tracking.names)

    @cached_property
    def reads_input(self) -> bool:
        reads = (node for node in self.nodes if isinstance(node, tree.Read | tree.LibraryCall))
        return any(
            read.stores if isinstance(read, tree.Read) else read.builtin.reads_key
            for read in reads
            if not read.pause
        )

    @property
    def opens_files(self) -> bool:
        return any(isinstance(n, tree.LibraryCall) and n.name == "Reset" for n in self.nodes)

    def on(self, program: Program) -> "ProgramSubject":
        twin = ProgramSubject(program, self.loading, self.seed, self.tracking.names)
        twin.command_line, twin.given_files = self.command_line, self.given_files
        return twin

    def probe_types(self, entries: list[Entry], enough: float = inf) -> TypeProbe:
        """Run once on these entries, with some value for each `?`, to see what takes each."""
        numbered = enumerate(entries)

        def supply(wanted: str) -> str | None:
            position, entry = next(numbered, (0, None))
            if isinstance(entry, Wildcard):
                return _some_value(entry, position, wanted)
            return entry.text if entry else None

        tracked = self.tracking.variables
        instruments = Instruments(transfers=True, steps=True, branches=True, tracked=tracked)
        probe = TypeProbe(self.program, instruments, self.tracking)
        probe.enough = enough
        probe.begin(host := self.host(captured_console(supply)))
        try:
            self.program.execute(host, instruments, probe)
        except (OutOfInput, OutOfSteps) as stop:
            probe.is_starved = isinstance(stop, OutOfInput)
        return probe

    def sketch(self, shape: Shape) -> Plan:
        """Add a `?` for each value that goes into a tracked variable, unless the shape has them."""
        if self.tracking.names and not any(group.name for group in shape.groups):
            if not (sources := self.probe_types(shape.entries).sources):
                names = " or ".join(self.tracking.names)
                raise TorneiError(f"{self.name} stores no value from outside in {names}")
            tracked = Group((Wildcard(),) * len(sources), self.tracking.names[0])
            shape = Shape((*shape.groups, tracked))
        return super().sketch(shape)

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        typed, stored = _streams(plan.slots)
        # What it does after it has read the last `?` may take long, or never end.
        slots = (count for count, entry in enumerate(typed, 1) if isinstance(entry, Slot))
        probe = self.probe_types(typed, inf if stored else max(slots, default=0))
        read = {
            slot.index: domain_of(probe.types[position], self.program, ascii_only, typed=True)
            for position, slot in enumerate(typed)
            if isinstance(slot, Slot) and position in probe.types
        }
        domains = {source: self.tracking.domain(source, ascii_only) for source in {*probe.sources}}
        pairs = zip(stored, probe.sources, strict=False)
        return read | {slot.index: domains[of] for slot, of in pairs if isinstance(slot, Slot)}

    def runner(self, plan: Plan) -> "ProgramRunner":
        return ProgramRunner(self, plan)

    def trace(self, given: Shape | str, is_data: IsData, *, steps: bool = False) -> Trace:
        """Trace one run on values, or on the text of standard input."""
        shape, text = (Shape(()), given) if isinstance(given, str) else (given, None)
        runner = self._runner_on(shape)
        return runner.traced(lambda probe: runner.record(probe, [], is_data, text), steps)

    def _runner_on(self, shape: Shape) -> "ProgramRunner":
        typed_values(shape)  # This refuses a `?`.
        return ProgramRunner(self, Plan(shape, shape))

    def data_positions(self, shape: Shape, is_data: IsData) -> list[int]:
        """Return the positions of the data in a shape that has no `?`."""
        typed, stored = _streams(shape)
        runner = self._runner_on(shape)
        runner.record(probe := runner.trace_probe(False), [], is_data)
        return sorted(set(probe.positions)) + list(range(len(typed), len(typed) + len(stored)))


def _some_value(wildcard: Wildcard, position: int, wanted: str) -> str:
    low, high, holes = wildcard.low, wildcard.high, wildcard.holes
    if low and high:
        return low.text if high in holes else high.text
    usual = "abcdefghijklm" if wanted in ("char", "string", "key") else "123456789"
    start = position % len(usual)
    return next((text for text in usual[start:] + usual[:start] if Fixed(text) not in holes), "10")


def _streams(shape: Shape) -> tuple[list[Entry], list[Entry]]:
    """Part the values that are typed from those that go into tracked variables."""
    typed = [entry for group in shape.groups if not group.name for entry in group.entries]
    return typed, [entry for group in shape.groups if group.name for entry in group.entries]


def _as_integer(typed: Data) -> Data:
    # An integer has the same text, and is quicker to read.
    return int(typed) if type(typed) is str and _PLAIN_INTEGER.fullmatch(typed) else typed


class ProgramRunner(PascalRunner):
    subject: ProgramSubject

    def __init__(self, subject: ProgramSubject, plan: Plan) -> None:
        super().__init__(subject, plan)
        typed, stored = _streams(plan.slots)
        self._typed: Callable[[Case], list[Data]] = filler(list(map(_as_integer, as_typed(typed))))
        self._data = {at: slot.index for at, slot in enumerate(typed) if isinstance(slot, Slot)}
        has_values = any(isinstance(entry, Fixed) for entry in stored)
        self._stored = filler(self._parsed(typed, stored) if has_values else stored)

    def _parsed(self, typed: list[Entry], stored: list[Entry]) -> list[Data]:
        """Turn each fixed value for a tracked variable into a value of the type that takes it."""
        sources = self.subject.probe_types(typed).sources
        domains = (self.subject.tracking.domain(source, False) for source in sources)
        return [
            domain.scale.parse(entry) if isinstance(entry, Fixed) else entry
            for entry, domain in zip(stored, domains, strict=False)
        ]

    def typed(self, probe: ConcreteProbe, case: Case) -> list[Data]:
        probe.data = self._data
        return self._typed(case)

    def perform(self, probe: ConcreteProbe, case: Case, host: Host) -> Outcome:
        probe.begin(host, self._stored(case))
        if error := execute(probe.compiled, host, probe):
            raise error
        outcome = Outcome("", probe.results, lines=probe.lines, sites=probe.writers)
        outcome.spans, outcome.start = probe.spans, probe.results_start
        return outcome

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        def record(probe: TraceProbe) -> Trace:
            with suppress(OutOfInput):
                return self.record(probe, case, self._data)
            return probe.finish(self.name, "the input ran out")

        return self.traced(record, steps)

    def record(
        self,
        probe: TraceProbe,
        case: Case,
        wanted: Container[int] | IsData,
        text: str | None = None,
    ) -> Trace:
        probe.wanted = wanted
        host = self.traced_host(probe, self.typed(probe, case) if text is None else text)
        error = None
        try:
            self.perform_traced(probe, case, host)
        except PascalError as failure:
            error = failure
        return probe.finish(self.name, error)
