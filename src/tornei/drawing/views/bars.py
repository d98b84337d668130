"""Draws the bars view: the array at each match, with the compared pair and the next moves."""

from collections.abc import Iterator

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import (
    Box,
    Curve,
    Point,
    Scene,
    caption,
    columns_for_a_slide,
    straight,
    text_width,
)
from tornei.drawing.model.arrays import ArrayHistory, Snapshot, array_history, heights
from tornei.drawing.views.tournament import title
from tornei.report.layout import counted
from tornei.tracing.items import Item
from tornei.tracing.record import Trace

MOST_MATCHES = 32
_HEIGHT = 64
_PITCH, _NARROW_PITCH = 21, 7
_MOST_LABELLED = 16
_ARC = 22
_MARGIN = Point(30, 26)


def bars(trace: Trace, step: int | None = None) -> Figure:
    history = array_history(trace, step, MOST_MATCHES)
    painter = _SnapshotPainter(history, trace)
    panels = [painter.paint(snapshot, "the start") for snapshot in history.snapshots]
    panels += [painter.paint(history.end, "the end")] if history.end else []
    moves = "" if trace.moves is None else f" and {counted(trace.moves, 'move')}"
    summary = (
        f"The array {labels.clipped(history.name)} at each match, and the moves that follow it"
    )
    notes = [summary, *history.notes, *labels.remarks(trace)]
    return Figure(title(trace) + moves, notes, _grid(panels))


def _grid(panels: list[Scene]) -> Scene:
    """Lay the panels out in rows, by their origins, so that the bars of a column line up."""
    cell = Point(*(max(sizes) for sizes in zip(*(panel.size for panel in panels), strict=True)))
    cell = cell.moved(*_MARGIN)
    scene, columns = Scene(), columns_for_a_slide(len(panels), cell)
    for number, panel in enumerate(panels):
        row, column = divmod(number, columns)
        scene.add(panel, panel.corners[0].moved(column * cell.x, row * cell.y))
    return scene


class _SnapshotPainter:
    """Draws the bars on a line at y = 0. An item that has left the array stands beyond its end."""

    def __init__(self, history: ArrayHistory, trace: Trace) -> None:
        self._slots = {index: slot for slot, index in enumerate(history.indices)}
        self._heights, self._counts_moves = heights(trace.with_steps.items), trace.moves is not None
        self._is_labelled = len(self._slots) <= _MOST_LABELLED
        widest = max(text_width(_value(item), 12) for item in trace.items)
        self._pitch = max(_PITCH, widest + 4) if self._is_labelled else _NARROW_PITCH

    def paint(self, snapshot: Snapshot, moment: str) -> Scene:
        placed = {self._slots[i]: item for i, item in snapshot.cells.items() if i in self._slots}
        shown = placed | self._aside(snapshot, set(placed.values()))
        end = Point((len(self._slots) - 0.5) * self._pitch, 0)
        scene = Scene(curves=[Curve(straight(Point(-self._pitch / 2, 0), end), palette.ENTERS)])
        for slot, item in shown.items():
            scene.boxes += self._bar(slot, item, snapshot)
        moves = {self._slots.get(target): item for item, target in snapshot.moves}
        for target, item in moves.items():
            if target is not None:
                sources = [slot for slot in shown if shown[slot] is item and slot != target]
                source = min(sources, key=lambda slot: abs(slot - target), default=target)
                self._arrow(scene, source, target)
        at = Point(end.x / 2, -_HEIGHT - 18)
        scene.boxes.append(caption(at, self._heading(snapshot) or moment, palette.PANEL_HEADING))
        return scene

    def _aside(self, snapshot: Snapshot, placed: set[Item]) -> dict[int, Item]:
        players = [snapshot.match.left, snapshot.match.right] if snapshot.match else []
        wanted = dict.fromkeys([*players, *(move.item for move in snapshot.moves)])
        return dict(
            enumerate([item for item in wanted if item not in placed][:2], len(self._slots) + 1)
        )

    def _heading(self, snapshot: Snapshot) -> str:
        if not (match := snapshot.match):
            return ""
        test = f"{_value(match.left)} {labels.sign(match, match.left)} {_value(match.right)}"
        moves = snapshot.all_moves * self._counts_moves
        return f"#{match.match}  {test}" + f" · {counted(moves, 'move')}" * bool(moves)

    def _bar(self, slot: int, item: Item, snapshot: Snapshot) -> Iterator[Box]:
        match, style = snapshot.match, palette.IDLE_BAR
        if match and item in (match.left, match.right):
            larger = palette.LARGER_BAR if item is match.winner else palette.SMALLER_BAR
            style = palette.EQUAL_BAR if match.tie else larger
        height, foot = 4 + (_HEIGHT - 4) * self._heights[item], Point(slot * self._pitch, 0)
        yield Box(foot.moved(0, -height / 2), self._pitch * 0.78, height, style)
        if self._is_labelled:
            yield Box(foot.moved(0, 10), self._pitch, 14, palette.SMALL, _value(item))

    def _arrow(self, scene: Scene, source: int, target: int) -> None:
        """Draw a move under the bars. One that stays where it is has only its head."""
        top = 27 if self._is_labelled else 10
        start, end = Point(source * self._pitch, top), Point(target * self._pitch, top)
        if source != target:
            # Those that go left hang lower, so that both halves of an exchange are seen.
            dip = _ARC * (1.2 if source > target else 0.7)
            points = [start, start.moved(0, dip), end.moved(0, dip), end]
            scene.curves.append(Curve(points, palette.MOVE))
        scene.boxes.append(Box(end.moved(0, -2), 10, 9, palette.MOVE_HEAD))


def _value(item: Item) -> str:
    return labels.value_text(item.value, 6)
