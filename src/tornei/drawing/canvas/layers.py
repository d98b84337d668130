"""Lays out a layered graph: each box goes near its sources, and edges pass between the boxes.

Graphviz's own layout keeps neither the items in their order nor a bracket symmetrical, and it
changes with the fonts and the release.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

GAP = 18


@dataclass(eq=False)
class Vertex:
    """A vertex is a place in a row for a box or, if it has no width, for a passing edge."""

    row: int
    width: float = 0
    firmness: float = 1  # How hard it resists being pushed aside by its neighbours.
    x: float = 0
    sources: list["Vertex"] = field(default_factory=list)


class Layers:
    """Holds the rows. The caller lines up row 0, and the others spread from it both ways."""

    def __init__(self, gap: float = GAP) -> None:
        self._gap = gap
        self._rows: dict[int, list[Vertex]] = defaultdict(list)

    def add(self, row: int, width: float = 0, firmness: float = 1) -> Vertex:
        self._rows[row].append(vertex := Vertex(row, width, firmness))
        return vertex

    def route(self, source: Vertex, target: Vertex) -> list[Vertex]:
        """Add a vertex in each row between two others, and return the edge's whole path."""
        onward = 1 if target.row > source.row else -1
        path = [source, *map(self.add, range(source.row + onward, target.row, onward)), target]
        for before, after in pairwise(path):
            after.sources.append(before)
        return path

    def settle(self) -> None:
        for row in sorted(self._rows.keys() - {0}, key=abs):
            _pack({vertex: _barycentre(vertex) for vertex in self._rows[row]}, self._gap)

    def line_up(self, groups: list[list[Vertex]]) -> None:
        """Put the vertices side by side, centred on x = 0, with a wider gap between groups."""
        left, wider = 0.0, self._gap * 8 / 9
        for group in groups:
            for vertex in group:
                vertex.x = left + vertex.width / 2
                left += vertex.width + self._gap
            left += wider
        for vertex in (vertex for group in groups for vertex in group):
            vertex.x -= (left - self._gap - wider) / 2


def _barycentre(vertex: Vertex) -> float:
    return fmean(source.x for source in vertex.sources) if vertex.sources else 0


def _pack(ideal: dict[Vertex, float], gap: float) -> None:
    """Move each vertex as little from its ideal x as keeps it clear of the others.

    Less the room that those to its left need, the places must not decrease: so this is isotonic
    regression, by pooling adjacent violators.
    """
    pools: list[tuple[float, float, list[Vertex]]] = []
    taken = 0.0
    for vertex in sorted(ideal, key=lambda vertex: round(ideal[vertex], 3)):
        vertex.x = taken + vertex.width / 2
        taken += vertex.width + gap
        shift, weight, members = ideal[vertex] - vertex.x, vertex.firmness, [vertex]
        while pools and pools[-1][0] > shift:
            other_shift, other_weight, others = pools.pop()
            shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
            weight, members = weight + other_weight, others + members
        pools.append((shift, weight, members))
    for shift, _, members in pools:
        for vertex in members:
            vertex.x += shift
