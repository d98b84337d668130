"""Defines the arguments that are no plain values: bytes with no type, and linked records.

Each side is lent one in its own form, and what that holds after the call is a result.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple, cast, get_args

from tornei.inputs.plan import Data
from tornei.ir import types
from tornei.program import Program, values
from tornei.program.calling import Instance
from tornei.program.pointers import BackLink, Memory
from tornei.runtime.memory import Address, Value, View
from tornei.runtime.memory.addresses import RAW
from tornei.runtime.memory.aggregates import Row
from tornei.runtime.memory.scalars import LETTER
from tornei.subjects.data import Conversion, Holder
from tornei.turbo import Ref, layout

_ROOM_AFTER_TEXT = 512  # Callers of StrCat and its kin leave room, and so do we.


class Wish(NamedTuple):
    """Says how a port wants an argument."""

    hint: Data
    convert: Conversion  # Makes a plain value into the annotated type.
    namespace: Mapping[str, Data]  # The globals of the port's module.

    def names(self, *kinds: object) -> bool:
        """Tell whether the annotation is one of these, alone or with `| None`."""
        hints = self.hint, *(get_args(self.hint) if type(None) in get_args(self.hint) else ())
        return any(getattr(hint, "__origin__", hint) in kinds for hint in hints)


class Lent(Holder, ABC):
    @abstractmethod
    def for_pascal(self, instance: Instance) -> Value: ...

    @abstractmethod
    def for_port(self, wish: Wish) -> Data: ...


def lend(hint: Data, convert: Conversion | None, namespace: Mapping[str, Data], made: Data) -> Data:
    """Give a port a value that was built for it, in the form that its annotation asks for."""
    wish = Wish(hint, convert or (lambda value: value), namespace)
    return made.for_port(wish) if isinstance(made, Lent) else wish.convert(made)


class Bytes(Lent):
    """The variable behind an untyped parameter or pointer."""

    def __init__(self, type_: types.Type, program: Program, value: Data) -> None:
        form = program.tree.layouts[type_]
        if isinstance(type_, types.OpenArray):
            form = Row(program.tree.layouts[type_.element], len(value))

        def decode(data: bytes) -> Data:
            return values.to_python(form.unpack(data), type_, program)

        self._memory = Memory(form.pack(values.to_pascal(value, type_, program)), decode)

    def for_pascal(self, instance: Instance) -> Value:
        return Address(self._memory, RAW)

    def for_port(self, wish: Wish) -> Data:
        if wish.names(Address) or wish.hint == Any | None:  # A translation has these.
            return Address(self._memory, RAW)
        if wish.names(bytes, bytearray, memoryview):
            return self._memory
        return wish.convert(self.content)

    @property
    def content(self) -> Data:
        return self._memory.value


class Characters(Lent):
    """The text that a PChar points to."""

    def __init__(self, program: Program, text: str) -> None:
        self._text = text.partition("\0")[0]
        codes = program.code_page.to_program(self._text).encode("latin-1")
        self._start = View(bytearray(codes + bytes(_ROOM_AFTER_TEXT)), RAW, 0, LETTER)

    def for_pascal(self, instance: Instance) -> Value:
        return self._start

    def for_port(self, wish: Wish) -> Data:
        is_pointer = wish.names(Ref)
        return layout.view(self._start, layout.CHAR) if is_pointer else wish.convert(self._text)

    @property
    def content(self) -> Data:
        return self._text


class Linked(Lent):
    """Records that may point back to those which lead to them."""

    def __init__(self, type_: types.Type, program: Program, first: Data) -> None:
        self._type, self._program, self._first = type_, program, first

    def for_pascal(self, instance: Instance) -> Value:
        return values.to_pascal(self._first, self._type, self._program)

    def for_port(self, wish: Wish) -> Data:
        given = wish.convert(self._first)
        _tie(given.value if isinstance(given, Ref) else given, self._first, [])
        return given

    @property
    def content(self) -> Data:
        return self._first


class Ends(NamedTuple):
    """Names the fields that lead to the two ends of a list, and the link in its nodes."""

    head: str
    tail: str
    link: str


class Queue(Linked):
    """A record whose tail is the last node of the list at its head."""

    def __init__(self, type_: types.Record, ends: Ends, program: Program, record: Data) -> None:
        super().__init__(type_, program, record)
        self._ends, self._fields = ends, values.named_fields(type_)

    def for_pascal(self, instance: Instance) -> Value:
        record, (head, tail, link) = super().for_pascal(instance), self._ends
        last, node = record[self._fields[head].slot], cast(Any, self._fields[head].type).target
        while last and (following := last[values.named_fields(node)[link].slot]):
            last = following
        record[self._fields[tail].slot] = last
        return record

    def for_port(self, wish: Wish) -> Data:
        given, (head, tail, link) = super().for_port(wish), self._ends
        record = given.value if isinstance(given, Ref) else given
        last = getattr(record, _spelling(record, head))
        while last and (following := getattr(last, _spelling(last, link))):
            last = following
        setattr(record, _spelling(record, tail), last)
        return given


def _spelling(record: Data, field: str) -> str:
    """Return the name that a field has in a port's own record."""
    own = (
        record
        if type(record) is values.Record
        else getattr(record, "__dict__", None) or dir(record)
    )
    return next((name for name in own if values.name_key(name) == values.name_key(field)), field)


def _tie(node: Data, record: Data, path: list[Data]) -> None:
    """Put in place of each BackLink the node that it stands for. `node` was made of `record`."""
    if type(record) is not values.Record:
        return
    for name, part in [*dict.items(record)]:
        spelling = _spelling(node, name)
        if isinstance(part, BackLink):
            setattr(node, spelling, [*path, node][-part.distance])
        elif type(part) is values.Record:
            _tie(part if node is record else getattr(node, spelling), part, [*path, node])
