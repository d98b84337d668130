"""The probe of a traced run, which records every comparison and makes items of the data."""

import sys
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from types import FrameType

from tornei.emit.probe import Instruments, Site
from tornei.ir import tree, types
from tornei.program import Program
from tornei.runtime import sets
from tornei.runtime.console.screen import CapturedScreen
from tornei.runtime.files import TextFile
from tornei.subjects.pascal.probes import ConcreteProbe, is_member, may_keep
from tornei.subjects.pascal.sites import recorded_site
from tornei.subjects.pascal.tracking import Tracking
from tornei.tracing.items import IsData, Item, Operand, value_of
from tornei.tracing.record import Trace
from tornei.tracing.recorder import MOST_COMPARISONS, TESTS, Recorder

_DEEPEST = 16  # Of the calls in a path.


class LabellingScreen(CapturedScreen):
    """A screen that knows its length, and the words on the line since the last value."""

    length = 0
    label = ""

    def write(self, text: str) -> None:
        self.length += len(text)
        self.label = (self.label + text).rpartition("\n")[2][-80:]
        super().write(text)


class TraceProbe(ConcreteProbe):
    """Records a run. Compiled code logs most comparisons by `note`, and the rest by `compare`."""

    item = Item

    def __init__(self, program: Program, instruments: Instruments, tracking: Tracking) -> None:
        super().__init__(program, instruments, tracking)
        self._recorded = [recorded_site(site) for site in self.sites]
        self._differences = {
            part
            for site in self.sites
            if isinstance(site.node, tree.Comparison)
            for part in _differences_in(site.node)
        }
        self.step_budget = MOST_COMPARISONS
        # Which values are data: their positions in the input, or else a test of where each is read.
        self.wanted: Container[int] | IsData = ()

    def start(self, screen: LabellingScreen) -> Recorder:
        self.recorder = Recorder(self._recorded, steps=self.instruments.stores)
        self.positions: list[int] = []  # In the input, of each item that was read.
        self._screen = screen
        self.recorder.printed = lambda: screen.length
        self._last_plain: int | None = None
        self.note: Callable[[Iterable[Operand]], None] = self.recorder.log.extend
        return self.recorder

    def compare(self, site: int, operator: int, left: Operand, right: Operand) -> bool:
        truth = TESTS[operator](value_of(left), value_of(right))
        if type(left) is not Item and type(right) is not Item and not self.keeps_values(site):
            left = right = None
        self.recorder.compared(site, self.shown(left), self.shown(right), truth)
        return truth

    def member(self, site: int, element: Operand, members: int) -> bool:
        truth = is_member(value := value_of(element), members)
        if type(element) is Item or self.keeps_values(site):
            self.recorder.compared(
                site, self.shown(element), spelled_set(members, _speller(value)), truth
            )
        else:
            self.recorder.compared(site, None, None, truth)
        return truth

    def keeps_values(self, site: int) -> bool:
        """Tell whether to record the operands of a comparison that has no item."""
        return False

    def select(self, site: int, selector: Operand) -> Operand:
        return value_of(selector)

    def plain(self, site: int, value: Operand) -> Operand:
        if type(value) is not Item:
            return value
        self.recorder.computed.setdefault(site, value)
        if self._differences and self.sites[site].node in self._differences:
            if self._last_plain not in (None, site):
                self.recorder.subtractions.add(site)
            self._last_plain = site
        return value.value

    def convert(self, site: int, value: Operand, convert: Callable[[Operand], Operand]) -> Operand:
        if type(value) is not Item:
            return convert(value)
        converted = convert(value.value)
        if may_keep(self.sites[site].node) and converted == value.value:
            return value
        self.recorder.computed.setdefault(site, value)
        return converted

    def read(self, site: int, file: TextFile, read: Callable[[], Operand]) -> Operand:
        value, position = read(), getattr(self._keyboard, "taken", 0) - 1
        is_new, self._taken = position >= self._taken, position + 1
        if getattr(file, "name", "") or value in ("\n", "\r", "\x1a"):
            return value
        if callable(self.wanted):
            is_data = self.wanted(call_path(self.sites, site), 0, self.shown(value))
        else:
            is_data = is_new and position in self.wanted
        self.positions += [position] * is_data
        return self.recorder.arrive(value) if is_data else value

    def write(
        self, site: int, file: TextFile, value: Operand, spell: Callable[[Operand], str]
    ) -> None:
        self.recorder.write(self._to_user(self._screen.label), self.shown(value))
        file.write(spell(value_of(value)))
        self._screen.label = ""

    def bring(self, site: int, source: tree.Assign | types.Type, value: Operand) -> Operand:
        return self.recorder.arrive(super().bring(site, source, value))

    def take(self, value: Operand) -> Operand:
        """Make an argument a new item, if it is of a type that can be one."""
        if type(value) is str:
            value = self.program.code_page.to_program(value)
        return self.recorder.arrive(value) if type(value) in (int, float, str) else value

    def finish(self, name: str, error: object) -> Trace:
        for item, _ in self.recorder.arrivals:
            item.value = self.shown(item.value)
        sources = {site.node.span.source for site in self.sites} | {self.program.source}
        texts = dict(sorted((Path(source.name).name, source.text) for source in sources))
        output, message = self._screen.captured(), None if error is None else without_folders(error)
        trace = self.recorder.finish(name, self.program.dialect.name, texts, output, message)
        trace.remarks += map(without_folders, self.program.remarks)
        if self.program.revision:
            trace.remarks.append("Comparisons that are made in Python are not counted.")
        return trace


def call_path(sites: list[Site], site: int) -> tuple[int, ...]:
    """Give the places in the source of a site and of the calls around it. A hook must ask."""
    places = [sites[site].node.span.start]
    frame: FrameType | None = sys._getframe(2)
    file = frame and frame.f_code.co_filename
    while frame and frame.f_code.co_filename == file and len(places) < _DEEPEST:
        site, frame = frame.f_lineno, frame.f_back  # The number of a compiled line is a site.
        while site:
            places.append(sites[site].node.span.start)
            site = sites[site].inlined_at
    return tuple(dict.fromkeys(places))


def without_folders(message: object) -> str:
    place, colon, rest = str(message).partition("\n")[0].partition(".")
    return (
        Path(place).name + colon + rest if "/" in place or "\\" in place else place + colon + rest
    )


def _differences_in(comparison: tree.Comparison) -> Iterator[tree.Node]:
    for side in tree.walk(comparison):
        match side:
            case (
                tree.IntegerChain(first=first, steps=[step])
                | tree.RealChain(first=first, steps=[step])
            ):
                if step.operator == "-" and not isinstance(step.operand, tree.Literal):
                    yield from (tree.unconverted(first), tree.unconverted(step.operand))


def _speller(element: Operand) -> Callable[[int], str]:
    return (lambda code: repr(chr(code))) if type(element) is str else str


def spelled_set(members: int, spell: Callable[[int], str]) -> str:
    edges = list(sets.members(members ^ members << 1))
    runs = zip(edges[::2], edges[1::2], strict=True)
    parts = (spell(low) + f"..{spell(beyond - 1)}" * (beyond > low + 1) for low, beyond in runs)
    return f"[{', '.join(parts)}]"
