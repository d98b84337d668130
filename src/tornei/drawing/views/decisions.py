"""Draws the decisions view: the tree of all runs, with a worst path in bold."""

from statistics import fmean

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.palette import ShapeStyle
from tornei.drawing.canvas.scene import (
    BOX_HEIGHT,
    Box,
    Curve,
    Point,
    Scene,
    box_width,
    caption,
    flowing,
    midpoint,
)
from tornei.drawing.model.decision_tree import FoldedNode, fold
from tornei.drawing.views.charts import distribution
from tornei.proof.exploration import Exploration
from tornei.report.layout import counted

MOST_LEAVES = 24  # When no depth is given: a sort of 4 is shown whole.
_ROW_PITCH = 86
_QUESTION_HEIGHT = 32
_WORST = palette.WON.thickened("a worst case")
_SUCCESS = ShapeStyle(
    "found", "the key is found", palette.GREEN, palette.PAPER, shape="box", bold=True, double=True
)


def decisions(exploration: Exploration, depth: int | None = None) -> Figure:
    if exploration.tree is None:
        return distribution(exploration)
    tree = fold(exploration.tree, depth, MOST_LEAVES)
    leaves = counted(exploration.tree.leaves, "leaf", "leaves")
    title = f"{labels.clipped(exploration.subject)}: a decision tree with {leaves}"
    if successes := exploration.tree.successes:
        title += f", {successes:,} successful"
    notes = [*labels.exploration_summary(exploration), *tree.notes]
    return Figure(title, notes, tree_scene(tree.root))


def tree_scene(root: FoldedNode) -> Scene:
    painter = _TreePainter()
    painter.paint(root, level=0)
    return painter.scene


class _TreePainter:
    """Puts the leaves side by side, and centres each question over its answers."""

    def __init__(self) -> None:
        self.scene = Scene()
        self._left = 0.0
        self._painted = 0

    def paint(self, node: FoldedNode, level: int) -> Box:
        below = [self.paint(branch, level + 1) for branch in node.branches.values()]
        width = box_width(node.text, node.detail)
        x = fmean(box.at.x for box in below) if below else self._next_leaf(width)
        height = _QUESTION_HEIGHT if below else BOX_HEIGHT
        self._painted += 1
        at, name = Point(x, level * _ROW_PITCH), f"node {self._painted}"
        box = Box(at, width, height, _style(node), node.text, node.detail, name)
        self.scene.boxes.append(box)
        for (answer, branch), target in zip(node.branches.items(), below, strict=True):
            self._join(box, target, answer, _WORST if branch.on_worst_path else palette.ENTERS)
        return box

    def _next_leaf(self, width: float) -> float:
        self._left += width + 12
        return self._left - 12 - width / 2

    def _join(self, source: Box, target: Box, answer: str, style: ShapeStyle) -> None:
        lean = max(-12, min(12, target.at.x - source.at.x))
        start = source.at.moved(lean, source.height / 2)
        end = target.at.moved(0, -target.height / 2)
        self.scene.curves.append(Curve(flowing(start, end), style, source.name, target.name))
        self.scene.boxes.append(caption(midpoint(start, end), answer, palette.TAG))


def _style(node: FoldedNode) -> ShapeStyle:
    if node.is_success:
        return _SUCCESS
    return palette.MATCH if node.branches else palette.FOLDED if node.folded else palette.RESULT
