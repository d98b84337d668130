"""The probe of a traced run. A million comparisons pass through it, so that path is kept short."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tornei.emit.probe import Instruments, Site
from tornei.program import Program
from tornei.runtime import sets
from tornei.runtime.console.screen import CapturedScreen
from tornei.semantics import tree, types
from tornei.subjects.pascal.probes import Listener, is_member, may_keep
from tornei.subjects.pascal.survey import recorded_site, unconverted
from tornei.subjects.pascal.tracking import Tracking
from tornei.tracing.items import Item, value_of
from tornei.tracing.record import Trace
from tornei.tracing.recorder import (
    MOST_COMPARISONS,
    TESTS,
    Recorder,
    too_many_comparisons,
)
from tornei.tracing.roles import Steering

_TESTS: list[Any] = [TESTS.get(operator) for operator in range(8)]
_LEAVING = tree.Break | tree.Exit | tree.Goto


class LabellingScreen(CapturedScreen):
    """Knows its length, and the words on the line since the last value."""

    length = 0
    label = ""

    def write(self, text: str) -> None:
        self.length += len(text)
        self.label = (self.label + text).rpartition("\n")[2][-80:]
        super().write(text)


class Watcher(Listener):
    def __init__(self, program: Program, instruments: Instruments, tracking: Tracking) -> None:
        super().__init__(program, instruments, tracking)
        self._recorded = [recorded_site(site) for site in self.sites]
        self._differences = {
            part
            for site in self.sites
            if isinstance(site.node, tree.Comparison)
            for part in _differences_in(site.node)
        }
        self.wanted: set[int] | None = None  # The positions of the data in the input, if known.

    def watch(self, screen: LabellingScreen) -> Recorder:
        self.recorder = Recorder(self._recorded, steps=self.instruments.stores)
        self.positions: dict[Item, int] = {}
        self._screen, self._last_plain = screen, None
        self.compare = self._comparer(self.recorder.log)
        return self.recorder

    def _comparer(self, log: list[Any]) -> Callable[[int, int, Any, Any], bool]:
        extend, tests, left_over = log.extend, _TESTS, MOST_COMPARISONS

        def compare(site: int, operator: int, left: Any, right: Any) -> bool:
            nonlocal left_over
            if type(left) is Item:
                truth = tests[operator](left.value, right.value if type(right) is Item else right)
            elif type(right) is Item:
                truth = tests[operator](left, right.value)
            else:
                truth = tests[operator](left, right)
                left = right = None
            extend((site, left, right, truth))
            if not (left_over := left_over - 1):
                raise too_many_comparisons()
            return truth  # type: ignore[no-any-return]

        return compare

    def member(self, site: int, element: Any, members: int) -> bool:
        value = value_of(element)
        truth = is_member(value, members)
        is_shown = type(element) is Item or self.recorder.wants_steps()
        operands = (element, _spelled_set(members, type(value))) if is_shown else (None, None)
        self.recorder.log += site, *operands, truth
        if len(self.recorder.log) > 4 * MOST_COMPARISONS:
            raise too_many_comparisons()
        return truth

    def select(self, site: int, selector: Any) -> Any:
        return value_of(selector)

    def plain(self, site: int, value: Any) -> Any:
        if type(value) is not Item:
            return value
        self.recorder.computed.setdefault(site, value)
        if self._differences and self.sites[site].node in self._differences:
            if self._last_plain not in (None, site):
                self.recorder.subtractions.add(site)
            self._last_plain = site
        return value.value

    def convert(self, site: int, value: Any, convert: Callable[[Any], Any]) -> Any:
        if type(value) is not Item:
            return convert(value)
        converted = convert(value.value)
        if may_keep(self.sites[site].node) and converted == value.value:
            return value
        self.recorder.computed.setdefault(site, value)
        return converted

    def read(self, site: int, file: Any, read: Callable[[], Any]) -> Any:
        value = read()
        position = getattr(self._keyboard, "taken", 0) - 1
        if self._is_data(file, value, position):
            self.positions[value := self.recorder.arrive(site, value)] = position
        return value

    def _is_data(self, file: Any, value: Any, position: int) -> bool:
        is_new, self._taken = position >= self._taken, position + 1
        if file.name or value in ("\n", "\r", "\x1a"):
            return False
        return self.wanted is None or (is_new and position in self.wanted)

    def write(self, site: int, file: Any, value: Any, spell: Callable[[Any], str]) -> None:
        shown = self._to_user(value) if type(value) is str else value
        self.recorder.write(self._to_user(self._screen.label), shown)
        file.write(spell(value_of(value)))
        self._screen.label = ""

    def bring(self, site: int, source: tree.Assign | types.Type, value: Any) -> Any:
        return self.recorder.arrive(site, super().bring(site, source, value))

    def steering(self) -> Steering:
        numbered = list(enumerate(self.sites))
        sites = {number for number, site in numbered if _steers(site)}
        return Steering(sites, {number for number, site in numbered if _is_limit(site)})

    def finish(self, name: str, error: object) -> Trace:
        for item, *_ in self.recorder.arrivals:
            item.value = self._to_user(item.value) if type(item.value) is str else item.value
        sources = {site.node.span.source for site in self.sites} | {self.program.source}
        trace = self.recorder.finish(
            subject=name,
            language="pascal",
            dialect=self.program.dialect.name,
            sources=dict(sorted((Path(each.name).name, each.text) for each in sources)),
            output=self._screen.captured(),
            error=None if error is None else without_folders(error),
        )
        trace.remarks += map(without_folders, self.program.remarks)
        return trace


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
                    yield from (unconverted(first), unconverted(step.operand))


def _steers(site: Site) -> bool:
    match site.statement:
        case (
            tree.While() | tree.Repeat() | tree.Assign(target=tree.Expression(type=types.Boolean()))
        ):
            return True
        case tree.If(branches=branches, otherwise=otherwise):
            bodies = [*otherwise, *(each for branch in branches for each in branch.body)]
            return any(isinstance(each, _LEAVING) or _sets_a_flag(each) for each in bodies)
    return False


def _sets_a_flag(statement: tree.Statement) -> bool:
    return isinstance(statement, tree.Assign) and isinstance(statement.target.type, types.Boolean)


def _is_limit(site: Site) -> bool:
    if isinstance(site.statement, tree.For):
        return True
    if not isinstance(site.statement, tree.While | tree.Repeat):
        return False
    operands = tree.children(site.node) if isinstance(site.node, tree.Comparison) else [site.node]
    return not isinstance(site.node, tree.Membership) and all(
        isinstance(getattr(each, "type", None), types.Integer)
        and not isinstance(each, tree.Literal)
        for each in operands
    )


def _spelled_set(members: int, kind: type) -> str:
    edges = list(sets.members(members ^ members << 1))
    spell: Callable[[int], str] = (lambda code: repr(chr(code))) if kind is str else str
    runs = zip(edges[::2], edges[1::2], strict=True)
    parts = (spell(low) + f"..{spell(beyond - 1)}" * (beyond > low + 1) for low, beyond in runs)
    return f"[{', '.join(parts)}]"
