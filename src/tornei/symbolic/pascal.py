"""Runs Pascal on symbolic values, through a probe that the compiled code calls."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from tornei.emit.probe import Instruments
from tornei.inputs.plan import Case, Data
from tornei.inputs.scales import Characters, Strings, Value
from tornei.ir import tree, types
from tornei.program import Program
from tornei.runtime import sets
from tornei.runtime.errors import PascalError
from tornei.runtime.files import TextFile
from tornei.subjects.pascal.probes import ConcreteProbe, is_member, may_keep, type_read_at
from tornei.subjects.pascal.ranges import keeps
from tornei.subjects.pascal.routines import RoutineRunner
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.pascal.sites import place_of, recorded_site
from tornei.subjects.pascal.tracking import Tracking
from tornei.subjects.subject import Outcome
from tornei.symbolic.values import (
    ComparisonSite,
    Formatted,
    Oracle,
    SymbolicValue,
    mark,
    mirrored,
    unmarked,
)
from tornei.tracing.record import Line
from tornei.tracing.recorder import TESTS


class PascalExecutor:
    def __init__(self, runner: PascalRunner, needs_text: bool) -> None:
        self._runner, self._needs_text = runner, needs_text
        self.obstacle = next(_obstacles(runner), None)

    @cached_property
    def _stand_ins(self) -> Case:
        """The keyboard gives these real values, and the probe swaps each for a symbolic one."""
        domains = self._runner.plan.domains
        return [domain.scale.value(domain.simplest(domain.low, domain.high)) for domain in domains]

    @cached_property
    def _probe(self) -> "SymbolicProbe":
        probe = self._runner.make_probe(SymbolicProbe, items=True)
        probe.stand_ins = list(map(probe.in_program, self._stand_ins))
        probe.needs_text = self._needs_text
        return probe

    def run(self, oracle: Oracle) -> Outcome:
        probe = self._probe
        probe.use(oracle)
        outcome = self._runner.run_with(probe, probe.items, self._stand_ins)
        if oracle.formatted:
            outcome.output = unmarked(outcome.output, oracle)
        return outcome

    def line_of(self, site: ComparisonSite) -> Line:
        assert isinstance(site, int)
        recorded = recorded_site(self._probe.sites[site])
        return Line(recorded.file, recorded.line, recorded.routine)


def _obstacles(runner: PascalRunner) -> Iterator[str]:
    """Find the ways in which a run could learn an item's value without the probe seeing it."""
    if runner.plan.series or runner.plan.is_built:
        yield runner.plan.gap or f"an argument of {runner.name} can only be built from real values"
    domains = runner.plan.domains
    scales, names = {type(domain.scale) for domain in domains}, {"wherex", "wherey"}
    if scales & {Strings, Characters}:
        names |= {"seekeof", "seekeoln"} | ({"eof", "eoln"} if Strings in scales else set())
    for node in runner.subject.nodes:
        if isinstance(node, tree.LibraryCall) and node.name.lower() in names:
            yield f"{place_of(node.span)} uses {node.name}, which depends on the text of an item"
    for binding in runner.bindings.values() if isinstance(runner, RoutineRunner) else ():
        for slot, type_ in binding.types.items():
            domain = domains[slot]
            fits = keeps(type_, domain, domain.low, domain.high, checked=True)
            if not fits and not domain.scale.is_choice:
                yield f"{binding.variable.name} of {runner.name} cannot hold every value"


