"""Loops."""

from __future__ import annotations

import ast
from typing import NamedTuple

from tornei.emit import branches, expressions, numbers, places, statements
from tornei.emit.writer import Code, Exits, Writer
from tornei.semantics import tree, types
from tornei.semantics.symbols import Variable


class Shape(NamedTuple):
    """Any loop: `setup`, and then for as long as `test` holds, `opening` and the body."""

    setup: Code
    test: ast.expr
    opening: Code
    until: ast.expr | None = None  # Tested after the body.


def loop(out: Writer, node: tree.Loop) -> Code:
    """A loop may leave its sums unwrapped and hold the strings it edits as lists."""
    if out.instruments.hooks:
        return _loop(out, node)
    here = out.function
    sums = [each for each in out.program.sums[node] if each not in here.unwrapped]
    texts = [each for each in out.program.edited[node] if each not in here.spread]
    here.unwrapped.update(sums)
    here.spread.update(texts)
    made = _loop(out, node)
    here.unwrapped.difference_update(sums)
    here.spread.difference_update(texts)
    for text in map(out.rebound, texts):
        template = "text = as_letters(text)\nmade\ntext = from_letters(text)"
        made = out.code(template, text=text, made=made)
    return made + [line for variable in sums for line in _wrapped(out, node, variable)]


def _wrapped(out: Writer, node: tree.Loop, variable: Variable) -> Code:
    place = tree.VariableRef(node.span, variable.type, variable)
    value, type_ = places.load(out, place), variable.type
    if isinstance(type_, types.Integer):
        low, high = type_.storable
        value = numbers.fitted(out, value, (low - 1, high + 1), type_, tree.Fit.WRAP)
    else:
        value = numbers.as_real(
            out, value, tree.Convert(node.span, type_, place, tree.Conversion.FINITE)
        )
    return places.store(out, place, value)


def _loop(out: Writer, node: tree.Loop) -> Code:
    if isinstance(node, tree.For) and not node.meddled:
        return _counted(out, node)
    if isinstance(node, tree.ForIn):
        element = out.temporary()
        values, opening = _elements(out, node), _taking(out, node, element)
        return out.code(
            "for element in values: body",
            element=element,
            values=values,
            body=opening + _body(out, node, []),
        )
    setup, test, opening, until = shape(out, node)
    closing = out.code("if until: break", until=until) if until else []
    return setup + out.code(
        "while test: body", test=test, body=opening + _body(out, node, closing) + closing
    )


def _body(out: Writer, node: tree.Loop, closing: Code) -> Code:
    outer = out.function.exits
    out.function.exits = Exits(out.code("break"), closing + out.code("continue"))
    made = each_pass(out, node) + statements.block(out, node.body)
    out.function.exits = outer
    return made


def each_pass(out: Writer, node: tree.Loop) -> Code:
    return branches.reached(out, node, "loop") + step(out)


def step(out: Writer) -> Code:
    if not out.instruments.steps:
        return []
    return out.code("steps -= 1\nif steps < 0: raise OutOfSteps", steps=out.shared("steps"))


def shape(out: Writer, node: tree.Loop) -> Shape:
    match node:
        case tree.While():
            return Shape([], expressions.plain(out, node.condition), [])
        case tree.Repeat():
            line, out.line = out.line, out.site(node.condition)
            until, out.line = expressions.plain(out, node.condition), line
            return Shape([], out.py("True"), [], until)
        case tree.For():
            return _stepwise(out, node)
    values, element = out.temporary(), out.temporary()
    setup = out.code("values = iter(elements)", values=values, elements=_elements(out, node))
    test = out.py("(element := next(values, values)) is not values", element=element, values=values)
    return Shape(setup, test, _taking(out, node, element))


def _counted(out: Writer, node: tree.For) -> Code:
    first, last = expressions.number(out, node.first), expressions.number(out, node.last)
    values = _range(out, first, last, -1 if node.downward else 1)
    if maker := _MAKERS.get(type(node.variable.type)):
        values = out.py("map(maker, values)", maker=out.py(maker), values=values)
    counter = out.temporary()
    storing = places.store(out, node.variable, counter, by=node)
    if isinstance(only := storing[0], ast.Assign) and only.value is counter and len(storing) == 1:
        counter, storing = only.targets[0], []  # type: ignore[assignment]
    return out.code(
        "for counter in values: body",
        counter=counter,
        values=values,
        body=storing + _body(out, node, []),
    )


def _range(out: Writer, first: ast.expr, last: ast.expr, step: int) -> ast.expr:
    """Making a range costs several passes of a small loop, so a fixed one is made once."""
    match first, last:
        case ast.Constant(value=int(start)), ast.Constant(value=int(end)):
            fixed = range(start, end + step, step)
            return (
                out.py("values", values=tuple(fixed))
                if abs(end - start) < _SHORT_LOOP
                else out.constant(fixed)
            )
    return out.py(
        "range(first, last + 1)" if step > 0 else "range(first, last - 1, -1)",
        first=first,
        last=last,
    )


_SHORT_LOOP = 128
_MAKERS: dict[type, str] = {types.Char: "chr", types.Boolean: "bool"}


def _stepwise(out: Writer, node: tree.For) -> Shape:
    """A `for` as the compilers made it, for when the body may assign to the variable."""
    type_ = node.variable.type
    assert isinstance(type_, types.Ordinal)
    start, limit = out.temporary(), out.temporary()
    first, last = expressions.number(out, node.first), expressions.number(out, node.last)
    setup = out.code(
        "start = first; limit = last", start=start, first=first, limit=limit, last=last
    )
    toward, sign = (">", "-") if node.downward else ("<", "+")
    going_on = f"now {toward if node.stops_past_limit else '!='} limit"
    test = out.py(
        f"{going_on} if start is None else start {toward}= limit",
        now=expressions.number(out, node.variable),
        start=start,
        limit=limit,
    )
    low, high = type_.storable
    moved = out.py(f"now {sign} 1", now=expressions.number(out, node.variable))
    moved = numbers.fitted(out, moved, (low - 1, high + 1), type_, tree.Fit.WRAP)
    value = out.py("moved if start is None else start", moved=moved, start=start)
    if maker := _MAKERS.get(type(type_)):
        value = out.py("maker(value)", maker=out.py(maker), value=value)
    return Shape(
        setup,
        test,
        places.store(out, node.variable, value, by=node) + out.code("start = None", start=start),
    )


def _elements(out: Writer, node: tree.ForIn) -> ast.expr:
    collection, type_ = expressions.plain(out, node.collection), node.collection.type
    if isinstance(type_, types.Set):
        maker = out.py(_MAKERS.get(type(type_.element), "abs"))
        return out.py("map(maker, members(bits))", maker=maker, bits=collection)
    if not isinstance(type_, types.Sequence):
        return collection
    return out.py(
        "islice(array, first, None)", array=collection, first=places.first_key(out, node.collection)
    )


def _taking(out: Writer, node: tree.ForIn, element: ast.expr) -> Code:
    with out.receiving(element, node.collection):
        return statements.assignment(out, node.store)
