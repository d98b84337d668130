"""Emits access to the characters of a string, which a loop that edits it holds as a list."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from tornei.emit import deferred_reads, expressions, hoisting
from tornei.emit.writer import Code, Writer
from tornei.ir import tree, types
from tornei.ir.tree import Expression


def capacity_of(text: Expression) -> int | None:
    return text.type.capacity if isinstance(text.type, types.String) else 1


def character(out: Writer, place: tree.Character) -> ast.expr:
    if place in out.function.fetched:
        return out.function.fetched[place]
    text = expressions.plain(out, place.string)
    index = out.guarded.get(place) or expressions.plain(out, place.index)
    if is_held_as_list(out, place.string):
        return _letter(out, place, text, index)
    if place.inside:
        return out.py("text[key]", text=text, key=_from_zero(out, index))
    (index, i), (text, s) = out.once(index), out.once(text)
    test = "index <= end" if _is_positive(place.index) else "end >= index and i > 0"
    inside = out.py(test, index=index, end=length(out, place.string, text), i=i)
    template = "s[i - 1] if inside else character(s, i, capacity)"
    return out.py_at(place, template, s=s, i=i, inside=inside, capacity=capacity_of(place.string))


@contextmanager
def fetching(out: Writer, loop: tree.For) -> Iterator[list[tree.Character]]:
    """Yield the reads of `s[i]` that can be made as a pass opens, and forget them afterwards."""
    is_plain = out.optimize and not out.instruments.hooks and _is_positive(loop.ends[0])
    yield (reads := _reads_at_counter(out, loop) if is_plain else [])
    for read in reads:
        out.function.fetched.pop(read, None)


def fetch_once(out: Writer, reads: list[tree.Character]) -> Code:
    """Emit what opens a pass of a `for` that reads `s[i]` several times: one read for them all."""
    if len(reads) < 2:
        return []
    value = character(out, reads[0])
    return out.code("letter = value", letter=stand_in(out, reads), value=value)


def stand_in(out: Writer, reads: list[tree.Character]) -> ast.expr:
    """Return a new name, which from now on is emitted for each of these reads."""
    letter = out.temporary()
    out.function.fetched |= dict.fromkeys(reads, letter)
    return letter


def _reads_at_counter(out: Writer, loop: tree.For) -> list[tree.Character]:
    """Find each `s[i]` that is inside its string, which the loop then cannot change."""
    counter = tree.variable_of(loop.variable)
    return [
        node
        for node in tree.walk(*loop.body)
        if isinstance(node, tree.Character) and node.inside
        if counter and tree.variable_of(node.index) is counter
        if not is_held_as_list(out, node.string)
        if not deferred_reads.may_hold_error(out, tree.variable_of(node.string))
    ]


def _from_zero(out: Writer, index: ast.expr) -> ast.expr:
    match index:
        case ast.BinOp(counter, ast.Add(), ast.Constant(1)):
            return counter
        case ast.BinOp(counter, ast.Sub(), ast.Constant(int(back))):
            return out.py("counter - back", counter=counter, back=back + 1)
    return out.py("index - 1", index=index)


def length(out: Writer, text: Expression, value: ast.expr) -> ast.expr:
    """Emit the length of a string that has been emitted as `value`."""
    template = "len(value) - 1" if is_held_as_list(out, text) else "len(value)"
    return hoisting.early(out, [text], lambda: out.py(template, value=value))


def _letter(out: Writer, place: tree.Character, letters: ast.expr, index: ast.expr) -> ast.expr:
    index, i = out.once(index)
    inside = _is_a_letter(out, place, index, i)
    template = "s[i] if inside else character(from_letters(s), i, capacity)"
    capacity = capacity_of(place.string)
    return out.py_at(place, template, s=letters, i=i, inside=inside, capacity=capacity)


def _is_positive(index: Expression) -> bool:
    return index.bounds is not None and index.bounds[0] > 0


def with_character(out: Writer, place: tree.Character, new: ast.expr) -> ast.expr:
    return out.py_at(
        place,
        "with_character(text, index, capacity, new)",
        text=expressions.plain(out, place.string),
        index=expressions.plain(out, place.index),
        capacity=capacity_of(place.string),
        new=new,
    )


def is_held_as_list(out: Writer, text: Expression) -> bool:
    return tree.variable_of(text) in out.function.strings_as_lists


def _end(out: Writer, text: Expression) -> ast.expr:
    """Emit the variable that holds the length of a string's list."""
    assert isinstance(text, tree.VariableRef)
    return out.name(text.variable, "_end")


def _is_a_letter(out: Writer, place: tree.Character, index: ast.expr, again: ast.expr) -> ast.expr:
    if place.inside:
        return out.py("True")
    test = "index < end" if _is_positive(place.index) else "index < end and again > 0"
    return out.py(test, index=index, again=again, end=_end(out, place.string))


def store_letter(out: Writer, place: tree.Character, new: ast.expr) -> Code:
    """Emit the store of a character in a string that is held as a list."""
    steps: list[ast.expr] = []
    letters = expressions.plain(out, place.string)
    index = out.named_value(expressions.plain(out, place.index), steps)
    parts = {"letters": letters, "index": index, "new": out.named_value(new, steps)}
    template = "as_letters(with_character(from_letters(letters), index, capacity, new))"
    slowly = out.py_at(place, template, capacity=capacity_of(place.string), **parts)
    inside = _is_a_letter(out, place, index, index)
    template = "if inside: letters[index] = new\nelse: letters[:] = slowly; end = len(letters)"
    end = _end(out, place.string)
    return out.evaluated(steps) + out.code(template, inside=inside, slowly=slowly, end=end, **parts)
