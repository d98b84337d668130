"""Turns the last store to a function's result into a `return`."""

from tornei.analysis.queries import Body, statements_in
from tornei.ir import tree
from tornei.ir.symbols import Variable
from tornei.ir.tree import Statement, variable_of
from tornei.translate.code import Lines, listed
from tornei.translate.codegen import calls, copies, expressions
from tornei.translate.planning import idioms
from tornei.translate.writer import TextWriter


def _outputs(out: TextWriter) -> list[Variable]:
    return out.passing.outputs(out.function.scope.routine)


def plain_return(out: TextWriter) -> Lines:
    routine = out.function.scope.routine
    if routine and routine.kind == "constructor":
        return ["return self"]
    loads = (
        out.name_of(output) + ".value" * (output in out.passing.boxed) for output in _outputs(out)
    )
    return [f"return {listed(loads)}".rstrip()]


def stores_all_outputs(out: TextWriter, node: Statement) -> bool:
    """Tell whether this statement stores all that the function returns, and nothing else."""
    outputs = _outputs(out)
    if isinstance(node, idioms.Swap):
        return len(outputs) == 2 and {*outputs} == {variable_of(node.left), variable_of(node.right)}
    if not isinstance(node, tree.Assign) or outputs != [variable_of(node.target)]:
        return False
    return not calls.returns_parameters(out, node.value)


def always_returns(out: TextWriter, body: Body) -> bool:
    """Tell whether every path through the body ends in a statement that can be a `return`."""
    last = body[-1] if body else None
    if isinstance(last, tree.If | tree.Case | tree.With):
        return all(always_returns(out, inner) for inner in tree.bodies(last))
    return isinstance(last, tree.Exit) or bool(last and stores_all_outputs(out, last))


def ends_in_an_endless_loop(body: Body) -> bool:
    """Tell whether the last statement is a loop that only Exit or Halt leaves."""
    match body[-1:]:
        case [
            (
                tree.While(condition=tree.Literal(value=True))
                | tree.Repeat(condition=tree.Literal(value=False))
            ) as loop
        ]:
            inside = statements_in(loop.body, into_loops=False)
            return not any(isinstance(statement, tree.Break) for statement in inside)
    return False


def as_return(out: TextWriter, node: Statement) -> Lines:
    if isinstance(node, idioms.Swap):
        return [f"return {listed(map(out.name_of, reversed(_outputs(out))))}"]
    assert isinstance(node, tree.Assign)
    out.substitutions[tree.Current] = expressions.render(out, node.target)
    local = variable_of(node.value)
    is_own = local and (local.copied or not local.is_parameter)
    dies = local and is_own and local.owner is out.function.scope.routine
    value = (expressions.render if dies else copies.unshared)(out, node.value)
    return out.flushed(f"return {value}")
