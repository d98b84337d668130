"""Single characters of a string, which a loop that edits it holds as a list meanwhile."""

from __future__ import annotations

import ast

from tornei.emit import expressions
from tornei.emit.writer import Code, Writer
from tornei.semantics import tree, types
from tornei.semantics.tree import Expression


def capacity_of(text: Expression) -> int | None:
    return text.type.capacity if isinstance(text.type, types.String) else 1


def character(out: Writer, place: tree.Character) -> ast.expr:
    text, index = expressions.plain(out, place.string), expressions.plain(out, place.index)
    if is_spread(out, place.string):
        index, i = out.once(index)
        slowly = out.py_at(
            place,
            "character(from_letters(s), i, capacity)",
            s=text,
            i=i,
            capacity=capacity_of(place.string),
        )
        return out.py(
            "s[i] if inside else slowly",
            s=text,
            i=i,
            inside=_is_a_letter(out, place, text, index, i),
            slowly=slowly,
        )
    if place.inside:
        return out.py("text[index - 1]", text=text, index=index)
    (index, i), (text, s) = out.once(index), out.once(text)
    if place.index.bounds and place.index.bounds[0] > 0:
        inside = out.py("index <= len(text)", index=index, text=text)
    else:
        inside = out.py("len(text) >= index and i > 0", index=index, text=text, i=i)
    template = "s[i - 1] if inside else character(s, i, capacity)"
    return out.py_at(place, template, s=s, i=i, inside=inside, capacity=capacity_of(place.string))


def with_character(out: Writer, place: tree.Character, new: ast.expr) -> ast.expr:
    return out.py_at(
        place,
        "with_character(text, index, capacity, new)",
        text=expressions.plain(out, place.string),
        index=expressions.plain(out, place.index),
        capacity=capacity_of(place.string),
        new=new,
    )


def is_spread(out: Writer, text: Expression) -> bool:
    return isinstance(text, tree.VariableRef) and text.variable in out.function.spread


def _is_a_letter(
    out: Writer, place: tree.Character, letters: ast.expr, index: ast.expr, again: ast.expr
) -> ast.expr:
    if place.inside:
        return out.py("True")
    positive = place.index.bounds and place.index.bounds[0] > 0
    template = "index < len(letters)" if positive else "index < len(letters) and again > 0"
    return out.py(template, index=index, again=again, letters=letters)


def store_letter(out: Writer, place: tree.Character, new: ast.expr) -> Code:
    """Into a string that is held as a list."""
    steps: list[ast.expr] = []
    letters, index = expressions.plain(out, place.string), expressions.plain(out, place.index)
    index, new = (
        each if isinstance(each, ast.Name | ast.Constant) else out.kept(each, steps)
        for each in (index, new)
    )
    slowly = out.py_at(
        place,
        "as_letters(with_character(from_letters(letters), index, capacity, new))",
        letters=letters,
        index=index,
        capacity=capacity_of(place.string),
        new=new,
    )
    template = "if inside: letters[index] = new\nelse: letters[:] = slowly"
    inside = _is_a_letter(out, place, letters, index, index)
    return out.evaluated(steps) + out.code(
        template, inside=inside, letters=letters, index=index, new=new, slowly=slowly
    )
