"""Takes values out of a running program for Python, and puts back what Python has changed.

What Python left alone is not converted back. So an unset element of a subrange stays what it was,
and an Extended keeps its last digits.
"""

from dataclasses import dataclass, replace
from typing import cast

from tornei.analysis import queries
from tornei.analysis.call_graph import closure
from tornei.inputs.plan import Data
from tornei.ir import tree, types
from tornei.program import Program, values
from tornei.runtime.codepage import CodePage
from tornei.runtime.memory import Value, padding
from tornei.runtime.memory.scalars import untracked
from tornei.turbo import TextFile

_PLAIN = types.Ordinal | types.Real | types.String | types.Set | types.Sequence | types.Record


def can_cross(type_: types.Type) -> bool:
    """Tell whether Python can hold a value of this type without losing a pointer or its bytes."""

    def parts(whole: types.Type) -> list[types.Type]:
        return [whole.element] if isinstance(whole, types.Sequence) else queries.parts_of(whole)

    return isinstance(type_, types.Text) or all(
        isinstance(part, _PLAIN)
        and not isinstance(part, types.Object)
        and not queries.has_variants(part)
        for part in closure([type_], parts)
    )


def plain_copy(value: Value) -> Value:
    """Copy a program's value, with plain values in place of the items of a watched run."""
    return [*map(plain_copy, value)] if type(value) is list else untracked(value)


@dataclass
class Exchange:
    tree: tree.Program

    @property
    def code_page(self) -> CodePage:
        return self.tree.code_page

    @property
    def _program(self) -> Program:
        return cast(Program, self)  # `values` asks of a Program only its tree and its code page.

    def taken(self, held: Value, type_: types.Type, part: slice | None = None) -> Data:
        """Convert a value for Python. Of an array, `part` counts from its first element."""
        if isinstance(type_, types.Text):
            return TextFile(held)
        if part and isinstance(type_, types.Sequence):
            held, type_ = held[_padding(type_) :][part], types.OpenArray(type_.element)
        return values.to_python(plain_copy(held), type_, self._program)

    def stored(self, held: Value, type_: types.Type, old: Data, new: Data, start: int = 0) -> Value:
        """Return what a variable holds once `old` has become `new`. A list is changed in place."""
        if isinstance(type_, types.Text) or (type(old) is type(new) and old == new):
            return held
        is_resized = isinstance(type_, types.DynamicArray) and len(held) != len(
            _elements(new, type_)
        )
        if isinstance(type_, types.Sequence) and not is_resized:
            return self._refilled(held, type_, old, _elements(new, type_), start)
        if isinstance(type_, types.Record):
            fields = values.named_fields(type_)
            for name, part in values.by_field(new, type_):
                slot, before = fields[name].slot, old and old[name]
                held[slot] = self.stored(held[slot], fields[name].type, before, part)
            return held
        return values.to_pascal(self._as_text(new), _unchecked(type_), self._program)

    def _refilled(
        self, held: Value, array: types.Sequence, old: Data, new: Data, start: int
    ) -> Value:
        first, old = _padding(array) + start, old or []
        if first + len(new) > len(held):
            raise values.Unfit(new, array)
        for at, part in enumerate(new):
            before = old[at] if at < len(old) else None
            held[first + at] = self.stored(held[first + at], array.element, before, part)
        return held

    def _as_text(self, value: Data) -> Data:
        return self.code_page.to_user(value.decode("latin-1")) if type(value) is bytes else value


def _padding(array: types.Sequence) -> int:
    return padding(array.index.low) if isinstance(array, types.Array) else 0


def _elements(value: Data, array: types.Sequence) -> list[Data]:
    if not isinstance(value, list | str | bytes):
        raise values.Unfit(value, array)
    return list(value)


def _unchecked(type_: types.Type) -> types.Type:
    """Widen a subrange to what its variable can hold, as old programs rely on {$R-}."""
    if not isinstance(type_, types.Integer):
        return type_
    low, high = type_.storable
    return replace(type_, low=low, high=high)
