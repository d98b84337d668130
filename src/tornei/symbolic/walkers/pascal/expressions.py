"""Walks the expressions of the typed tree."""

from __future__ import annotations

import ast
import operator
from functools import partial, reduce

from tornei import turbo
from tornei.ir import folding, tree, types
from tornei.ir.tree import Conversion, Expression, Fit
from tornei.runtime import extended, integers, sets
from tornei.runtime.characters import LONGEST_STRING
from tornei.runtime.reals import REAL_FORMATS, to_real48, to_single
from tornei.runtime.spelling import REAL_SPELLINGS
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import Action
from tornei.symbolic.model.text import as_text
from tornei.symbolic.model.values import Unmodelled, Value, first_of, merged, number, truth
from tornei.symbolic.terms import arithmetic, logic
from tornei.symbolic.terms.linear import subtract
from tornei.symbolic.terms.logic import clamped, equal, not_, within
from tornei.symbolic.terms.term import Expr, bounds
from tornei.symbolic.walkers.pascal import calls
from tornei.symbolic.walkers.pascal.values import of_ordinal, ordinal
from tornei.symbolic.walkers.pascal.walk import PascalWalk, Place
from tornei.symbolic.walkers.python import calls as python
from tornei.symbolic.walkers.python import comparisons, helpers, operators

_SIGNS: dict[str, type[ast.operator]] = {
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "div": ast.FloorDiv,
    "mod": ast.Mod,
    "modulo": ast.Mod,
    "and": ast.BitAnd,
    "or": ast.BitOr,
    "xor": ast.BitXor,
    "shl": ast.LShift,
    "shr": ast.RShift,
}
_COMPARISONS: dict[str, type[ast.cmpop]] = {
    "=": ast.Eq,
    "<>": ast.NotEq,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
}
_ON_DOUBLES = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LAST_MEMBER = 255
MAY_BE_OUTSIDE = "may read outside an array, where the value need not matter"


def value(walk: PascalWalk, node: Expression) -> Value:
    match node:
        case tree.Literal() if isinstance(node.type, types.Simple | types.Set):
            return folding.value_of(node)
        case tree.Place():
            return place(walk, node).load()
        case tree.IntegerChain():
            return reduce(partial(_integer_step, walk), node.steps, number(value(walk, node.first)))
        case tree.Narrow():
            assert isinstance(node.type, types.Ordinal)
            return _fitted(walk, number(value(walk, node.operand)), node.type, node.fit)
        case tree.Convert():
            return _converted(walk, node, value(walk, node.operand))
        case tree.Comparison() | tree.Logical() | tree.Membership():
            return truth(test(walk, node))
        case tree.Call():
            return calls.call(walk, node)
        case tree.LibraryCall():
            return calls.library_call(walk, node)
        case tree.Unary():
            return _unary(walk, node, value(walk, node.operand))
        case tree.Current():
            return walk.current.load()
        case tree.Incoming():
            return walk.incoming
    return _rarer_value(walk, node)


def _rarer_value(walk: PascalWalk, node: Expression) -> Value:
    match node:
        case tree.RealChain():
            result = value(walk, node.first)
            for step in node.steps:
                result = _real_step(
                    walk, step.operator, result, value(walk, step.operand), node.type
                )
            return result
        case tree.Concatenation():
            return spelling.joined(*[value(walk, part) for part in node.parts])
        case tree.SetChain():
            return reduce(partial(_set_step, walk), node.steps, value(walk, node.first))
        case tree.SetOf():
            return reduce(arithmetic.bit_or, [0, *(_bits(walk, part) for part in node.intervals)])
        case tree.Spelled():
            return spelled(walk, node, value(walk, node.value))()
        case tree.Aggregate(fields=None):
            return tuple(value(walk, part) for part in node.parts)
        case tree.Aggregate(fields=list(fields)) if isinstance(
            blank := walk.blank(node.type), tuple
        ):
            given = {
                field.slot: value(walk, part)
                for field, part in zip(fields, node.parts, strict=True)
            }
            return tuple(given.get(slot, part) for slot, part in enumerate(blank))
    raise Unmodelled(_deed(node))


def _deed(node: Expression) -> str:
    if isinstance(node, tree.NotRun):
        return f"uses {node.what}"
    return (
        "uses a pointer or an address"
        if isinstance(node.type, types.Pointer)
        else f"uses a value of type {node.type} in a way that is not followed"
    )


