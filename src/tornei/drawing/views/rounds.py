"""Lays out a tournament in rounds, which go down the page from the items to the results.

A run for both ends starts in the middle instead: its winners go up, and its losers down.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from tornei.drawing.canvas import palette
from tornei.drawing.canvas.layers import Layers, Vertex
from tornei.drawing.canvas.palette import ShapeStyle
from tornei.drawing.canvas.scene import (
    Box,
    Curve,
    Point,
    Scene,
    caption,
    flowing,
    straight,
)
from tornei.drawing.model.bracket import Aim, Bout, Side
from tornei.drawing.views.nodes import Nodes, champion_style
from tornei.tracing.items import Item
from tornei.tracing.record import Result

_HEIGHT = 760  # The rows close up to fit in this, as far as their boxes allow.
_CLEARANCE = 10  # Between two boxes, one above the other.
_UP, _DOWN = -1, 1


def rounds_scene(nodes: Nodes) -> Scene:
    return _RoundsPainter(_RoundsLayout(nodes)).scene()


@dataclass(frozen=True)
class _Edge:
    """An edge follows one item from a box to its next."""

    item: Item
    path: list[Vertex]
    after: Bout | None  # The match that it comes from, if not from its leaf.
    step: int


class _RoundsLayout:
    """Gives each item, match and result a vertex, and joins them with edges."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.bracket = nodes, (bracket := nodes.bracket)
        self.layers = Layers(nodes.gap)
        width = max((nodes.item(item).width for item in bracket.items), default=0)
        self.leaves = {item: self.layers.add(0, width) for item in bracket.items}
        self.edges: list[_Edge] = []
        self._last: dict[tuple[Item, int], tuple[Vertex, Bout]] = {}  # By item and direction.
        self.bouts = [self._place_bout(bout) for bout in bracket.bouts]
        self.results = self._place_results()
        self.layers.line_up(self._first_row())
        self.layers.settle()

    def _place_bout(self, bout: Bout) -> Vertex:
        players = bout.match.left, bout.match.right
        width = self.nodes.match(bout, *players).width
        if bout.side is Side.OPENING:
            vertex = self.layers.add(0, width)
            self.edges += [
                _Edge(item, [self.leaves[item], vertex], None, bout.number) for item in players
            ]
            self._last |= {
                (item, direction): (vertex, bout) for item in players for direction in (_UP, _DOWN)
            }
            return vertex
        direction = _UP if self.bracket.aim is Aim.BOTH_ENDS and bout.side is Side.MAIN else _DOWN
        row = direction * (1 + max(abs(self._latest(item, direction)[0].row) for item in players))
        vertex = self.layers.add(row, width, firmness=100 if bout.side is Side.MAIN else 5)
        for item in players:
            self._join(item, direction, vertex, bout.number)
            self._last[item, direction] = vertex, bout
        return vertex

    def _place_results(self) -> list[Vertex]:
        bottom = 1 + max([0, *(vertex.row for vertex in self.bouts)])
        return [self._place_result(result, bottom) for result in self.bracket.results]

    def _place_result(self, result: Result, bottom: int) -> Vertex:
        bracket, item = self.bracket, result.item
        width = self.nodes.result(result, 0).width
        if item is None:
            vertex = self.layers.add(bottom, width)
            vertex.sources += self.bouts[-1:]  # No line leads to it, but it belongs by the last.
            return vertex
        direction = _UP if bracket.aim is Aim.BOTH_ENDS and item is bracket.champion else _DOWN
        vertex = self.layers.add(
            self._latest(item, direction)[0].row + direction, width, firmness=20
        )
        self._join(item, direction, vertex, len(bracket.bouts) + 1)
        return vertex

    def _latest(self, item: Item, direction: int) -> tuple[Vertex, Bout | None]:
        """Return the item's latest vertex in this direction, and the bout there if it has one."""
        return self._last.get((item, direction), (self.leaves[item], None))

    def _join(self, item: Item, direction: int, vertex: Vertex, step: int) -> None:
        source, after = self._latest(item, direction)
        self.edges.append(_Edge(item, self.layers.route(source, vertex), after, step))

    def _first_row(self) -> list[list[Vertex]]:
        """Return the items in their order, with each opening match between its two players."""
        groups = {item: [vertex] for item, vertex in self.leaves.items()}
        for bout, vertex in zip(self.bracket.bouts, self.bouts, strict=True):
            if bout.side is Side.OPENING:
                first, second = sorted((bout.match.left, bout.match.right), key=lambda i: i.index)
                groups[first] += [vertex, *groups.pop(second)]
        return list(groups.values())


