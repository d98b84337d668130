"""Place boxes in rows, each near those that feed it, and route the lines between the rows.

Graphviz's own layout keeps neither the items in their order nor a bracket symmetrical, and it
changes with the fonts and the release.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

_GAP = 18
_GROUP_GAP = 34


@dataclass(eq=False)
class Seat:
    """A place in a row: for a box or, if it has no width, for a line that passes through."""

    row: int
    width: float = 0
    firmness: float = 1  # How hard it resists being pushed aside by its neighbours.
    x: float = 0
    sources: list["Seat"] = field(default_factory=list)


class Layers:
    """Row 0 is lined up by the caller. The others spread from it, downwards and upwards."""

    def __init__(self) -> None:
        self._rows: dict[int, list[Seat]] = defaultdict(list)

    def seat(self, row: int, width: float = 0, firmness: float = 1) -> Seat:
        self._rows[row].append(seat := Seat(row, width, firmness))
        return seat

    def route(self, source: Seat, target: Seat) -> list[Seat]:
        """The seats of a line, ends included."""
        onward = 1 if target.row > source.row else -1
        seats = [source, *map(self.seat, range(source.row + onward, target.row, onward)), target]
        for before, after in pairwise(seats):
            after.sources.append(before)
        return seats

    def settle(self) -> None:
        for row in sorted(self._rows.keys() - {0}, key=abs):
            _pack({seat: _wish(seat) for seat in self._rows[row]})


def line_up(groups: list[list[Seat]]) -> None:
    """Put the seats side by side, centred on x = 0, with more room between groups than within."""
    left = 0.0
    for group in groups:
        for seat in group:
            seat.x = left + seat.width / 2
            left += seat.width + _GAP
        left += _GROUP_GAP - _GAP
    for seat in (seat for group in groups for seat in group):
        seat.x -= (left - _GROUP_GAP) / 2


def _wish(seat: Seat) -> float:
    return fmean(source.x for source in seat.sources) if seat.sources else 0


def _pack(wishes: dict[Seat, float]) -> None:
    """Move each seat as little from its wish as keeps it clear of the others.

    Less the room that those to its left need, the places must not decrease: so this is isotonic
    regression, by pooling adjacent violators.
    """
    pools: list[tuple[float, float, list[Seat]]] = []
    taken = 0.0
    for seat in sorted(wishes, key=lambda seat: round(wishes[seat], 3)):
        seat.x = taken + seat.width / 2
        taken += seat.width + _GAP
        shift, weight, members = wishes[seat] - seat.x, seat.firmness, [seat]
        while pools and pools[-1][0] > shift:
            other_shift, other_weight, others = pools.pop()
            shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
            weight, members = weight + other_weight, others + members
        pools.append((shift, weight, members))
    for shift, _, members in pools:
        for seat in members:
            seat.x += shift
