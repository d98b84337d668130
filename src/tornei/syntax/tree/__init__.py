"""The syntax tree: what the author wrote, before any name has a meaning.

Keywords and operators are in lower case. Chains of `else if` and of operators are flat, so the
depth of a tree is the nesting that a reader sees.
"""

# ruff: noqa: F403

from tornei.syntax.tree.declarations import *
from tornei.syntax.tree.expressions import *
from tornei.syntax.tree.nodes import *
from tornei.syntax.tree.statements import *
