"""Emits loops, as Python's own wherever those behave the same."""

from __future__ import annotations

import ast
from functools import cache, partial
from typing import NamedTuple

from tornei.analysis.bounds import with_offset
from tornei.emit import (
    accumulators,
    assignments,
    branches,
    deferred_reads,
    expressions,
    hoisting,
    numbers,
    places,
    sequences,
    statements,
    strings,
)
from tornei.emit.writer import Code, LoopExits, Preheader, Writer, flat
from tornei.ir import tree, types
from tornei.ir.symbols import Storage

_SHORT_LOOP = 128  # Up to here a tuple is quicker to go through than a range.
_MAKERS: dict[type, str] = {types.Char: "chr", types.Boolean: "bool"}  # From their numbers.

# Python 3.11 speeds a function up after a few plain jumps back, which `while test` does not make.
# The main function makes them as it starts, and so can have the quicker form.
WARMING_UP = "for _ in (0,) * 8: pass"
_WHILE = "while True: body"
# A step is taken from an iterator, which costs a third of what counting down would.
_WHILE_STEPS_LAST = """
for _ in steps:
    body
else: raise OutOfSteps
"""
_FOR_WHILE_STEPS_LAST = """
for target in compress(values, steps): body
else: step
"""


class LoopForm(NamedTuple):
    """Any loop can run as `setup` and then, for as long as `test` holds, `opening` and the body."""

    setup: Code
    test: ast.expr
    opening: Code
    until: ast.expr | None = None  # Tested after the body.


def loop(out: Writer, node: tree.Loop) -> Code:
    if not out.optimize:
        return _loop(out, node)
    out.function.preheaders.append(preheader := Preheader(out.program.may_change[node]))
    emit_loop = _loop if out.instruments.hooks else _with_strings_as_lists
    made = accumulators.around(out, node, partial(emit_loop, out, node))
    out.function.preheaders.pop()
    return preheader.code + made


def _with_strings_as_lists(out: Writer, node: tree.Loop) -> Code:
    """Hold the strings that a loop edits as lists, or each `s[i] := c` would copy a whole one."""
    here = out.function
    texts = [text for text in out.program.edited[node] if text not in here.strings_as_lists]
    texts = [text for text in texts if not deferred_reads.may_hold_error(out, text)]
    here.strings_as_lists.update(texts)
    made = _loop(out, node)
    here.strings_as_lists.difference_update(texts)
    for text in texts:
        template = "text = as_letters(text); end = len(text)\nmade\ntext = from_letters(text)"
        made = out.code(template, text=out.rebound(text), end=out.name(text, "_end"), made=made)
    return made


def _loop(out: Writer, node: tree.Loop) -> Code:
    if isinstance(node, tree.For) and not node.counter_may_change:
        return _counted(out, node)
    if isinstance(node, tree.ForIn):
        element = out.temporary()
        return _for(out, node, element, _elements(out, node), _taking(out, node, element))
    setup, test, opening, until = general_form(out, node)
    closing = out.code("if until: break", until=until) if until else []
    testing, body = _leaving_unless(out, test), opening + _body(out, node, closing) + closing
    if out.instruments.steps:
        return setup + out.code(_WHILE_STEPS_LAST, body=testing + body)
    if out.function.is_main and all(isinstance(line, ast.If) for line in testing):
        return setup + out.code("while test: body", test=test, body=body)
    return setup + out.code(_WHILE, body=testing + body)


def _leaving_unless(out: Writer, test: ast.expr) -> Code:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return flat(_leaving_unless(out, operand) for operand in test.values)
    first, rest = sequences.opened(test)
    return first + out.code("if not rest: break", rest=rest)


def _for(out: Writer, node: tree.Loop, target: ast.expr, values: ast.expr, opening: Code) -> Code:
    body = opening + _body(out, node, [])
    template = _FOR_WHILE_STEPS_LAST if out.instruments.steps else "for target in values: body"
    return out.code(template, target=target, values=values, body=body, step=step(out))


def _body(out: Writer, node: tree.Loop, closing: Code) -> Code:
    outer = out.function.exits
    out.function.exits = LoopExits(out.code("break"), closing + out.code("continue"))
    made = branches.reached(out, node, "loop") + statements.block(out, node.body)
    out.function.exits = outer
    return made


def step(out: Writer) -> Code:
    return out.code("if not next(steps, False): raise OutOfSteps") if out.instruments.steps else []


def general_form(out: Writer, node: tree.Loop) -> LoopForm:
    match node:
        case tree.While():
            return LoopForm([], expressions.plain(out, node.condition), [])
        case tree.Repeat():
            with out.attributed_to(node.condition):
                until = expressions.plain(out, node.condition)
            return LoopForm([], out.py("True"), [], until)
        case tree.For():
            return _stepwise(out, node)
    values, element = out.temporary(), out.temporary()
    setup = out.code("values = iter(elements)", values=values, elements=_elements(out, node))
    test = out.py("(element := next(values, values)) is not values", element=element, values=values)
    return LoopForm(setup, test, _taking(out, node, element))


def _counted(out: Writer, node: tree.For) -> Code:
    with strings.fetching(out, node) as reads:
        if made := _through_string(out, node, reads):
            return made
        values, counter = _values(out, node), out.temporary()
        match storing := places.store(out, node.variable, counter, by=node):
            case [ast.Assign(targets=[variable], value=value)] if value is counter:
                return _for(out, node, variable, values, strings.fetch_once(out, reads))
        return _for(out, node, counter, values, storing)


