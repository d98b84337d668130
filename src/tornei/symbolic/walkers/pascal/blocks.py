"""Walks FillChar and Move, where they work on whole values or on the characters of strings."""

from __future__ import annotations

from tornei.ir import tree, types
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.text import Text, as_text
from tornei.symbolic.model.values import Unmodelled, Value, number
from tornei.symbolic.terms.arithmetic import remainder, wrapped
from tornei.symbolic.terms.linear import scaled
from tornei.symbolic.terms.term import Expr, bounds
from tornei.symbolic.walkers.pascal import expressions
from tornei.symbolic.walkers.pascal.values import of_ordinal, ordinal
from tornei.symbolic.walkers.pascal.walk import PascalWalk
from tornei.symbolic.walkers.python import helpers


def fill(walk: PascalWalk, target: tree.Expression, *given: tree.Expression) -> None:
    _require_no_effects(target, *given)
    count, filler = (ordinal(expressions.value(walk, part)) for part in given)
    byte = remainder(filler, 256)
    if isinstance(target, tree.Character):
        characters = _Characters(walk, target, count)
        characters.store(texts.of_codes([byte] * bounds(characters.count)[1], characters.count))
    else:
        _require_all_of(walk, target, count)
        expressions.place(walk, target).store(_filled(walk, target.type, byte))


def move(
    walk: PascalWalk, source: tree.Expression, target: tree.Expression, n: tree.Expression
) -> None:
    _require_no_effects(source, target, n)
    count = number(expressions.value(walk, n))
    if isinstance(source, tree.Character) and isinstance(target, tree.Character):
        _Characters(walk, target, count).store(_Characters(walk, source, count).load())
    elif source.type is target.type:
        _require_all_of(walk, target, count)
        expressions.place(walk, target).store(expressions.value(walk, source))
    else:
        raise Unmodelled(f"uses Move from {source.type} to {target.type}")


class _Characters:
    """Some characters of a string, from one of them on."""

    def __init__(self, walk: PascalWalk, first: tree.Character, count: Expr) -> None:
        self._string, type_ = expressions.place(walk, first.string), first.string.type
        position, text = expressions.value(walk, first.index), as_text(self._string.load())
        if not isinstance(type_, types.String) or not type_.capacity or not _has_bytes(text):
            raise Unmodelled("uses Move or FillChar on a kind of string that is not followed")
        self._capacity = type_.capacity
        self._start, self.count = helpers.in_room(walk.library, position, count, type_.capacity)

    def load(self) -> Text:
        return texts.in_room(as_text(self._string.load()), self._start, self.count)

    def store(self, new: Text) -> None:
        old = as_text(self._string.load())
        self._string.store(texts.overwritten(old, self._start, new, self._capacity))


def _has_bytes(text: Text) -> bool:
    return all(bounds(cell)[1] <= 255 for cell in text.cells)


def _require_no_effects(*arguments: tree.Expression) -> None:
    if any(map(tree.has_effects, arguments)):
        raise Unmodelled("gives Move or FillChar an argument that has effects")


def _require_all_of(walk: PascalWalk, whole: tree.Expression, count: Expr) -> None:
    is_followed = isinstance(whole.type, types.Array | types.Record | types.Simple | types.Set)
    if not is_followed or count != walk.program.tree.layouts[whole.type].size:
        raise Unmodelled("uses Move or FillChar on a part of a value, or on more than all of it")


def _filled(walk: PascalWalk, type_: types.Type, byte: Expr) -> Value:
    """Return the value of which every byte is the same."""
    match type_:
        case _ if byte == 0:
            return walk.blank(type_)
        case types.Array(element=element, length=length):
            return (_filled(walk, element, byte),) * length
        case types.Boolean(size=1) if bounds(byte)[1] <= 1:
            return of_ordinal(byte, type_)
        case types.Char() | types.Integer() if type_.bounds == type_.storable:
            whole = wrapped(scaled(256**type_.size // 255, byte), *type_.storable)
            return of_ordinal(whole, type_)
    raise Unmodelled(f"uses FillChar to give {type_} bytes that are not zero")
