"""How far a `for` can move a variable that it only adds to, given how many passes it can make."""

from tornei.semantics import bounds, tree, types
from tornei.semantics.bounds import Facts
from tornei.semantics.footprints import Footprint, Footprints
from tornei.semantics.symbols import Variable
from tornei.semantics.types import Bounds


def of(loop: tree.Statement, inside: Footprint, before: Facts) -> tuple[Facts, Facts]:
    """The bounds of what a `for` only adds to: at the start of any pass, and after the last."""
    during, after = Facts(), Facts()
    if not isinstance(loop, tree.For) or loop.meddled or tree.Goto in inside.jumps:
        return during, after
    low, high = (loop.last, loop.first) if loop.downward else (loop.first, loop.last)
    assert low.bounds and high.bounds
    passes = max(1, high.bounds[1] - low.bounds[0] + 1)
    for variable in inside.summed & before.keys():
        assert isinstance(variable.type, types.Integer)
        if growth := _growth(variable, loop.body):
            least, most = before[variable]
            ends = [(least + growth[0] * n, most + growth[1] * n) for n in (passes - 1, passes)]
            if types.within(ends[1], variable.type.storable):
                during[variable], after[variable] = ends
    return during, after


def _growth(variable: Variable, body: list[tree.Statement]) -> Bounds | None:
    """How far one pass can move the variable down and up. None if it does more than add to it."""
    down = up = 0
    for node in tree.walk(*body):
        changes = node.variable if isinstance(node, tree.For) else getattr(node, "target", None)
        if isinstance(node, tree.Loop) and variable in Footprints().of(node).written:
            return None
        if isinstance(changes, tree.VariableRef) and changes.variable is variable:
            if not isinstance(node, tree.Assign) or not (terms := tree.terms_added_by(node)):
                return None
            for term in terms:
                least, most = bounds.at_a_glance(term.operand)
                least, most = (least, most) if term.operator == "+" else (-most, -least)
                down, up = down + min(least, 0), up + max(most, 0)
    return down, up
