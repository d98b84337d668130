"""Takes values out of a running program for Python, and puts back what Python has changed.

What Python left alone is not converted back. So an unset element of a subrange stays what it was,
and an Extended keeps its last digits. Values are copied, but what a pointer points to is one Python
object for the whole run, so that lists, trees and rings keep their shape.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import zip_longest
from typing import cast, get_args

from tornei.analysis import queries
from tornei.analysis.call_graph import closure
from tornei.analysis.queries import holds_pointers
from tornei.inputs.plan import Data
from tornei.ir import tree, types
from tornei.porting import objects
from tornei.program import Program, values
from tornei.program.values import is_a_file, name_key
from tornei.runtime.memory import Value, padding
from tornei.runtime.memory.scalars import untracked
from tornei.subjects.data import Adapter, as_data, is_ref
from tornei.turbo import BinaryFile, Ref, TextFile

_SIMPLE = types.Ordinal | types.Real | types.String | types.Set
_WHOLE = types.Sequence | types.Record


def _inner_types(whole: types.Type) -> list[types.Type]:
    if isinstance(whole, types.Pointer):
        return [whole.target] if whole.target else []
    return queries.types_within(whole)


def can_cross(type_: types.Type, program: tree.Program) -> bool:
    """Tell whether Python can hold a value of this type, and lose none of its bytes or names."""
    if isinstance(type_, types.File) and type_.element:
        is_buffered = program.dialect.has_standard_files  # Python has no hold on `f^`.
        is_plain = can_cross(type_.element, program) and not holds_pointers(type_.element)
        return is_plain and not is_buffered
    aimed = _aimed_by_hand(program) if holds_pointers(type_) else set()
    return is_a_file(type_) or all(
        isinstance(part.target, _SIMPLE | _WHOLE) and part.target not in aimed
        if isinstance(part, types.Pointer)
        else isinstance(part, _SIMPLE | _WHOLE)
        and not (isinstance(part, types.Object) or queries.has_variants(part))
        for part in closure([type_], _inner_types)
    )


@lru_cache(maxsize=1)
def _aimed_by_hand(program: tree.Program) -> set[types.Type | None]:
    """Return the targets of the pointers that may come from `@`, a cast or arithmetic."""
    return {types.CHAR, *map(_aimed_at, tree.walk(*program.statements))}


def _aimed_at(node: tree.Node) -> types.Type | None:
    match node:
        case tree.Convert(operand=tree.Literal()):
            return None
        case (
            tree.Convert(type=types.Pointer(target=target), operand=source)
            | tree.Overlay(type=types.Pointer(target=target), place=source)
        ):
            return None if getattr(source.type, "target", None) is target else target
        case tree.Stepped(type=types.Pointer(target=target)):
            return target
    return None


def plain_copy(value: Value) -> Value:
    """Copy a value that has no pointers, with plain values in place of a watched run's items."""
    if type(value) is not list:
        return untracked(value)
    is_flat = set(map(type, value)) <= {int, float, str, bool, type(None)}
    return value.copy() if is_flat else [*map(plain_copy, value)]


@dataclass(frozen=True, eq=False)
class _Link:
    """Stands for a pointer in a snapshot, which does not follow it."""

    target: Data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Link) and self.target is other.target


@dataclass
class _Twin:
    """This is a variable on the heap, and the object that Python has for it."""

    node: Value
    type: types.Type
    own: Data
    snapshot: Data = None  # Of the object, when the two last agreed.


