"""Emits expressions in Extended, which stay MPFR's own numbers from one step to the next."""

from __future__ import annotations

import ast
from collections.abc import Callable

from tornei.emit import expressions, numbers
from tornei.emit.writer import Writer
from tornei.ir import folding, tree, types
from tornei.ir.tree import Conversion, Expression
from tornei.runtime import extended, x87


def is_computed(node: Expression) -> bool:
    match node:
        case tree.RealChain() | tree.Unary(operator="sqr"):
            return isinstance(node.type, types.Real) and node.type.is_precise
        case tree.LibraryCall():
            return node.builtin.function is x87.FUNCTIONS.get(node.name)
    return False


def ends_as_a_double(node: tree.Convert) -> bool:
    is_double = isinstance(node.type, types.Real) and node.type.format == "double"
    return node.how is Conversion.ROUND and is_double and is_computed(node.operand)


def value(out: Writer, node: Expression) -> ast.expr:
    """Emit an Extended value in the form that a variable holds."""
    return out.py("wrap(number)", wrap=out.constant(extended.wrapped), number=number(out, node))


def number(out: Writer, node: Expression) -> ast.expr:
    """Emit a number that can be compared, computed with or made a float, but not stored."""
    if is_computed(node):
        return _computed(out, node)
    match node:
        case tree.Literal():
            return out.constant(extended.unwrapped(folding.value_of(node)))
        case tree.Convert(how=Conversion.ROUND, type=types.EXTENDED):
            return number(out, node.operand)
        case tree.Convert(how=Conversion.FLOAT) if fits_a_float(node.operand.type):
            return out.py("whole + 0.0", whole=expressions.plain(out, node.operand))
    plain = expressions.plain(out, node)
    if not isinstance(node.type, types.Real) or not node.type.is_precise:
        return plain
    return out.py("unwrap(plain)", unwrap=out.constant(extended.unwrapped), plain=plain)


def fits_a_float(whole: types.Type) -> bool:
    return isinstance(whole, types.Integer) and whole.size <= 4


def _computed(out: Writer, node: Expression) -> ast.expr:
    def apply(left: ast.expr, step: tree.Step) -> ast.expr:
        return _call(out, step, extended.OPERATIONS[step.operator], left, number(out, step.operand))

    match node:
        case tree.RealChain():
            return numbers.chained(out, number(out, node.first), node.steps, apply)
        case tree.Unary():
            return _call(out, node, extended.multiply, *out.once(number(out, node.operand)))
    assert isinstance(node, tree.LibraryCall)
    return _call(
        out, node, node.builtin.function, *(number(out, argument) for argument in node.arguments)
    )


def _call(out: Writer, node: tree.Node, lifted: Callable[..., float], *given: ast.expr) -> ast.expr:
    name = lifted.__name__
    names_nan = any(variable.name == "NaN" for variable in out.program.library_variables)
    function = extended.passing_nan(name) if names_nan else getattr(extended.fpu(), name)
    return out.py_at(node, "function(given)", function=out.constant(function), given=list(given))
