"""Writes arithmetic, with a wrap, a check or Pascal's own division only where it can matter."""

from dataclasses import replace

from tornei.analysis.queries import bounds_of
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Expression, Fit
from tornei.runtime.integers import OVERFLOW_ERROR
from tornei.translate.code import INTEGER_SIGNS, Code, binary, call, integer, listed, plus
from tornei.translate.codegen import constants, expressions
from tornei.translate.planning.plan import is_precise
from tornei.translate.writer import TextWriter

_WHOLE_FLOATS = 1 << 53


def width(out: TextWriter, type_: types.Ordinal) -> str:
    """Return the helper that wraps a number to this type."""
    return out.turbo(_width_name(type_))


def _width_name(type_: types.Ordinal) -> str:
    return f"{'int' if type_.low < 0 else 'uint'}{8 * type_.size}"


def fitted(out: TextWriter, value: Code, type_: types.Ordinal, fit: Fit) -> Code:
    if fit is Fit.EXACT:
        return value
    if fit is Fit.WRAP:
        return call(width(out, type_), value)
    error = [f"error={OVERFLOW_ERROR}"] if fit is Fit.OVERFLOW_CHECK else []
    return out.helper("checked", value, _limits(out, type_), *error)


def _limits(out: TextWriter, type_: types.Ordinal) -> str:
    """Write a type's bounds. Those of a whole Integer or a wider type are named once."""
    bounds = listed(map(integer, type_.bounds))
    if type_.size == 1 or type_.bounds != type_.storable:
        return bounds
    return "*" + out.defined(type_.bounds, _width_name(type_).upper(), lambda: Code(bounds))


def narrowed(out: TextWriter, node: tree.Narrow) -> Code:
    assert isinstance(node.type, types.Ordinal)
    return fitted(out, expressions.render(out, node.operand), node.type, node.fit)


def integer_chain(out: TextWriter, chain: tree.IntegerChain) -> Code:
    value = _term(out, chain.first, chain.steps[0].operator)
    for step in chain.steps:
        value = fitted(out, _step(out, value, step), step.type, step.fit)
    return value


def _term(out: TextWriter, node: Expression, operator: str) -> Code:
    """Write an operand, without `int()` round an enum member that is only added or subtracted."""
    if isinstance(node, tree.Convert) and node.how is Conversion.SAME and operator in ("+", "-"):
        node = node.operand
    return expressions.render(out, node)


def _step(out: TextWriter, left: Code, step: tree.IntegerStep) -> Code:
    right, operator = _term(out, step.operand, step.operator), step.operator
    if operator in ("div", "mod") and step.must_truncate:
        return out.helper(f"trunc_{operator}", left, right)
    if operator in ("+", "-") and right.number:
        return plus(left, right.number if operator == "+" else -right.number)
    if operator in ("shl", "shr") and step.must_mask_count:
        right = binary(right, "%", integer(step.shift_modulus))
    if step.must_mask_value:
        left = out.helper(f"uint{8 * step.type.size}", left)
    return binary(left, INTEGER_SIGNS.get(operator, operator), right)


def not_negative(out: TextWriter, node: Expression) -> Code:
    value = expressions.render(out, node)
    return value if bounds_of(node)[0] >= 0 else call("max", value, "0")


# Reals


def _is_single(out: TextWriter, type_: types.Type) -> bool:
    return isinstance(type_, types.Real) and type_.format == "single" and not out.plan.plain_floats


def real_chain(out: TextWriter, chain: tree.RealChain) -> Code:
    opening = chain.steps[0]
    if out.plan.is_extended(chain.type):
        return _extended_chain(out, chain)
    both_whole = _is_whole(chain.first) and _is_whole(opening.operand) and opening.operator != "/"
    value = (expressions.render if both_whole else beside_a_real)(out, chain.first)
    for step in chain.steps:
        value = binary(value, step.operator, beside_a_real(out, step.operand))
        value = out.helper("single", value) if _is_single(out, chain.type) else value
    return value


def _extended_chain(out: TextWriter, chain: tree.RealChain) -> Code:
    """Write 80-bit arithmetic. Each term of a sum is made Extended, as zero is a plain float."""
    value = expressions.render(out, chain.first)
    if isinstance(chain.first, tree.Element | tree.FieldRef):
        holder = tree.variable_of(tree.root_of(chain.first))
        if holder and holder.is_parameter and out.module.is_unit:  # Python may have passed floats.
            value = out.helper("extended", value)
    for step in chain.steps:
        render = beside_a_real if step.operator in "*/" else expressions.render
        value = binary(value, step.operator, render(out, step.operand))
    return value


def _is_whole(node: Expression) -> bool:
    """Tell whether `beside_a_real` may write this as an integer."""
    while isinstance(node, tree.Convert) and node.how in (Conversion.ROUND, Conversion.FINITE):
        node = node.operand
    if isinstance(node, tree.Literal):
        return bool(node.value % 1 == 0)
    return isinstance(node, tree.Convert) and node.how is Conversion.FLOAT


def beside_a_real(out: TextWriter, node: Expression) -> Code:
    """Write an operand without its widening, which Python does when the other is a real."""
    if isinstance(node, tree.Literal) and isinstance(node.type, types.Real):
        if node.constant and isinstance(node.constant.value.type, types.Integer):
            return constants.literal(out, replace(node, type=node.constant.value.type))
        exact = node.value == float(node.value) and not node.constant and not node.origin
        if exact and abs(node.value) < _WHOLE_FLOATS and node.span.text.isdigit():
            return integer(int(node.value))
    if isinstance(node, tree.Convert) and isinstance(node.type, types.Real):
        widens = node.how is Conversion.FLOAT or (
            node.how is Conversion.ROUND and is_precise(node.type)
        )
        if widens and node.type.format not in ("single", "comp") and _widens_exactly(node):
            return expressions.render(out, node.operand)
    return expressions.render(out, node)


def _widens_exactly(node: tree.Convert) -> bool:
    """Tell whether the value is the same in the wider type."""
    if node.how is not Conversion.FLOAT or is_precise(node.type):
        return True
    return types.within(bounds_of(node.operand), (-_WHOLE_FLOATS, _WHOLE_FLOATS))


def as_real(out: TextWriter, node: tree.Convert) -> Code:
    """Write a conversion to a real. The overflow test is left out, as only faulty runs fail it."""
    assert isinstance(node.type, types.Real)
    value, source = expressions.render(out, node.operand), node.operand.type
    if node.how is Conversion.FINITE:
        return value
    if _is_single(out, node.type):
        return out.helper("single", value)
    if node.type.format == "comp":
        return call(
            "float" if out.plan.plain_floats else out.turbo("extended"), call("round", value)
        )
    if out.plan.is_extended(node.type):
        return value if is_precise(source) else out.helper("extended", value)
    is_float = node.how is not Conversion.FLOAT and not out.plan.is_extended(source)
    return value if is_float else call("float", value)


def squared(out: TextWriter, node: tree.Unary) -> Code:
    value = expressions.render(out, node.operand)
    # The C library's power may be out in its last bit, where a product never is.
    exactly = isinstance(node.type, types.Real) and (out.plan.is_precise or value.is_name)
    if not exactly and not _is_single(out, node.type):
        return binary(value, "**", integer(2))
    first, again = expressions.once(out, value)
    product = binary(first, "*", again)
    return out.helper("single", product) if _is_single(out, node.type) else product