def test(walk: PascalWalk, node: Expression) -> Expr:
    match node:
        case tree.Comparison(operator=sign, left=left, right=right):
            return compared(walk, sign, value(walk, left), value(walk, right), left.type)
        case tree.Membership(element=element, set=members):
            return _is_member(walk, ordinal(value(walk, element)), members)
        case tree.Logical(complete=True):
            combine = {
                "and": arithmetic.bit_and,
                "or": arithmetic.bit_or,
                "xor": arithmetic.bit_xor,
            }[node.operator]
            return reduce(combine, [test(walk, operand) for operand in node.operands])
        case tree.Logical():
            return _short_circuit(walk, node, 0, is_bad=0)
    return number(value(walk, node))


def _short_circuit(walk: PascalWalk, node: tree.Logical, at: int, *, is_bad: Expr) -> Expr:
    """Walk the operands of an `and` or an `or`, from the one at `at` on.

    An operand with an index out of bounds is passed over, and sets `is_bad`. That is an error only
    if no later operand decides the result.
    """
    machine, decisive = walk.machine, int(node.operator == "or")
    if at == len(node.operands):
        walk.stop_if(is_bad)
        return 1 - decisive
    holds, is_bad = if_inside(
        walk,
        node.deferred.get(at, []),
        lambda: (test(walk, node.operands[at]), is_bad),
        lambda: (1 - decisive, 1),
    )
    if at == len(node.operands) - 1 and is_bad == 0:
        return holds  # type: ignore[no-any-return]
    ways = lambda: decisive, partial(_short_circuit, walk, node, at + 1, is_bad=is_bad)
    return machine.branch(holds, *(ways if decisive else ways[::-1]))  # type: ignore[no-any-return]


def if_inside(
    walk: PascalWalk, reads: list[tree.Subscript], then: Action, otherwise: Action
) -> Value:
    """Do one action if all these reads are in bounds, and the other at the first that is not."""
    if not reads:
        return then()
    read, index = reads[0], ordinal(value(walk, reads[0].index))
    if isinstance(read, tree.Element):
        ends = _ends(place(walk, read.array), read.array.type)
    elif isinstance(read, tree.Character) and isinstance(type_ := read.string.type, types.String):
        capacity = type_.capacity
        ends = (0, capacity) if capacity else (1, as_text(value(walk, read.string)).length)
    else:
        raise Unmodelled(MAY_BE_OUTSIDE)
    rest = partial(if_inside, walk, reads[1:], then, otherwise)
    return walk.machine.branch(_is_between(index, *ends), rest, otherwise)


def compared(walk: PascalWalk, sign: str, a: Value, b: Value, type_: types.Type) -> Expr:
    if isinstance(type_, types.Set) and sign in ("<=", ">="):
        inner, outer = (a, b) if sign == "<=" else (b, a)
        return equal(arithmetic.bit_and(inner, arithmetic.invert(outer)), 0)
    if not isinstance(type_, types.Simple | types.Set):
        raise Unmodelled(f"compares values of type {type_}")
    return comparisons.compared(walk.library, _COMPARISONS[sign], a, b)


def _is_member(walk: PascalWalk, code: Expr, members: Expression) -> Expr:
    bits = value(walk, members)
    last = bounds(bits)[1].bit_length()
    if isinstance(bits, int):
        return logic.is_marked(
            code, 0, [bits >> at & 1 for at in range(last)] or [0], is_bounded=False
        )
    is_set = arithmetic.bit_and(arithmetic.shift_right(bits, clamped(code, 0, last)), 1)
    return logic.and_(within(code, 0, last), is_set)


def _bits(walk: PascalWalk, interval: tree.Interval) -> Expr:
    ends = [ordinal(value(walk, end)) for end in (interval.low, interval.high) if end]
    for end in ends:
        walk.machine.leave_open(
            not_(within(end, 0, _LAST_MEMBER)), "may put a value outside 0..255 in a set"
        )
    low, *high = (clamped(end, 0, _LAST_MEMBER) for end in ends)
    bits = (
        python.call(walk.library, sets.interval, [low, *high])
        if high
        else arithmetic.shift_left(1, low)
    )
    return logic.larger(bits, 0)


def _set_step(walk: PascalWalk, left: Expr, step: tree.Step) -> Expr:
    right = value(walk, step.operand)
    if step.operator == "+":
        return arithmetic.bit_or(left, right)
    return arithmetic.bit_and(left, right if step.operator == "*" else arithmetic.invert(right))


def _integer_step(walk: PascalWalk, left: Expr, step: tree.IntegerStep) -> Expr:
    right = number(value(walk, step.operand))
    if step.operator not in _SIGNS:
        raise Unmodelled(f"uses {step.operator}")
    if step.operator in ("shl", "shr"):
        right = arithmetic.remainder(right, step.shift_modulus)
        left = arithmetic.remainder(left, 1 << 8 * step.type.size) if step.must_mask_value else left
    if step.operator in ("div", "mod") and step.must_truncate:
        result = python.call(walk.library, getattr(integers, step.operator), [left, right])
    else:
        result = operators.binary(walk.library, _SIGNS[step.operator], left, right)
    return _fitted(walk, result, step.type, step.fit)


