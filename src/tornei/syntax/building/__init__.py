"""What each rule of pascal.lark builds: a method has its rule's name, and gets all of its parts.

The parser calls these as it reduces, so no parse tree is made and nothing recurses.
"""

from collections.abc import Callable
from typing import Any

from tornei.syntax.building.declarations import Declarations
from tornei.syntax.building.expressions import Expressions
from tornei.syntax.building.statements import Statements
from tornei.syntax.building.types import Types


class _Rules(Declarations, Types, Statements, Expressions):
    pass


class Builder:
    """The rules as Lark calls them, with a list. Its own `v_args` adds a tenth to a parse."""

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Any]:
        build = getattr(_Rules(), rule)
        return lambda parts: build(*parts)
