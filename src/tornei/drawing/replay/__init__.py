"""Builds the replay page: one HTML file that steps through a run, and needs no network."""

from markupsafe import Markup

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure, legend
from tornei.drawing.canvas.formats import inline_svg
from tornei.drawing.model.bracket import MatchLimit, read_bracket
from tornei.drawing.model.call_tree import is_only_a_recursion
from tornei.drawing.pages import templates_of
from tornei.drawing.replay import frames
from tornei.drawing.replay.listing import listings
from tornei.drawing.views import calls, tournament
from tornei.drawing.views.nodes import Nodes, SmallNodes
from tornei.tracing.record import Trace

LIMIT = MatchLimit(whole=tournament.LIMIT.whole, opening=64)  # A page can scroll.
_MOST_FULL_ITEMS = 16
_TEMPLATES = templates_of(__name__)


def replay_page(trace: Trace, step: int | None = None) -> str:
    """Return the page, which opens at match `step`, or else at the start."""
    shows_calls = is_only_a_recursion(trace)
    figure = calls.calls(trace) if shows_calls else _tournament(trace)
    return _TEMPLATES.get_template("page.html").render(
        subject=labels.clipped(trace.subject, 200),
        theme=palette.THEME,
        listings=listings(trace),
        tree=Markup(inline_svg(figure.body)),
        legend=Markup(inline_svg(legend(figure.body))),
        tree_notes=figure.notes,
        notes=list(frames.omissions(trace)),
        film=frames.replay_data(trace) | {"opensAt": step or 0, "showsCalls": shows_calls},
    )


def _tournament(trace: Trace) -> Figure:
    bracket = read_bracket(trace, LIMIT)
    nodes = SmallNodes(bracket) if len(bracket.items) > _MOST_FULL_ITEMS else Nodes(bracket)
    return Figure("", bracket.omissions, tournament.bracket_scene(nodes))