def _fitted(walk: PascalWalk, whole: Expr, type_: types.Ordinal, fit: Fit) -> Expr:
    if fit is Fit.EXACT:
        return whole
    if fit is Fit.WRAP:
        return arithmetic.wrapped(whole, *type_.storable)
    walk.stop_if(not_(within(whole, *type_.bounds)))
    return whole


def _real_step(walk: PascalWalk, sign: str, a: Value, b: Value, type_: types.Type) -> Value:
    assert isinstance(type_, types.Real)
    function = (extended.OPERATIONS if type_.is_precise else _ON_DOUBLES)[sign]
    result = operators.of_reals(walk.library, function, a, b, is_extended=type_.is_precise)
    return (
        operators.of_reals(walk.library, to_single, result) if type_.format == "single" else result
    )


def _unary(walk: PascalWalk, node: tree.Unary, operand: Value) -> Value:
    is_real = isinstance(node.type, types.Real)
    match node.operator:
        case "-":
            return operators.unary(walk.library, ast.USub, operand)
        case "abs":
            return python.call(walk.library, abs, [operand])
        case "sqr":
            return (
                _real_step(walk, "*", operand, operand, node.type)
                if is_real
                else arithmetic.multiply(operand, operand)
            )
        case "not":
            is_bitwise = isinstance(node.operand.type, types.Integer)
            return arithmetic.invert(operand) if is_bitwise else truth(not_(number(operand)))
        case "odd":
            return truth(arithmetic.remainder(operand, 2))
        case "length" if isinstance(operand, tuple) or texts.is_text(operand):
            return python.call(walk.library, len, [operand])
    raise Unmodelled(_deed(node.operand))


def _converted(walk: PascalWalk, node: tree.Convert, operand: Value) -> Value:
    source, target = node.operand.type, node.type
    match node.how, target:
        case Conversion.SAME, _:
            return operand
        case Conversion.ORD, _:
            return ordinal(operand)
        case Conversion.CHR, _:
            return python.call(walk.library, chr, [operand])
        case Conversion.TRUTH, _:
            return truth(logic.nonzero(number(operand)))
        case Conversion.CUT, types.String(capacity=capacity):
            return cut(operand, capacity or LONGEST_STRING)
        case Conversion.JOIN, _ if isinstance(operand, tuple):
            return spelling.joined(*operand)
        case Conversion.SPREAD, types.Array(length=length):
            cells = (*texts.room(as_text(spelling.joined(operand))), *[0] * length)
            return tuple(of_ordinal(cell, types.CHAR) for cell in cells[:length])
        case Conversion.BYTES, _:
            return _reinterpreted(operand, source, target)
        case _, types.Real():
            return _as_real(walk, node, operand)
    raise Unmodelled(_deed(node))


def cut(text: Value, capacity: int) -> Value:
    if isinstance(text, spelling.Rope) and text.longest <= capacity:
        return text
    whole = as_text(text)
    if bounds(whole.length)[1] <= capacity:
        return text
    shortened = texts.sliced(whole, 0, logic.smaller(whole.length, capacity))
    return (
        merged(logic.at_most(whole.length, capacity), whole, shortened)
        if whole.has_slack
        else shortened.value
    )


def _as_real(walk: PascalWalk, node: tree.Convert, operand: Value) -> Value:
    assert isinstance(node.type, types.Real)
    source, frame = node.operand.type, walk.library
    if node.how is Conversion.FINITE:
        walk.stop_if(
            not_(floats.is_within(floats.as_real(operand), REAL_FORMATS[node.type.format].largest))
        )
        return operand
    if node.how is Conversion.SIX_BYTES or node.type.format == "single":
        return operators.of_reals(
            frame, to_real48 if node.how is Conversion.SIX_BYTES else to_single, operand
        )
    if node.type.format == "comp":
        return python.call(frame, turbo.extended, [python.call(frame, round, [operand])])
    if node.how is Conversion.FLOAT and floats.is_exact(operand):
        return floats.as_real(operand)
    if node.how is Conversion.FLOAT:
        return python.call(frame, turbo.extended if node.type.is_precise else float, [operand])
    if node.how is not Conversion.ROUND:
        raise Unmodelled(_deed(node))
    shortens = isinstance(source, types.Real) and source.is_precise and not node.type.is_precise
    return python.call(frame, float, [operand]) if shortens else operand


