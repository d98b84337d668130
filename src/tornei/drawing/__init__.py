"""Draws one run, all runs or a difference, as a file, as terminal text or in a notebook.

`model` works out what there is to show. `views` lay that out on the `canvas`, which Graphviz
renders; `terminal` draws it in characters; and `replay` makes a web page of it. `dispatch` is the
entry point. A *match* is a comparison between two items of the input.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tornei.drawing.outputs import VIEWS, VIEWS_OF_A_RUN, VIEWS_OF_STEPS, check_output

if TYPE_CHECKING:
    from tornei.drawing.dispatch import as_text, draw, for_notebook

__all__ = [
    "VIEWS",
    "VIEWS_OF_A_RUN",
    "VIEWS_OF_STEPS",
    "as_text",
    "check_output",
    "draw",
    "for_notebook",
]


def __getattr__(name: str) -> Any:
    """Import the drawing code on first use, since most commands draw nothing."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.dispatch"), name)
