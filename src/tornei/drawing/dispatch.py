"""Chooses the view and the file format for a trace, an exploration or a verdict."""

import html
from pathlib import Path

from tornei.drawing import labels
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.formats import inline_svg, rendered
from tornei.drawing.model.call_tree import is_only_a_recursion
from tornei.drawing.outputs import REPLAY, VIEWS, check_output
from tornei.drawing.terminal.bars import bars_text
from tornei.drawing.terminal.bracket import arranged, tournament_text
from tornei.drawing.terminal.trees import calls_text, decisions_text, order_text
from tornei.drawing.views import (
    bars,
    calls,
    charts,
    decisions,
    difference,
    order,
    panels,
    tournament,
)
from tornei.errors import TorneiError, printable
from tornei.proof.exploration import Exploration, Growth, SideBySide
from tornei.proof.verdict import Verdict
from tornei.saving import save
from tornei.tracing.record import Trace, Traces

Drawable = Trace | Traces | Exploration | Growth | SideBySide | Verdict


def draw(
    thing: Drawable,
    path: Path,
    view: str | None = None,
    step: int | None = None,
    depth: int | None = None,
) -> None:
    """Save a picture in the format that the extension names."""
    check_output(path, replay=isinstance(thing, Trace))
    if isinstance(thing, Trace) and path.suffix.lower() == REPLAY:
        from tornei.drawing.replay import replay_page

        save(path, replay_page(thing.with_steps, step))
    else:
        save_figure(_figure(thing, view, step, depth), path)


def save_figure(figure: Figure, path: Path) -> None:
    save(path, rendered(figure.whole(), path.suffix.lower()[1:]))


def _figure(thing: Drawable, view: str | None, step: int | None, depth: int | None) -> Figure:
    match thing, view:
        case Traces() as several, _ if view != "decisions":
            figures = [_figure(run, view, step, depth) for run in several.runs]
            return panels.side_by_side(several, figures)
        case Trace() as trace, None if is_only_a_recursion(trace):
            return calls.calls(trace, depth)
        case Trace() as trace, "calls":
            return calls.calls(trace, depth)
        case Trace() as trace, "bars":
            return bars.bars(trace, step)
        case Trace() as trace, None | "tournament":
            return tournament.tournament(trace, step)
        case Trace() as trace, "order":
            return order.order(trace, step)
        case Exploration() as exploration, None | "decisions":
            return decisions.decisions(exploration, depth)
        case Growth() as growth, None:
            return charts.growth(growth)
        case SideBySide() as several, None:
            return charts.side_by_side(several)
        case Verdict(difference=found), None | "tournament" if found:
            return difference.difference(found)
    raise _no_such_view(thing, view)


def as_text(
    thing: Trace | Traces | Exploration,
    view: str | None = None,
    step: int | None = None,
    depth: int | None = None,
    width: int = 80,
) -> str:
    """Return the view as terminal text, or an empty string if there is nothing to show."""
    match thing, view:
        case Traces() as several, _ if view != "decisions":
            texts = [as_text(run, view, step, depth, width) for run in several.runs]
            blocks = zip(several.runs, texts, strict=True)
            lines = arranged(
                [[run.subject, *text.splitlines()] for run, text in blocks if text], width
            )
        case Trace() as trace, "calls":
            lines = calls_text(trace, depth, width)
        case Trace() as trace, "bars":
            lines = bars_text(trace, step, width)
        case Trace() as trace, None | "tournament":
            lines = tournament_text(trace, step, width)
        case Trace() as trace, "order":
            lines = order_text(trace, step, width)
        case Exploration(tree=tree), None | "decisions":
            lines = decisions_text(tree, depth, width) if tree else []
        case _:
            raise _no_such_view(thing, view)
    return "\n".join(lines)


def _no_such_view(thing: Drawable, view: str | None) -> TorneiError:
    if view not in (None, *VIEWS):
        return TorneiError(f"there is no view {view!r}: choose {labels.listed(VIEWS, 'or')}")
    if isinstance(thing, Verdict) and not thing.difference:
        return TorneiError(f"the verdict is {thing.verdict}, so there is no difference to draw")
    command = "explore, of one subject at one size," if view == "decisions" else "trace"
    return TorneiError(f"the {view} view does not apply here: {command} draws it")


def for_notebook(thing: Drawable, report: str) -> dict[str, str]:
    """Return what Jupyter displays, by media type: any picture, above the report."""
    text = f"<pre>{html.escape(printable(report))}</pre>"
    if isinstance(thing, Verdict) and not thing.difference:
        return {"text/plain": report, "text/html": text}
    svg = inline_svg(_figure(thing, None, None, None).whole())
    fitted = svg.replace("<svg", '<svg style="max-width: 100%; height: auto"', 1)
    return {"text/plain": report, "text/html": f"<div>{fitted}</div>{text}", "image/svg+xml": svg}
