"""Lays out a tournament in which items play again and again, as in a sort, in a lane for each.

Time runs to the right. A match stands on the lane of the larger, with a rung to the smaller, and
in the end the lanes cross over into the order of the results.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tornei.drawing.canvas import palette
from tornei.drawing.canvas.scene import Box, Curve, Point, Scene, straight
from tornei.drawing.model.bracket import Bout
from tornei.drawing.views.nodes import Nodes, champion_style
from tornei.tracing.items import Item

_CROSSOVER = 130
_RUNG = palette.LOST.with_meaning("to the smaller")


def ladder_scene(nodes: Nodes) -> Scene:
    return _Ladder(nodes).scene()


class _Ladder:
    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.bracket = nodes, (bracket := nodes.bracket)
        self.lanes = {item: lane * nodes.lane_pitch for lane, item in enumerate(bracket.items)}
        self.stops = {leaf: [box] for leaf, box in zip(bracket.items, self._items(), strict=True)}
        self.reach = 2 * nodes.rung_gap  # The right edge of what is placed so far.
        self.boxes = [stops[0] for stops in self.stops.values()]
        self.curves: list[Curve] = []

    def scene(self) -> Scene:
        for bout in self.bracket.bouts:
            self._play(bout)
        self._finish()
        return Scene(self.boxes, [*self._lanes(), *self.curves])

    def _items(self) -> Iterator[Box]:
        width = max((self.nodes.item(item).width for item in self.lanes), default=0)
        for item, y in self.lanes.items():
            yield replace(self.nodes.item(item), at=Point(-width / 2, y), width=width)

    def _play(self, bout: Bout) -> None:
        winner, loser, number = bout.match.winner, bout.match.loser, bout.number
        match = self.nodes.rung(bout)
        match = replace(match, at=Point(self.reach + match.width / 2, self.lanes[winner]))
        rung = palette.TIED if bout.match.tie else _RUNG
        style = palette.ShapeStyle("foot", fill=rung.stroke, shape="ellipse")
        at, side = Point(match.at.x, self.lanes[loser]), min(11, match.width - 2)
        foot = Box(at, side, side, style, name=f"loser {number}", step=number)
        self.stops[winner].append(match)
        self.stops[loser].append(foot)
        self.boxes += [match, *self.nodes.badges(match.at.moved(0, -20), bout), foot]
        self.curves.append(Curve(straight(match.at, at), rung, match.name, foot.name, number))
        self.reach += match.width + self.nodes.rung_gap

    def _finish(self) -> None:
        results = self.bracket.results
        boxes = [self.nodes.result(result, place) for place, result in enumerate(results, 1)]
        width = max((box.width for box in boxes), default=0)
        pitch = max([self.nodes.lane_pitch, *(box.height + 3 for box in boxes)])
        top = ((len(self.lanes) - 1) * self.nodes.lane_pitch - (len(results) - 1) * pitch) / 2
        for place, (result, box) in enumerate(zip(results, boxes, strict=True)):
            alone = len(results) == 1 and result.item
            y = self.lanes[result.item] if alone and result.item else top + place * pitch
            at = Point(self.reach + (self.nodes.rung_gap if alone else _CROSSOVER) + width / 2, y)
            self.boxes.append(replace(box, at=at, width=width))
            if result.item:
                self.curves.append(self._crossover(result.item, self.boxes[-1]))

    def _crossover(self, item: Item, result: Box) -> Curve:
        last = self.stops[item][-1]
        start, end = Point(self.reach, last.at.y), result.at.moved(-result.width / 2, 0)
        bend = (end.x - start.x) / 2
        points = [*straight(last.at, start), start.moved(bend, 0), end.moved(-bend, 0), end]
        return Curve(points, self._style(item), last.name, result.name, result.step)

    def _lanes(self) -> Iterator[Curve]:
        for item, stops in self.stops.items():
            for a, b in pairwise(stops):
                yield Curve(straight(a.at, b.at), self._style(item), a.name, b.name, b.step)

    def _style(self, item: Item) -> palette.ShapeStyle:
        champion = item is self.bracket.champion
        return champion_style(self.bracket) if champion else palette.ENTERS