class Exchange:
    def __init__(self, program: tree.Program, classes: Iterable[type]) -> None:
        self.classes = {name_key(kind.__name__): kind for kind in classes}  # The ports' own.
        self.tree, self.code_page = program, program.code_page
        self._program = cast(Program, self)  # `values` asks of a Program only those two.
        self._adapter_for = cache(Adapter(self.code_page).of)
        self._twins: dict[int, _Twin] = {}  # By the ids of both the node and the object.
        self._hints: dict[types.Type, Data] = {}  # The port's own type for each target.
        self._lent: list[_Twin] = []  # Those that the current call can reach.
        self._is_lent: set[int] = set()

    def forget(self) -> None:
        self._twins.clear()

    # From Pascal to Python

    def given(self, held: Value, type_: types.Type, hint: Data, part: slice | None = None) -> Data:
        """Convert a value to the type in `hint`. Of an array, `part` counts from its start."""
        if isinstance(type_, types.Text):
            return TextFile(held)
        if isinstance(type_, types.File):
            return _LentFile(held, type_.element or types.BYTE, self)
        if part and isinstance(type_, types.Sequence):
            held, type_ = held[_padding(type_) :][part], _open_array(type_.element)
        if not holds_pointers(type_):
            value = values.to_python(plain_copy(held), type_, self._program)
            return adapt(value) if (adapt := self._adapter_for(hint)) else value
        if is_ref(hint):
            return Ref(self.given(held, type_, inner_hint(hint)))
        if isinstance(type_, types.Pointer):
            return None if held is None else self._twin_of(held, type_, inner_hint(hint)).own
        self._fill(own := objects.empty(type_, hint), held, type_, hint)
        return own

    def _twin_of(self, node: Value, pointer: types.Pointer, hint: Data) -> _Twin:
        assert pointer.target
        if type(node) is not list:
            raise values.Unfit("a block of bytes", pointer)
        if not (twin := self._twins.get(id(node))):
            twin = _Twin(node, pointer.target, objects.empty(pointer.target, hint))
            self._twins[id(node)] = self._twins[id(twin.own)] = twin
        self._hints[pointer.target] = self._hints.get(pointer.target) or hint
        return self._lend(twin)

    def _lend(self, twin: _Twin) -> _Twin:
        if id(twin) not in self._is_lent:
            self._is_lent.add(id(twin))
            self._lent.append(twin)
        return twin

    def give_targets(self) -> dict[int, Data]:
        """Fill in all that the given pointers lead to. Return the objects, by their nodes' ids."""
        for twin in self._lent:  # It grows, and so a long list needs no deep recursion.
            if twin.node:  # Dispose empties it.
                self._fill(twin.own, twin.node, twin.type, self._hints.get(twin.type))
                twin.snapshot = self.snapshot(twin.own, twin.type)
        return {id(twin.node): twin.own for twin in self._lent}

    def _fill(self, own: Data, held: Value, type_: types.Type, hint: Data) -> None:
        if isinstance(type_, types.Record):
            for field, name, inner in objects.fields(own, type_):
                objects.put(own, name, self.given(held[field.slot], field.type, inner))
        elif not types.is_aggregate(type_):
            own.value = self.given(held[0], type_, inner_hint(hint))
        elif holds_pointers(element := cast(types.Sequence, type_).element):
            inner = inner_hint(hint)
            own[:] = [self.given(one, element, inner) for one in held[_padding(type_) :]]
        else:
            own[:] = self.given(held, type_, hint)

    # From Python to Pascal

    def snapshot(self, value: Data, type_: types.Type) -> Data:
        """Copy a Python value as far as its pointers, to tell later what has changed."""
        if not holds_pointers(type_):
            return None if is_a_file(type_) else as_data(value)
        if isinstance(value, Ref) and not _is_a_target(value, type_):
            return self.snapshot(value.value, type_)
        if isinstance(type_, types.Sequence):
            return [self.snapshot(one, type_.element) for one in _elements(value, type_)]
        if isinstance(type_, types.Record):
            return [self.snapshot(one, field.type) for field, one in objects.parts(value, type_)]
        return _Link(value)

    def stored(self, held: Value, type_: types.Type, old: Data, new: Data, start: int = 0) -> Value:
        """Return what a variable holds, given its snapshots before and after. A list is changed."""
        is_same = old is not None and type(old) is type(new) and old == new
        if is_same or is_a_file(type_):
            return held
        match type_:
            case types.Pointer():
                return self._node_of(new.target, type_)
            case types.DynamicArray() if len(elements := _elements(new, type_)) != len(held):
                blank = self.tree.layouts[type_.element].new
                return self._refilled([blank() for _ in elements], type_, None, elements, 0)
            case types.Sequence():
                return self._refilled(held, type_, old, _elements(new, type_), start)
            case types.Record():
                before = dict(objects.parts(old, type_)) if old else {}
                for field, one in objects.parts(new, type_):
                    held[field.slot] = self.stored(
                        held[field.slot], field.type, before.get(field), one
                    )
                return held
        return values.to_pascal(self._as_text(new), _unchecked(type_), self._program)

    def _refilled(
        self, held: Value, array: types.Sequence, old: Data, new: list[Data], start: int
    ) -> Value:
        first, before = _padding(array) + start, _elements(old or [], array)
        if first + len(new) > len(held):
            raise values.Unfit(new, array)
        for at, (was, one) in enumerate(zip_longest(before[: len(new)], new), first):
            if was is not one or one is None:
                held[at] = self.stored(held[at], array.element, was, one)
        return held

    def _node_of(self, own: Data, pointer: types.Pointer) -> Value:
        """Return the variable for an object. One that Python has made gets a new variable."""
        if own is None:
            return None
        if not (twin := self._twins.get(id(own))):
            assert pointer.target
            blank = self.tree.layouts[pointer.target].new()
            node = blank if types.is_aggregate(pointer.target) else [blank]
            twin = self._twins[id(own)] = _Twin(node, pointer.target, own)
            if objects.can_be_filled(own, pointer.target):
                self._twins[id(node)] = twin
        if twin.type is not pointer.target:
            raise values.Unfit(own, pointer)
        return self._lend(twin).node

    def store_targets(self) -> None:
        """Put back all that was given through pointers, and all that Python has linked to it."""
        try:
            for twin in self._lent:
                if twin.node:
                    old, twin.snapshot = twin.snapshot, self.snapshot(twin.own, twin.type)
                    if types.is_aggregate(twin.type):
                        self.stored(twin.node, twin.type, old, twin.snapshot)
                    else:
                        twin.node[0] = self.stored(twin.node[0], twin.type, old, twin.snapshot)
        finally:
            self._lent.clear()
            self._is_lent.clear()

    def _as_text(self, value: Data) -> Data:
        return self.code_page.to_user(value.decode("latin-1")) if type(value) is bytes else value