def _through_string(out: Writer, node: tree.For, reads: list[tree.Character]) -> Code:
    """Emit `for i := 1 to Length(s)` as a loop over the characters, if it reads each `s[i]`."""
    counter = tree.variable_of(node.variable)
    if not reads or not counter or not out.is_unwatched or not _covers_string(node):
        return []
    uses = sum(tree.variable_of(part) is counter for part in tree.walk(*node.body))
    needs_counter = uses > len(reads) or not counter.only_counts
    if node.downward and (needs_counter or not strings.capacity_of(reads[0].string)):
        return []
    text, letter = expressions.plain(out, reads[0].string), strings.stand_in(out, reads)
    if not needs_counter:
        return _for(out, node, letter, out.py("s[::-1]" if node.downward else "s", s=text), [])
    both = out.py("counter, letter", counter=out.rebound(counter), letter=letter)
    return _for(out, node, both, out.py("enumerate(text, 1)", text=text), [])


def _covers_string(node: tree.For) -> bool:
    """Tell whether a loop with a plain counter goes from 1 to a length, or the other way."""
    match node.variable, node.ends[0], with_offset(node.ends[1]):
        case tree.VariableRef(variable=counter), tree.Literal(value=1), (tree.Unary(), 0):
            return counter.storage is Storage.PLAIN
    return False


def _values(out: Writer, node: tree.For) -> ast.expr:
    with hoisting.outside(out, -1):
        is_fixed = all(isinstance(end, tree.Literal) for end in node.ends)
        made = partial(_range, out, node)
        values = made() if is_fixed else hoisting.early(out, list(node.ends), made)
    maker = _MAKERS.get(type(node.variable.type))
    return out.py("map(maker, values)", maker=out.py(maker), values=values) if maker else values


def _range(out: Writer, node: tree.For) -> ast.expr:
    """Emit the values of a `for`.

    Making a range costs several passes. So a constant one is made once, and the short ones that
    count from a small constant are looked up.
    """
    first, last = expressions.number(out, node.first), expressions.number(out, node.last)
    step = -1 if node.downward else 1
    general = "range(first, last + 1)" if step > 0 else "range(first, last - 1, -1)"
    match (first, last)[::step]:
        case ast.Constant(value=int(low)), ast.Constant(value=int(high)):
            fixed = range(low, high + 1)[::step]
            is_short = abs(high - low) < _SHORT_LOOP
            return out.py("values", values=tuple(fixed)) if is_short else out.constant(fixed)
        case ast.Constant(value=int(low)) as start, end if out.optimize and 0 <= low <= 2:
            end, again = out.once(end)
            ends = dict(zip(("first", "last"), (start, again)[::step], strict=True))
            template = f"table[again] if end < {_SHORT_LOOP} and again >= 0 else {general}"
            table = out.constant(_short_ranges(low, step))
            return out.py(template, table=table, end=end, again=again, **ends)
    return out.py(general, first=first, last=last)


@cache
def _short_ranges(low: int, step: int) -> list[tuple[int, ...]]:
    """List the values of a loop by its higher end."""
    return [tuple(range(low, high + 1))[::step] for high in range(_SHORT_LOOP)]


def _stepwise(out: Writer, node: tree.For) -> LoopForm:
    """Emit a `for` as the original compilers did, for a body that may assign to the counter.

    `start` holds the first value until the first pass has taken it, and None from then on.
    """
    start, limit = out.temporary(), out.temporary()
    first, last = expressions.number(out, node.first), expressions.number(out, node.last)
    code = partial(out.code, start=start, limit=limit)
    setup = code("start = first; limit = last", first=first, last=last)
    toward = ">" if node.downward else "<"
    going_on = f"now {toward if node.stops_past_limit else '!='} limit"
    template = f"{going_on} if start is None else start {toward}= limit"
    test = out.py(template, now=expressions.number(out, node.variable), start=start, limit=limit)
    storing = places.store(out, node.variable, _next_value(out, node, start), by=node)
    return LoopForm(setup, test, storing + code("start = None"))


def _next_value(out: Writer, node: tree.For, start: ast.expr) -> ast.expr:
    type_, now = node.variable.type, expressions.number(out, node.variable)
    assert isinstance(type_, types.Ordinal)
    moved = numbers.wrapped(out, out.py("now - 1" if node.downward else "now + 1", now=now), type_)
    value = out.py("moved if start is None else start", moved=moved, start=start)
    maker = _MAKERS.get(type(type_))
    return out.py("maker(value)", maker=out.py(maker), value=value) if maker else value


def _elements(out: Writer, node: tree.ForIn) -> ast.expr:
    collection, type_ = expressions.plain(out, node.collection), node.collection.type
    if isinstance(type_, types.Set):
        maker = out.py(_MAKERS.get(type(type_.element), "abs"))
        return out.py("map(maker, members(bits))", maker=maker, bits=collection)
    if not isinstance(type_, types.Sequence):
        return collection
    first = places.first_key(out, node.collection)
    return out.py("islice(array, first, None)", array=collection, first=first)


def _taking(out: Writer, node: tree.ForIn, element: ast.expr) -> Code:
    with out.receiving(element, node.collection):
        return assignments.assignment(out, node.store)
