"""Builds the replay page: one HTML file that steps through a run, and needs no network."""

from markupsafe import Markup

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import legend
from tornei.drawing.canvas.formats import inline_svg
from tornei.drawing.model.bracket import MatchLimit, read_bracket
from tornei.drawing.pages import templates_of
from tornei.drawing.replay import frames
from tornei.drawing.replay.listing import listings
from tornei.drawing.views import tournament
from tornei.drawing.views.nodes import Nodes, SmallNodes
from tornei.tracing.record import Trace

LIMIT = MatchLimit(
    whole=tournament.LIMIT.whole, opening=64
)  # The page can scroll, as a slide cannot.
_MOST_FULL_ITEMS = 16
_TEMPLATES = templates_of(__name__)


def replay_page(trace: Trace, step: int | None = None) -> str:
    """Return the page, which opens at match `step`, or else at the start."""
    bracket = read_bracket(trace, LIMIT)
    nodes = SmallNodes(bracket) if len(bracket.items) > _MOST_FULL_ITEMS else Nodes(bracket)
    tree = tournament.bracket_scene(nodes)
    return _TEMPLATES.get_template("page.html").render(
        subject=labels.clipped(trace.subject, 200),
        theme=palette.THEME,
        listings=listings(trace),
        tree=Markup(inline_svg(tree)),
        legend=Markup(inline_svg(legend(tree))),
        tree_notes=bracket.omissions,
        notes=list(frames.omissions(trace)),
        film=frames.replay_data(trace) | {"opensAt": step or 0},
    )
