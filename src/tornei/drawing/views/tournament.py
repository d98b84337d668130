"""Draws the tournament view, in which items are leaves and matches are inner nodes."""

from tornei.drawing import labels
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import Point, Scene
from tornei.drawing.model.bracket import Aim, Bracket, MatchLimit, read_bracket
from tornei.drawing.views.charts import comparisons_by_line
from tornei.drawing.views.ladder import ladder_scene
from tornei.drawing.views.nodes import Nodes, SmallNodes
from tornei.drawing.views.rounds import rounds_scene
from tornei.report.layout import counted
from tornei.tracing.record import Trace

LIMIT = MatchLimit(whole=128, opening=16)
_LARGEST = Point(1900, 1100)  # Any larger, and the text of a match is too small on a slide.


def tournament(trace: Trace, step: int | None = None) -> Figure:
    if trace.comparisons and not trace.matches:
        return comparisons_by_line(trace)
    bracket = read_bracket(trace, LIMIT, step)
    nodes = fitting_nodes(bracket)
    return Figure(title(trace), notes(trace, nodes), bracket_scene(nodes))


def title(trace: Trace) -> str:
    return f"{labels.clipped(trace.subject)}: {labels.matches(trace.matches)}"


def notes(trace: Trace, nodes: Nodes) -> list[str]:
    bracket = nodes.bracket
    figures = [counted(len(trace.items), "item")]
    if trace.comparisons > trace.matches:
        figures.append(f"{counted(trace.comparisons, 'comparison')} in all")
    if trace.moves is not None:
        figures.append(counted(trace.moves, "move"))
    if bracket.whole and trace.wasted:
        figures.append(f"{labels.matches(trace.wasted)} wasted")
    summary = " · ".join(figures + _play_off(nodes))
    return [summary, *nodes.notes, *bracket.omissions, *labels.remarks(trace)]


def _play_off(nodes: Nodes) -> list[str]:
    """Name those who lost to the champion, since only one of them can be second."""
    bracket = nodes.bracket
    placed = {result.item for result in bracket.results if result.item}
    if bracket.aim is not Aim.LARGEST or len(placed) != 2 or not bracket.champion:
        return []
    beaten = map(nodes.name, bracket.beaten_by(bracket.champion))
    return [f"{labels.listed(beaten)} lost to the champion, {nodes.name(bracket.champion)}"]


def fitting_nodes(bracket: Bracket) -> Nodes:
    """Return full boxes if the tournament then fits a slide, and otherwise small ones."""
    width, height = bracket_scene(full := Nodes(bracket)).size
    return full if width <= _LARGEST.x and height <= _LARGEST.y else SmallNodes(bracket)


def bracket_scene(nodes: Nodes) -> Scene:
    return ladder_scene(nodes) if nodes.bracket.dense else rounds_scene(nodes)
