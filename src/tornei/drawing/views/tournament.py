"""Draws the tournament view, in which items are leaves and matches are inner nodes."""

from tornei.drawing import labels
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import Scene
from tornei.drawing.model.bracket import Aim, Bracket, MatchLimit, read_bracket
from tornei.drawing.views.charts import comparisons_by_line
from tornei.drawing.views.ladder import ladder_scene
from tornei.drawing.views.rounds import rounds_scene
from tornei.tracing.record import Trace

LIMIT = MatchLimit(whole=128, opening=16)


def tournament(trace: Trace, step: int | None = None) -> Figure:
    if trace.comparisons and not trace.matches:
        return comparisons_by_line(trace)
    bracket = read_bracket(trace, LIMIT, step)
    return Figure(title(trace), notes(trace, bracket), bracket_scene(bracket))


def title(trace: Trace) -> str:
    return f"{labels.clipped(trace.subject)}: {labels.matches(trace.matches)}"


def notes(trace: Trace, bracket: Bracket) -> list[str]:
    figures = [labels.counted(len(trace.items), "item")]
    if trace.comparisons > trace.matches:
        figures.append(f"{labels.counted(trace.comparisons, 'comparison')} in all")
    if trace.moves is not None:
        figures.append(labels.counted(trace.moves, "move"))
    if bracket.whole and trace.wasted:
        figures.append(f"{labels.matches(trace.wasted)} wasted")
    return [" · ".join(figures + _play_off(bracket)), *bracket.omissions, *labels.remarks(trace)]


def _play_off(bracket: Bracket) -> list[str]:
    """Name those who lost to the champion, since only one of them can be second."""
    placed = {result.item for result in bracket.results if result.item}
    if bracket.aim is not Aim.LARGEST or len(placed) != 2 or not bracket.champion:
        return []
    beaten = [item.letter for item in bracket.beaten_by(bracket.champion)]
    return [f"{labels.listed(beaten)} lost to the champion, {bracket.champion.letter}"]


def bracket_scene(bracket: Bracket) -> Scene:
    return ladder_scene(bracket) if bracket.dense else rounds_scene(bracket)