class _LentFile(BinaryFile):
    """This is a file of the Pascal's, whose elements are converted as they are read and written."""

    def __init__(self, raw: Value, element: types.Type, exchange: Exchange) -> None:
        self.raw, self._element, self._exchange = raw, element, exchange

    def read(self) -> Data:
        hint = self._exchange.classes.get(name_key(self._element.name))
        return self._exchange.given(super().read(), self._element, hint)

    def write(self, value: object) -> None:
        exchange, element = self._exchange, self._element
        blank, new = exchange.tree.layouts[element].new(), exchange.snapshot(value, element)
        super().write(exchange.stored(blank, element, None, new))


def _is_a_target(ref: Ref[Data], type_: types.Type) -> bool:
    """Tell whether a Ref is the simple variable that is pointed to, and not the pointer's box."""
    is_to_simple = isinstance(type_, types.Pointer) and isinstance(type_.target, _SIMPLE)
    return is_to_simple and not isinstance(ref.value, Ref | None)


def inner_hint(hint: Data) -> Data:
    """Return the X of `list[X]`, `Ref[X]` or `X | None`."""
    return next(iter(get_args(hint)), hint)


@lru_cache(maxsize=256)
def _open_array(element: types.Type) -> types.OpenArray:
    return types.OpenArray(element)


def _padding(array: types.Type) -> int:
    return padding(array.index.low) if isinstance(array, types.Array) else 0


def _elements(value: Data, array: types.Sequence) -> list[Data]:
    if not isinstance(value, list | tuple | str | bytes | bytearray):
        raise values.Unfit(value, array)
    return list(value)


def _unchecked(type_: types.Type) -> types.Type:
    """Widen a subrange to what its variable can hold, as old programs rely on {$R-}."""
    if not isinstance(type_, types.Integer) or type_.bounds == type_.storable:
        return type_
    low, high = type_.storable
    return replace(type_, low=low, high=high)
