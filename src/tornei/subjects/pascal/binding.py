"""A binding passes a value from a case to one parameter or global, and reads its result back."""

from collections.abc import Iterator

from tornei.inputs.plan import USUAL_SIZE, Case, Data, Slot, filler
from tornei.inputs.shapes import Entry, Fixed, Group
from tornei.ir import types
from tornei.ir.symbols import Mode, Variable
from tornei.program import Program, values
from tornei.program.calling import Instance
from tornei.runtime.errors import PascalError
from tornei.runtime.memory import padding
from tornei.subjects.data import Padded
from tornei.subjects.lent import Lent
from tornei.subjects.pascal.forms import Form
from tornei.subjects.pascal.parts import element_count, first_index
from tornei.subjects.pascal.ranges import domain_of

# Blanks that can be told from any value that a routine stores.
_UNTOUCHED = {kind: type("Untouched", (kind,), {}) for kind in (int, float, str)}


class OutputBinding:
    """Binds an output parameter, which gets a blank. Of an array, the stored part comes back."""

    def __init__(self, variable: Variable, program: Program) -> None:
        self.variable, self._type, self._program = variable, variable.type, program
        self.types: dict[int, types.Type] = {}  # The type of each slot.

    def given(self, case: Case, instance: Instance | None = None) -> Data:
        blank = values.blank(self._type, self._program)
        kind = _UNTOUCHED.get(type(blank[-1])) if isinstance(self._type, types.Array) else None
        return [kind(blank[-1])] * len(blank) if kind else blank

    def taken_back(self, value: Data, count: int | None) -> Data:
        if not isinstance(self._type, types.Array):
            return values.to_python(value, self._type, self._program)
        value = value[padding(self._type.index.low) :]
        stored = [at for at, part in enumerate(value) if type(part) not in _UNTOUCHED.values()]
        parts = self._in_python(list(map(_plain, value)), self._type.element)
        if len(stored) == len(value):
            return self._whole(parts)
        skipped = int(self._type.index.low == 0 and stored[:1] == [1])
        return Padded(parts, skipped, stored[-1] + 1 if stored else 0)

    def _whole(self, parts: list[Data]) -> list[Data]:
        """Return a full array. One of Char is Padded, so that a port may give a str for it."""
        is_text = isinstance(getattr(self._type, "element", None), types.Char)
        return Padded(parts, 0, len(parts)) if is_text else parts

    def _in_python(self, elements: list[Data], type_: types.Type) -> list[Data]:
        if type(type_) in (types.Integer, types.Boolean):
            return elements
        return [values.to_python(element, type_, self._program) for element in elements]


def _plain(value: Data) -> Data:
    return type(value).__bases__[0](value) if type(value) in _UNTOUCHED.values() else value


class Binding(OutputBinding):
    """Binds a variable that the input gives a value. Of an array, the given part comes back."""

    def __init__(self, variable: Variable, program: Program, group: Group, form: Form) -> None:
        super().__init__(variable, program)
        type_, size = variable.type, element_count(group, form.plain)
        self.template = form.made(self._template(form.plain, iter(group.entries), size))
        self._filled = filler(self.template)
        self._lent: Lent | None = None  # What the latest call was given, if it was no plain value.
        if isinstance(type_, types.Array):
            self._start = (
                first_index(group, form.plain) - type_.index.low + padding(type_.index.low)
            )

    def _template(
        self, type_: types.Type, entries: Iterator[Entry], size: int | None = None
    ) -> Data:
        if isinstance(type_, types.Sequence):
            size = getattr(type_, "length", USUAL_SIZE) if size is None else size
            return [self._template(type_.element, entries) for _ in range(size)]
        if isinstance(type_, types.Record):
            named = values.named_fields(type_).items()
            return values.Record((name, self._template(f.type, entries)) for name, f in named)
        entry, domain = next(entries), domain_of(type_, self._program, False)
        if isinstance(entry, Slot):
            self.types[entry.index] = type_
        return domain.scale.parse(entry) if isinstance(entry, Fixed) else entry

    def given(self, case: Case, instance: Instance | None = None) -> Data:
        type_, program = self._type, self._program
        try:
            if isinstance(value := self._filled(case), Lent):
                assert instance
                self._lent = value
                return value.for_pascal(instance)
            if not isinstance(type_, types.Array):
                return values.to_pascal(value, type_, program)
            parts = values.elements_to_pascal(value, type_.element, program)
        except values.Unfit as unfit:
            raise PascalError(201, str(unfit)) from None
        array = values.blank(type_, program)
        array[self._start : self._start + len(parts)] = parts
        return array

    def taken_back(self, value: Data, count: int | None) -> Data:
        """Return the result. `count` is the array's count afterwards, if that can change."""
        is_followed = getattr(self._type, "target", None) or (
            self.variable.mode is Mode.VAR and isinstance(self._type, types.Pointer)
        )
        if self._lent and not is_followed and not isinstance(self._type, types.Record):
            return self._lent.content
        if not isinstance(self._type, types.Array):
            return values.to_python(value, self._type, self._program)
        stop = self._start + max(len(self.template), count or 0)
        parts = self._in_python(value[self._start : stop], self._type.element)
        return self._whole(parts) if count is None else Padded(parts, 0, max(count, 0))
