"""Follows the array that a run works on, from match to match, for the views that show bars."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from tornei.drawing import labels
from tornei.errors import TorneiError
from tornei.tracing.items import Item
from tornei.tracing.record import Comparison, Store, Trace

MOST_BARS = 64
_MOST_TELLING_MATCHES = 100  # Enough to tell the keys from the items that only go with them.
_ELEMENT = re.compile(r"(.*)\[(-?\d{1,18})\]([^\[]*)")


class Row(NamedTuple):
    """Names an array, a row of one or, of an array of records, one field."""

    call: int
    routine: str
    variable: str
    before: str  # The parts of each cell's name around its index.
    after: str

    @property
    def name(self) -> str:
        return self.variable + self.before + (self.after and f"[]{self.after}")


class Move(NamedTuple):
    item: Item
    target: int


@dataclass
class Snapshot:
    """The array at the start, at a match or at the end, and what is moved before the next."""

    match: Comparison | None
    cells: dict[int, Item]  # By index.
    moves: list[Move] = field(default_factory=list)  # Those into this array.
    all_moves: int = 0  # Into any array.


@dataclass
class ArrayHistory:
    name: str
    indices: list[int]
    snapshots: list[Snapshot]
    end: Snapshot | None  # If every match is shown.
    notes: list[str]


@cache
def _parts(cell: str) -> tuple[str, int, str] | None:
    found = _ELEMENT.fullmatch(cell)
    return (found[1], int(found[2]), found[3]) if found else None


def element_of(store: Store) -> tuple[Row, int] | None:
    """Return the array and the index that a store goes into, if it goes into one."""
    if not (parts := _parts(store.cell)):
        return None
    return Row(store.call, store.routine, store.variable, parts[0], parts[2]), parts[1]


def heights(items: Iterable[Item]) -> dict[Item, float]:
    """Give each item a height from its rank, up to 1, so that no outlier flattens the others."""
    keys = {item: (isinstance(item.value, str), item.value is None, item.value) for item in items}
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys.values())), 1)}
    return {item: ranks[key] / len(ranks) for item, key in keys.items()}


def array_history(trace: Trace, step: int | None, most_matches: int) -> ArrayHistory:
    trace = trace.with_steps
    if not trace.steps:
        raise TorneiError(
            f"the trace of {trace.subject} has no variables: trace it again with --steps"
        )
    if not (main := main_row(trace, trace.steps.stores)):
        raise TorneiError(f"{trace.subject} keeps its items in no array, so there are no bars")
    row, indices = main
    recorded = islice(trace.events, None if trace.steps.complete else len(trace.steps.printed))
    wanted = most_matches if step is None else min(step, 4 * most_matches)
    matches = list(islice((event for event in recorded if event.match), wanted + 1))
    snapshots, cells = _play(trace.steps.stores, row, matches)
    del snapshots[wanted + 1 :]
    later = trace.matches - (len(snapshots) - 1)
    is_whole = not later and trace.steps.complete
    notes = [f"The first {len(snapshots) - 1:,} of {labels.matches(trace.matches)}."] * bool(later)
    if len(indices) > MOST_BARS:
        notes.append(f"The first {MOST_BARS} of {len(indices):,} cells.")
    if snapshots[1:] and not (snapshots[0].moves or snapshots[0].all_moves):
        del snapshots[0]  # The first match shows the same.
    is_changed = any(snapshot.moves for snapshot in snapshots)
    if is_whole and not is_changed:
        notes.append(f"The run leaves {labels.clipped(row.name)} as it is.")
    end = Snapshot(None, cells) if is_whole and is_changed else None
    return ArrayHistory(row.name, indices[:MOST_BARS], snapshots, end, notes)


def main_row(trace: Trace, stores: list[Store]) -> tuple[Row, list[int]] | None:
    """Choose the longest array of the items that play, and of several the one stored in most."""
    first = trace.first_matches(_MOST_TELLING_MATCHES)
    players = {item for match in first for item in (match.left, match.right)}
    playing: set[Row] = set()
    indices: dict[Row, set[int]] = defaultdict(set)
    stored: Counter[Row] = Counter()
    for store in stores:
        if isinstance(store.value, Item) and (element := element_of(store)):
            indices[element[0]].add(element[1])
            stored[element[0]] += 1
            if store.value in players:
                playing.add(element[0])
    if not indices:
        return None
    row = max(
        [row for row in indices if row in playing] or indices,
        key=lambda row: (min(len(indices[row]), len(trace.items)), stored[row]),
    )
    return row, sorted(indices[row])


def _play(
    stores: list[Store], row: Row, matches: list[Comparison]
) -> tuple[list[Snapshot], dict[int, Item]]:
    """Return a snapshot of the start and one of each match, and the cells as they end."""
    cells: dict[int, Item] = {}
    snapshots = [Snapshot(None, {})]

    def reach(comparisons: float) -> None:
        while len(snapshots) <= len(matches) and matches[len(snapshots) - 1].number <= comparisons:
            snapshots.append(Snapshot(matches[len(snapshots) - 1], cells.copy()))

    for store in stores:
        reach(store.after)
        snapshots[-1].all_moves += store.is_move
        if not (element := element_of(store)) or element[0] != row:
            continue
        index, now = element[1], snapshots[-1]
        if not isinstance(store.value, Item):
            cells.pop(index, None)
        elif now.match is None and not store.is_move and index not in cells:
            cells[index] = now.cells[index] = store.value
        else:
            cells[index] = store.value
            now.moves.append(Move(store.value, index))
    reach(float("inf"))
    return snapshots, cells
