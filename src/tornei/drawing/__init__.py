"""Pictures of a run, of all runs and of a difference: as files, as text and in a notebook.

`meaning` reads what there is to show. `views` lay that out on the `canvas`, which Graphviz paints;
`terminal` spells it in characters; and `replay` makes a page of it. `choosing` picks among them.
"""

from tornei.drawing.choosing import VIEWS, as_text, check_output, draw, for_notebook

__all__ = ["VIEWS", "as_text", "check_output", "draw", "for_notebook"]
