"""Puts the pictures of several runs on one slide."""

from dataclasses import replace

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import Curve, Point, Scene, columns_for_a_slide, stacked, straight
from tornei.report.layout import counted
from tornei.tracing.record import Traces

_GUTTER = 70


def side_by_side(several: Traces, figures: list[Figure]) -> Figure:
    panels = [replace(figure, title_style=palette.HEADING).headed() for figure in figures]
    largest = Point(max(panel.size.x for panel in panels), max(panel.size.y for panel in panels))
    columns = columns_for_a_slide(len(panels), largest.moved(_GUTTER, _GUTTER))
    rows = [
        in_a_row(panels[first : first + columns], first) for first in range(0, len(panels), columns)
    ]
    *others, last = (run.matches for run in several.runs)
    counts = labels.listed([*(f"{count:,}" for count in others), labels.matches(last)], "against")
    items = several.runs[0].items
    if not several.have_the_same_items:
        return Figure(counts, ["Their items differ."], stacked(rows, _GUTTER / 2))
    values = labels.clipped(" ".join(labels.value_text(item.value) for item in items[:50]), 100)
    title = f"{counts}, on the same {counted(len(items), 'item')}"
    return Figure(title, [values], stacked(rows, _GUTTER / 2))


def in_a_row(panels: list[Scene], first: int = 0) -> Scene:
    """Put scenes next to one another, with a rule between each two. `first` numbers the first."""
    scene, left, height = Scene(), 0.0, max(panel.size.y for panel in panels)
    for number, panel in enumerate(panels, first):
        if left:
            top = Point(left - _GUTTER / 2, 0)
            scene.curves.append(Curve(straight(top, top.moved(0, height)), palette.RULE))
        scene.add(
            panel, Point(left, 0), {0: "left ", 1: "right "}.get(number, f"run {number + 1} ")
        )
        left += panel.size.x + _GUTTER
    return scene