def _reinterpreted(operand: Value, source: types.Type, target: types.Type) -> Value:
    """View the bytes of an ordinal as another of the same size."""
    are_plain = all(
        isinstance(t, types.Ordinal) and not isinstance(t, types.Boolean) for t in (source, target)
    )
    if not are_plain or source.size != target.size:  # type: ignore[attr-defined]
        raise Unmodelled(f"views the bytes of {source} as {target}")
    assert isinstance(target, types.Ordinal)
    return of_ordinal(arithmetic.wrapped(ordinal(operand), *target.storable), target)


def spelled(walk: PascalWalk, node: tree.Spelled, shown: Value) -> Action:
    """Evaluate the width and the decimals, and return the function that makes the text."""
    width, decimals = (part and number(value(walk, part)) for part in (node.width, node.decimals))
    type_, field = node.value.type, width or 0

    def text() -> Value:
        if node.clips or node.in_lower_case:
            raise Unmodelled("writes a field by ISO's rules")
        if node.style:
            return python.call(walk.library, REAL_SPELLINGS[node.style], [shown, width, decimals])
        if isinstance(type_, types.Integer):
            return spelling.decimal(number(shown), field)
        if isinstance(type_, types.Enumeration):
            names = [(equal(shown, code), name) for code, name in type_.members.items()]
            return texts.padded(
                as_text(first_of([*names, (1, "?")])), field, ord(" "), on_the_left=False
            ).value
        word = merged(number(shown), "TRUE", "FALSE") if isinstance(type_, types.Boolean) else shown
        return (
            texts.padded(as_text(word), field, ord(" "), on_the_left=True).value if field else word
        )

    return text


def place(walk: PascalWalk, node: Expression) -> Place:
    match node:
        case tree.VariableRef(variable=variable):
            return walk.place_of(variable)
        case tree.FieldRef(record=record, field=field):
            return place(walk, record).part(field.slot)
        case tree.Element():
            return _element(walk, node)
        case tree.Character(string=string, index=index):
            return _character(
                walk, place(walk, string), string.type, number(value(walk, index)), node
            )
        case tree.Overlay(
            place=Expression(type=types.String(capacity=int()) as source) as whole,
            type=types.Ordinal(size=1),
        ):
            length = _character(walk, place(walk, whole), source, 0, None)
            return _overlaid(length, types.CHAR, node.type)
        case tree.Overlay(place=whole):
            return _overlaid(place(walk, whole), whole.type, node.type)
        case tree.Place():
            raise Unmodelled("uses a pointer or an address")
    return walk.new_place(value(walk, node))


def _overlaid(whole: Place, source: types.Type, target: types.Type) -> Place:
    return whole.viewed(
        lambda old: _reinterpreted(old, source, target),
        lambda _, new: _reinterpreted(new, target, source),
    )


def target(walk: PascalWalk, node: Expression) -> Place:
    """Return the place of an assignment. A bad last index fails only after the value's effects."""
    if not isinstance(node, tree.Element) or types.is_aggregate(node.type):
        return place(walk, node)
    element, is_outside = _unchecked_element(walk, node)

    def checked(given: Value) -> Value:
        walk.stop_if(is_outside)
        return given

    return Place(lambda: checked(element).load(), lambda new: checked(element).store(new))


def _element(walk: PascalWalk, node: tree.Element) -> Place:
    element, is_outside = _unchecked_element(walk, node)
    walk.stop_if(is_outside)
    return element


def _unchecked_element(walk: PascalWalk, node: tree.Element) -> tuple[Place, Expr]:
    array, index = place(walk, node.array), ordinal(value(walk, node.index))
    low, high = _ends(array, node.array.type)
    return array.part(subtract(index, low)), not_(_is_between(index, low, high))


def _ends(array: Place, type_: types.Type) -> tuple[Expr, Expr]:
    if isinstance(type_, types.Array):
        return type_.index.bounds
    if isinstance(parts := array.load(), tuple):
        return 0, len(parts) - 1
    raise Unmodelled("uses a dynamic array")


def _is_between(index: Expr, low: Expr, high: Expr) -> Expr:
    return logic.and_(logic.at_most(low, index), logic.at_most(index, high))


def _character(
    walk: PascalWalk, string: Place, type_: types.Type, index: Expr, node: tree.Character | None
) -> Place:
    frame, capacity = walk.library, type_.capacity if isinstance(type_, types.String) else 1

    def load(text: Value) -> Value:
        if node and node.inside:
            return texts.character(as_text(text), subtract(index, 1)).value
        return helpers.character(frame, text, index, capacity)

    return string.viewed(
        load, lambda text, new: helpers.with_character(frame, text, index, capacity, new)
    )