class SymbolicProbe(ConcreteProbe):
    """Puts each comparison of a symbolic value to the oracle, and gives up on any other use."""

    oracle: Oracle
    items: Case
    stand_ins: Sequence[Value]  # By slot.
    needs_text = True

    def __init__(self, program: Program, instruments: Instruments, tracking: Tracking) -> None:
        super().__init__(program, instruments, tracking)
        self._fitting: set[tuple[int, int]] = set()  # Sites and items whose whole domain fits.
        self._styles = [getattr(site.node, "style", None) or "" for site in self.sites]

    def use(self, oracle: Oracle) -> None:
        """Take the next run's items from this oracle."""
        if getattr(self, "oracle", None) is not oracle:
            self.oracle, self._fitting = oracle, set()
        self.items = oracle.items()

    def in_program(self, value: Value) -> Value:
        return self.program.code_page.to_program(value) if type(value) is str else value

    def _give_up(self, site: int, deed: str) -> None:
        self.oracle.give_up(f"{place_of(self.sites[site].node.span)} {deed}")

    def compare(self, site: int, operator: int, left: Data, right: Data) -> bool:
        if type(left) is SymbolicValue:
            if type(right) is SymbolicValue:
                return self.oracle.compare(left.number_, operator, right.number_, site)
            return self._against(left, operator, right)
        if type(right) is SymbolicValue:
            return self._against(right, mirrored(operator), left)
        return TESTS[operator](left, right)

    def _against(self, value: SymbolicValue, operator: int, constant: Value) -> bool:
        constant = self._to_user(constant) if type(constant) is str else constant
        return self.oracle.against(value.number_, operator, constant)

    def member(self, site: int, element: Data, members: int) -> bool:
        if type(element) is SymbolicValue:
            is_text = isinstance(self.oracle.domains[element.number_].scale, Strings)
            edges = list(sets.members(members ^ members << 1))
            runs = zip(edges[::2], edges[1::2], strict=True)
            ends = [(chr(a), chr(b - 1)) if is_text else (a, b - 1) for a, b in runs]
            element = self._representative(element, ends)
        return is_member(element, members)

    def select(self, site: int, selector: Data) -> Value:
        if type(selector) is not SymbolicValue:
            return selector
        case = self.sites[site].node
        assert isinstance(case, tree.Case)
        labels = (label for arm in case.arms for label in arm.labels)
        literals: list[Data] = [(label.low, label.high or label.low) for label in labels]
        ends = [(low.value, high.value) for low, high in literals]
        return self._representative(selector, ends)

    def _representative(self, value: SymbolicValue, ends: Sequence[tuple[Value, Value]]) -> Value:
        """Fork on which of the intervals the value lies in, and return one that lies there too."""
        domain = self.oracle.domains[value.number_]
        scale, cuts = domain.scale, set()
        for interval in ends:
            low, high = (self._to_user(end) if type(end) is str else end for end in interval)
            cuts.add(scale.floor(low) + (scale.value(scale.floor(low)) != low))
            cuts.add(scale.floor(high) + 1)
        starts = [domain.low, *sorted(cut for cut in cuts if domain.low < cut <= domain.high)]
        return self.in_program(scale.value(starts[self.oracle.locate(value.number_, starts[1:])]))

    def plain(self, site: int, value: Data, deed: str = "computes with an item") -> Data:
        if type(value) is not SymbolicValue:
            return value
        low, high = self.oracle.extent(value.number_)
        if low != high:
            self._give_up(site, deed)
        return self.in_program(self.oracle.domains[value.number_].scale.value(low))

    def convert(self, site: int, value: Data, convert: Callable[[Data], Data]) -> Data:
        if type(value) is not SymbolicValue:
            return convert(value)
        node = self.sites[site].node
        if not (may_keep(node) and isinstance(node, tree.Expression)):
            return convert(self.plain(site, value))
        checked = getattr(node, "fit", None) in (tree.Fit.RANGE_CHECK, tree.Fit.OVERFLOW_CHECK)
        if self._always_fits(site, node.type, value.number_, checked):
            return value
        domain = self.oracle.domains[value.number_]
        if keeps(node.type, domain, *self.oracle.extent(value.number_), checked=checked):
            return value
        return convert(self.plain(site, value, "stores an item in a narrower type"))

    def _always_fits(self, site: int, type_: types.Type, number: int, checked: bool) -> bool:
        if (site, number) not in self._fitting:
            domain = self.oracle.domains[number]
            if not keeps(type_, domain, domain.low, domain.high, checked=checked):
                return False
            self._fitting.add((site, number))
        return True

    def read(self, site: int, file: TextFile, read: Callable[[], Value]) -> Data:
        keyboard = self._keyboard
        typed = keyboard.integer(self._integers[site])
        value = self._read_as_text(site, read) if typed is None else typed
        if (taken := keyboard.taken) == self._taken:
            return value
        self._taken = taken
        if (slot := self.data.get(taken - 1)) is None:
            return value
        if value != self.stand_ins[slot] or not (
            (site, slot) in self._fitting
            or self._always_fits(site, type_read_at(self.sites[site].node), slot, True)
        ):
            self._give_up(site, "reads a ? as a type that cannot hold it")
        self._forget_results()
        return self.items[slot]

    def _read_as_text(self, site: int, read: Callable[[], Value]) -> Value:
        try:
            return read()
        except PascalError:
            if self._keyboard.taken - 1 in self.data:
                self._give_up(site, "reads a ? as a type that cannot hold it")
            raise

    def write(self, site: int, file: TextFile, value: Data, spell: Callable[[Value], str]) -> None:
        if type(value) is not SymbolicValue:
            super().write(site, file, value, spell)
            return
        text = mark(Formatted(value, spell, self._styles[site])) if self.needs_text else ""
        self._write(site, file, value, text)

    def bring(self, site: int, source: tree.Assign | types.Type, value: Data) -> Data:
        value = super().bring(site, source, value)
        type_ = source.target.type if isinstance(source, tree.Assign) else source
        if type(value) is SymbolicValue and not self._always_fits(
            site, type_, value.number_, False
        ):
            self._give_up(site, "stores an item in a narrower type")
        return value
