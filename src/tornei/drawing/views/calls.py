"""Draws the calls view: each call above those that it makes, which go from left to right."""

from functools import cache

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import BOX_HEIGHT, Box, Curve, Point, Scene, box_width, flowing
from tornei.drawing.model.call_tree import CallNode, call_tree
from tornei.report.layout import counted
from tornei.tracing.record import Trace

_ROW_PITCH = 80
_PLAIN_HEIGHT = 30
_GAP = 10
_CALL = palette.MATCH.with_meaning("a call")
_WRITES = palette.RESULT.with_meaning("a call, and what it writes")


def calls(trace: Trace, depth: int | None = None) -> Figure:
    tree = call_tree(trace, depth)
    painter = _CallPainter(tree.roots)
    painter.paint_row(tree.roots, level=0, middle=0)
    title = f"{labels.clipped(trace.subject)}: {counted(tree.calls, 'call')}"
    return Figure(title, [*tree.notes, *labels.stop(trace)], painter.scene)


class _CallPainter:
    """Gives each call a strip that holds both itself and, centred below it, those that it makes."""

    def __init__(self, roots: list[CallNode]) -> None:
        self.scene = Scene()
        self._routines = {root.text.partition("(")[0] for root in roots}
        self.width = cache(self._width)

    def _texts(self, node: CallNode, level: int) -> tuple[str, str]:
        """Return the two lines of a box. To save room, a call of the root's routine has no name."""
        routine, bracket, arguments = node.text.partition("(")
        is_plain = level and bracket and self._routines == {routine}
        return bracket + arguments if is_plain else node.text, "  ".join(node.details)

    def _width(self, node: CallNode, level: int) -> float:
        below = sum(self.width(child, level + 1) for child in node.children)
        return max(below, box_width(*self._texts(node, level)) + _GAP)

    def paint_row(self, nodes: list[CallNode], level: int, middle: float) -> list[Box]:
        left = middle - sum(self.width(node, level) for node in nodes) / 2
        boxes = []
        for node in nodes:
            boxes.append(self._paint(node, level, left + self.width(node, level) / 2))
            left += self.width(node, level)
        return boxes

    def _paint(self, node: CallNode, level: int, x: float) -> Box:
        text, detail = self._texts(node, level)
        style = palette.FOLDED if node.folded else _WRITES if node.writes else _CALL
        at, name = Point(x, level * _ROW_PITCH), f"call {len(self.scene.boxes) + 1}"
        height = BOX_HEIGHT if detail else _PLAIN_HEIGHT
        self.scene.boxes.append(
            box := Box(at, box_width(text, detail), height, style, text, detail, name, node.number)
        )
        for target in self.paint_row(node.children, level + 1, x):
            start, end = at.moved(0, height / 2), target.at.moved(0, -target.height / 2)
            curve = Curve(flowing(start, end), palette.ENTERS, name, target.name, target.step)
            self.scene.curves.append(curve)
        return box