class _RoundsPainter:
    """Turns the layout into boxes and curves."""

    def __init__(self, layout: _RoundsLayout) -> None:
        self.layout, self.nodes, self.bracket = layout, layout.nodes, layout.bracket
        rows = [0, *(vertex.row for vertex in layout.bouts + layout.results)]
        least, most = self.nodes.row_pitches
        self.pitch = max(least, min(most, _HEIGHT / (max(rows) - min(rows) or 1)))
        # The edges at the top or the bottom of each box, from left to right.
        self.arriving: dict[Vertex, list[_Edge]] = defaultdict(list)
        self.leaving: dict[tuple[Vertex, int], list[_Edge]] = defaultdict(list)
        for edge in sorted(layout.edges, key=lambda edge: (edge.path[-2].x, edge.item.index)):
            self.arriving[edge.path[-1]].append(edge)
        for edge in sorted(layout.edges, key=lambda edge: (edge.path[1].x, edge.item.index)):
            self.leaving[edge.path[0], edge.path[1].row].append(edge)
        boxes = dict(self._boxes())
        self.heights = self._heights(boxes, _UP) | self._heights(boxes, _DOWN)
        self.boxes = {
            vertex: replace(box, at=self._centre(vertex)) for vertex, box in boxes.items()
        }

    def scene(self) -> Scene:
        boxes = [self.boxes[vertex] for vertex in self.layout.leaves.values()]
        for bout, vertex in zip(self.bracket.bouts, self.layout.bouts, strict=True):
            corner = self.boxes[vertex].corners[0].moved(-2, -2)
            boxes += [self.boxes[vertex], *self.nodes.badges(corner, bout)]
        boxes += [*(self.boxes[vertex] for vertex in self.layout.results), *self._sides()]
        curves = sorted(map(self._curve, self.layout.edges), key=lambda curve: curve.style.weight)
        return Scene(boxes, curves)

    def _boxes(self) -> Iterator[tuple[Vertex, Box]]:
        layout, nodes = self.layout, self.nodes
        for item, vertex in layout.leaves.items():
            yield vertex, replace(nodes.item(item), width=vertex.width)
        for bout, vertex in zip(self.bracket.bouts, layout.bouts, strict=True):
            # Each letter stands under the line that brings it.
            yield vertex, nodes.match(bout, *(edge.item for edge in self.arriving[vertex]))
        for number, vertex in enumerate(layout.results, 1):
            yield vertex, nodes.result(self.bracket.results[number - 1], number)

    def _heights(self, boxes: dict[Vertex, Box], direction: int) -> dict[int, float]:
        """Set each row a pitch beyond the last, or further if a box would touch an earlier one."""
        rows: dict[int, list[Vertex]] = defaultdict(list)
        for vertex in boxes:
            rows[direction * vertex.row].append(vertex)
        depths = [0.0]
        for row in range(1, max(rows, default=0) + 1):
            clear = [
                depth + (boxes[new].height + boxes[old].height) / 2 + _CLEARANCE
                for earlier, depth in enumerate(depths)
                for new, old in product(rows[row], rows[earlier])
                if abs(new.x - old.x) < (boxes[new].width + boxes[old].width) / 2
            ]
            depths.append(max([depths[-1] + self.pitch, *clear]))
        return {direction * row: direction * depth for row, depth in enumerate(depths)}

    def _centre(self, vertex: Vertex) -> Point:
        return Point(vertex.x, self.heights[vertex.row])

    def _sides(self) -> Iterator[Box]:
        if self.bracket.aim is Aim.BOTH_ENDS and self.layout.results:
            left = min(vertex.x for vertex in self.layout.leaves.values())
            ys = [self.boxes[vertex].at.y for vertex in self.layout.results]
            yield caption(Point(left, min(ys) + self.pitch / 2), "↑ winners", palette.WINNERS)
            yield caption(Point(left, max(ys) - self.pitch / 2), "↓ losers", palette.LOSERS)

    def _curve(self, edge: _Edge) -> Curve:
        first, *between, last = edge.path
        source, target = self.boxes[first], self.boxes[last]
        if first.row == last.row:
            points = straight(source.at, target.at)
        else:
            onward = _DOWN if last.row > first.row else _UP
            leaving = self._port(edge, self.leaving[first, edge.path[1].row])
            reach = min(target.height, 0.82 * self.pitch) / 2 * onward
            start = source.at.moved(leaving, min(source.height, 0.82 * self.pitch) / 2 * onward)
            end = target.at.moved(self._port(edge, self.arriving[last]), -reach)
            passes = [
                self._centre(vertex).moved(0, dy) for vertex in between for dy in (-reach, reach)
            ]
            points = flowing(start, *passes, end)
        return Curve(points, self._leg_style(edge), source.name, target.name, edge.step)

    def _port(self, edge: _Edge, sharing: list[_Edge]) -> float:
        if len(sharing) == 1:
            return 0
        return self.nodes.port * (2 * sharing.index(edge) / (len(sharing) - 1) - 1)

    def _leg_style(self, edge: _Edge) -> ShapeStyle:
        among_losers = self.bracket.aim is Aim.BOTH_ENDS and edge.path[-1].row > 0
        if edge.item is self.bracket.champion and not among_losers:
            return champion_style(self.bracket)
        if edge.after is None:
            return palette.ENTERS
        if edge.after.match.tie:
            return palette.TIED
        return palette.WON if edge.after.match.winner is edge.item else palette.LOST
