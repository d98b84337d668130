"""Gathers the record of one run, whichever language the subject is in."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tornei.emit.probe import OPERATORS
from tornei.errors import LimitError
from tornei.syntax.operators import COMPARISONS
from tornei.tracing.items import Dismissed, Item, Operand, settled, value_of
from tornei.tracing.log import WIDTH, entry, forget
from tornei.tracing.record import Call, Reference, Result, Site, Steps, Store, Trace

MOST_COMPARISONS = 20_000_000
MOST_STEPS = 50_000  # Comparisons, stores, and calls, for which the steps are kept.
MOST_CELLS = 200  # Of one variable, in the steps.
_MOST_PRINTED = 200  # Characters that are kept of one call's output.

TESTS: dict[int, Callable[[Operand, Operand], bool]] = {
    OPERATORS[spelling]: test for spelling, test in COMPARISONS.items()
}


class Arrival(NamedTuple):
    item: Item
    position: int  # The length of the log when it was read.


class Written(NamedTuple):
    label: str
    value: Operand  # An item or a plain value.
    arrivals: int  # How many came before it.


class Recorder:
    def __init__(self, sites: list[Site], *, steps: bool = False) -> None:
        self.sites = sites
        self.log: list[Operand] = []
        self.arrivals: list[Arrival] = []
        self.written: list[Written] = []
        self.computed: dict[int, Item] = {}  # By site, the first item that lost its identity there.
        self.subtractions: set[int] = set()  # The sites that took one item from another.
        self.steps = Steps(calls=[Call("", 0)]) if steps else None
        self.printed: Callable[[], int] = int  # Gives the length of the output so far.
        self.running = 0  # The call that is under way.
        self._turns = [(0, 0)]  # Each time that another call runs: that call, and `printed`.
        self._placed: set[Item] = set()  # The items that have been in an array.
        self._record_move: tuple[object, str] = None, ""  # The latest move, and its first cell.

    def arrive(self, value: Operand) -> Item:
        item = Item(len(self.arrivals), value)
        self.arrivals.append(Arrival(item, len(self.log)))
        return item

    def compared(self, site: int, left: Operand, right: Operand, truth: bool) -> None:
        self.log += entry(site, settled(left), settled(right), truth)
        if len(self.log) > WIDTH * MOST_COMPARISONS:
            raise LimitError(f"a trace is limited to {MOST_COMPARISONS:,} comparisons")

    def dismiss(self, item: Item) -> None:
        """Take back an item, and put its value in the comparisons that it was in."""
        if type(item) is Item:
            item.__class__ = Dismissed
            forget(self.log, item, self.arrivals[item.index].position)

    def write(self, label: str, value: Operand) -> None:
        self.written.append(Written(label.strip(" \t\r:=,;|"), value, len(self.arrivals)))

    def wants_steps(self) -> bool:
        steps = self.steps
        if steps and max(len(steps.stores), len(steps.printed), len(steps.calls)) >= MOST_STEPS:
            steps.complete = False
        return steps is not None and steps.complete

    def enter(self, routine: str) -> Call:
        assert self.steps
        self.steps.calls.append(call := Call(routine, self.running))
        self.switch_to(len(self.steps.calls) - 1)
        return call

    def switch_to(self, call: int) -> None:
        self.running = call
        self._turns.append((call, self.printed()))

    def before_a_comparison(self) -> None:
        assert self.steps
        self.steps.printed.append(self.printed())
        self.steps.running.append(self.running)

    def store(
        self, site: int, place: Reference, value: Operand, name: str = "", may_move: bool = False
    ) -> None:
        assert self.steps
        call, variable, cell, label = place
        is_move = False
        if type(value) is Item and "[" in cell:
            is_move = may_move and value in self._placed and self._begins_a_move(site, place)
            self._placed.add(value)
        where = len(self.log) // WIDTH, self.sites[site], self.steps.calls[call].routine
        label = "" if label == cell else label
        self.steps.stores.append(Store(*where, variable, cell, value, call, label, name, is_move))

    def _begins_a_move(self, site: int, place: Reference) -> bool:
        """A record that is copied whole is stored field by field, and moves only once."""
        move = len(self.log), site, place.call, place.variable, place.cell.rpartition("]")[0]
        latest, first_cell = self._record_move
        if move == latest and place.cell != first_cell:
            return False
        self._record_move = move, place.cell
        return True

    def share_out(self, output: str) -> None:
        """Give each call the start of what it wrote itself."""
        assert self.steps
        for (number, start), (_, end) in pairwise([*self._turns, (0, len(output))]):
            call = self.steps.calls[number]
            call.printed += output[start : min(end, start + _MOST_PRINTED - len(call.printed))]

    def finish(
        self, subject: str, dialect: str, sources: dict[str, str], output: str, error: str | None
    ) -> Trace:
        """Letter the items that were not dismissed, and make the trace."""
        items = [item for item, _ in self.arrivals if type(item) is Item]
        last = items[-1].index if items else -1
        for index, item in enumerate(items):
            item.index = index
        results = [
            Result(label, value_of(value), value if type(value) is Item else None)
            for label, value, arrivals in self.written
            if arrivals > last
        ]
        if self.steps:
            self.share_out(output)
            self.steps.stores = [
                store._replace(value=settled(store.value)) for store in self.steps.stores
            ]
        language = "pascal" if dialect else "python"
        trace = Trace(
            subject, language, dialect, sources, self.sites, items, self.log, results, output, error
        )
        trace.steps = self.steps
        trace.remarks += self._remarks(trace)
        return trace

    def _remarks(self, trace: Trace) -> list[str]:
        if self.subtractions:
            line = self.sites[min(self.subtractions)].line
            return [f"Line {line} compares items by subtraction, which is not counted as a match."]
        computed = [site for site, item in self.computed.items() if type(item) is Item]
        if computed and len(trace.items) > 1 and not trace.matches:
            line = self.sites[computed[0]].line
            return [
                f"Line {line} computes with the items, so what it compares are no longer items."
            ]
        return []
