"""Checks `= <> < <= > >=`, `in`, and set constructors."""

from tornei.ir import folding, tree, types, widths
from tornei.ir.tree import Expression, Literal
from tornei.runtime import sets
from tornei.semantics import conversions
from tornei.semantics.context import Context
from tornei.syntax.source import CompileError, Span

Pair = tuple[Expression, Expression]


def comparison(
    ctx: Context, operator: str, left: Expression, right: Expression, span: Span
) -> Expression:
    """Check a comparison.

    It is not folded, because each evaluation is counted. Where a constant is required, `constants`
    folds it.
    """
    if operator == "in":
        return _membership(ctx, left, right, span)
    pair = _ordered(ctx, left, right) or _unordered(ctx, operator, left, right)
    if not pair:
        raise CompileError(f"`{operator}` cannot compare {left.type} with {right.type}", span)
    return tree.Comparison(span, types.BOOLEAN, operator, *pair)


def _ordered(ctx: Context, left: Expression, right: Expression) -> Pair | None:
    a, b = left.type, right.type
    if isinstance(a, types.Integer) and isinstance(b, types.Integer):
        return _integers(ctx, left, right)
    if isinstance(a, types.Number) and isinstance(b, types.Number):
        # Widening both sides would change no outcome, so the coprocessor makes no difference.
        common = widths.of_reals(ctx.dialect, False, a, b)
        return conversions.assigned(ctx, left, common), conversions.assigned(ctx, right, common)
    if types.are_kin(a, b):
        return left, right
    if isinstance(a, types.Pointer) and isinstance(b, types.Pointer):
        return None
    x, y = conversions.as_text(left), conversions.as_text(right)
    return (x, y) if x and y else None


def _integers(ctx: Context, left: Expression, right: Expression) -> Pair:
    """Prepare two integers for comparison.

    They are compared exactly, except that a QWord and a signed value are first converted to one
    type.
    """
    assert isinstance(left.type, types.Integer) and isinstance(right.type, types.Integer)
    has_qword = types.QWORD in (widths.standard(left.type), widths.standard(right.type))
    if not has_qword or min(left.type.low, right.type.low) >= 0:
        return left, right
    common = widths.of_operation(ctx.dialect, "+", left.type, right.type)
    return conversions.wrapped(left, common), conversions.wrapped(right, common)


def _unordered(ctx: Context, operator: str, left: Expression, right: Expression) -> Pair | None:
    allowed = ("=", "<>", "<=", ">=") if isinstance(left.type, types.Set) else ("=", "<>")
    kinds = types.Set | types.Pointer | types.Signature | types.DynamicArray
    if not isinstance(left.type, kinds):
        return None
    if isinstance(left.type, types.Pointer) and operator not in allowed:
        whole = ctx.address_type()
        a, b = (tree.Convert(x.span, whole, x, tree.Conversion.BYTES) for x in (left, right))
        return (a, b) if isinstance(right.type, types.Pointer) else None
    if operator not in allowed:
        return None
    if left.type is not types.NIL and (other := conversions.try_assigned(ctx, right, left.type)):
        return left, other
    other = conversions.try_assigned(ctx, left, right.type)
    return (other, right) if other else None


def _membership(
    ctx: Context, element: Expression, collection: Expression, span: Span
) -> Expression:
    if not isinstance(collection.type, types.Set):
        raise conversions.mismatch(collection, "a set")
    expected = collection.type.element
    if not isinstance(element.type, types.Ordinal):
        raise conversions.mismatch(element, expected or "an ordinal")
    if expected and not types.are_kin(expected, element.type):
        raise conversions.mismatch(element, expected)
    if isinstance(element.type, types.Integer) and ctx.dialect.truncates_members:
        element = conversions.wrapped(element, types.BYTE)
    return tree.Membership(span, types.BOOLEAN, element, collection)


def set_of(ctx: Context, intervals: list[tree.Interval], span: Span) -> Expression:
    ends = [end for interval in intervals for end in (interval.low, interval.high) if end]
    element = _element_type(ends) if ends else None
    written = tree.SetOf(span, types.Set(element), intervals)
    if not all(isinstance(end, Literal) for end in ends):
        for interval in intervals:
            interval.low, interval.high = (
                _as_member(ctx, interval.low, is_an_end=bool(interval.high)),
                interval.high and _as_member(ctx, interval.high, is_an_end=True),
            )
        return written
    bits = 0
    for interval in intervals:
        bits |= sets.interval(
            _member(ctx, interval.low), _member(ctx, interval.high or interval.low)
        )
    return folding.folded(written, bits)


def _as_member(ctx: Context, member: Expression, *, is_an_end: bool) -> Expression:
    """Fit an integer to the range of a set. In ISO Pascal `[0..n - 1]` is empty when n is 0."""
    if not isinstance(member.type, types.Integer):
        return member
    if not ctx.dialect.has_standard_checks:
        return conversions.wrapped(member, types.BYTE)
    allowed = types.Integer(-1, 255, 2) if is_an_end else types.BYTE
    return tree.Narrow(member.span, allowed, member, tree.Fit.RANGE_CHECK)


def _element_type(ends: list[Expression]) -> types.Ordinal:
    first = ends[0].type
    if not isinstance(first, types.Ordinal):
        raise conversions.mismatch(ends[0], "an ordinal")
    if odd := next((end for end in ends if not types.are_kin(first, end.type)), None):
        raise conversions.mismatch(odd, first)
    return types.BYTE if isinstance(first, types.Integer) else first


def _member(ctx: Context, literal: Expression) -> int:
    number = folding.number_of(literal)
    if 0 <= number <= 255 or isinstance(literal.type, types.Char):
        return number
    if ctx.dialect.refuses_constant_overflow or ctx.dialect.has_standard_checks:
        raise CompileError(f"a set can hold only 0..255, not {number}", literal.span)
    return number % 256


def decided(test: tree.Comparison | tree.Membership, a: Literal, b: Literal) -> bool:
    """Return the value of a comparison of constants."""
    if isinstance(test, tree.Membership):
        return sets.is_member(folding.number_of(a), b.value)
    if isinstance(a.type, types.Set) and test.operator in ("<=", ">="):
        return not (a.value & ~b.value if test.operator == "<=" else b.value & ~a.value)
    return bool(folding.OPERATIONS[test.operator](a.value, b.value))
