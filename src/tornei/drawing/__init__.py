"""Pictures of a run, of all runs and of a difference: as files, as text and in a notebook.

Each view turns what it shows into a `Scene` of boxes and curves, and `formats` has Graphviz paint
that. `views` chooses among them.
"""

from tornei.drawing.views import VIEWS, as_text, check_output, draw, for_notebook

__all__ = ["VIEWS", "as_text", "check_output", "draw", "for_notebook"]
