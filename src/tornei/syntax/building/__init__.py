"""What each rule of pascal.lark builds: a method has its rule's name, and gets all of its parts.

The parser calls these as it reduces, so no parse tree is made and nothing recurses.
"""

from tornei.syntax.building.declarations import Declarations
from tornei.syntax.building.expressions import Expressions
from tornei.syntax.building.statements import Statements
from tornei.syntax.building.types import Types


class Builder(Declarations, Types, Statements, Expressions):
    pass
