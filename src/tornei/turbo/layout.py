"""Variables as Pascal's bytes: for typed files, Move, casts, `absolute` and variant records.

A layout converts between a value and its bytes. An address reads and writes the bytes of a
variable through its layout, and `view` shows the bytes at an address as a value of any type.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from tornei.runtime import sets
from tornei.runtime.memory import Address, Layout, allocate, heap, scalars
from tornei.runtime.memory.aggregates import Aggregate, Part, Row, Struct
from tornei.runtime.memory.references import SEGMENTS, Pointing, Segments
from tornei.runtime.reals import REAL_FORMATS
from tornei.turbo.session import session
from tornei.turbo.text import dos_chr, dos_ord, dos_text
from tornei.turbo.values import Ref, member


class _Converted(Layout):
    """A layout of the run-time library, for values that a translation holds in another form."""

    def __init__(
        self, raw: Layout, inward: Callable[[Any], Any], outward: Callable[[Any], Any]
    ) -> None:
        self._raw, self._inward, self._outward = raw, inward, outward
        self.size, self.blank = raw.size, outward(raw.blank)

    def encode(self, value: Any) -> bytes:
        return self._raw.pack(self._inward(value))

    def unpack(self, data: bytes) -> Any:
        return self._outward(self._raw.unpack(data))

    def extent(self, value: Any) -> int:
        return self._raw.extent(self._inward(value))

    def write(self, value: Any, start: int, data: bytes) -> Any:
        return self._outward(self._raw.write(self._inward(value), start, data))


def _text(raw: Layout) -> Layout:
    return _Converted(raw, dos_text, lambda text: text and session.code_page.to_user(text))


INT8, INT16, INT32, INT64 = (scalars.Number(size, signed=True) for size in (1, 2, 4, 8))
UINT8, UINT16, UINT32, UINT64 = (scalars.Number(size, signed=False) for size in (1, 2, 4, 8))
BOOL8, BOOL16, BOOL32 = map(scalars.Truth, (1, 2, 4))
REAL48, SINGLE, DOUBLE, EXTENDED, COMP = (
    scalars.Floating(REAL_FORMATS[name])
    for name in ("real48", "single", "double", "extended", "comp")
)
CHAR = _text(scalars.LETTER)
CHARACTERS = _text(scalars.Characters())  # Of a long string.
array = Row


def string(capacity: int) -> Layout:
    return _text(scalars.ShortString(capacity))


def enumeration(kind: type[IntEnum], number: Layout) -> Layout:
    return _Converted(number, int, lambda value: member(kind, value))


def set_of(kind: Any, first_byte: int, size: int) -> Layout:
    number, element = (dos_ord, dos_chr) if kind is str else (int, kind)
    return _Converted(
        scalars.Bits(first_byte, size, 1),
        lambda members: sum(1 << number(each) for each in members),
        lambda bits: {element(each) for each in sets.members(bits)},
    )


_referred_to: list[Any] = []
_numbers: dict[int, int] = {}


def reference(size: int, blank: Any = None) -> Layout:
    """A pointer, a routine or a long string. Its bytes are a number that stands for it."""

    def number(value: Any) -> int:
        if value is blank:
            return 0
        if id(value) not in _numbers:
            _referred_to.append(value)
            _numbers[id(value)] = len(_referred_to)
        return _numbers[id(value)]

    def holder(number: int) -> Any:
        return _referred_to[number - 1] if 0 < number <= len(_referred_to) else blank

    return _Converted(scalars.Number(size, signed=False), number, holder)


class record(Struct):  # Named as the other layouts are.
    """A dataclass of `size` bytes, with the offset and the layout of each field."""

    def __init__(self, kind: Any, size: int, /, **fields: Part) -> None:
        super().__init__([*fields.values()], size, 1)
        self.kind, self.fields = kind, fields

    def new(self) -> Any:
        return self.kind()

    def pack(self, value: Any) -> bytes:
        return self.read(value, 0, self.size)

    def unpack(self, data: bytes) -> Any:
        return self.write(self.new(), 0, data)

    def read(self, value: Any, start: int, end: int) -> bytes:
        return super().read(self._parts_of(value), start, end)

    def write(self, value: Any, start: int, data: bytes) -> Any:
        return self._refilled(value, super().write(self._parts_of(value), start, data))

    def assign(self, target: Any, source: Any) -> None:
        parts = self._parts_of(target)
        super().assign(parts, self._parts_of(source))
        self._refilled(target, parts)

    def _parts_of(self, value: Any) -> list[Any]:
        return [getattr(value, name) for name in self.fields]

    def _refilled(self, value: Any, parts: list[Any]) -> Any:
        for name, part in zip(self.fields, parts, strict=True):
            setattr(value, name, part)
        return value


class _Variants(record):
    """The layout of a VariantRecord, whose value is its bytes."""

    def read(self, value: Any, start: int, end: int) -> bytes:
        return bytes(value._at.moved(start).read(end - start))

    def write(self, value: Any, start: int, data: bytes) -> Any:
        value._at.moved(start).write(data)
        return value

    def assign(self, target: Any, source: Any) -> None:
        self.write(target, 0, self.pack(source))


class _InRef(Layout):
    def __init__(self, inner: Layout) -> None:
        self.inner, self.size = inner, inner.size

    def extent(self, value: Any) -> int:
        return self.inner.extent(value.value)

    def read(self, value: Any, start: int, end: int) -> bytes:
        return self.inner.read(value.value, start, end)

    def write(self, value: Any, start: int, data: bytes) -> Any:
        value.value = self.inner.write(value.value, start, data)
        return value


class _View:
    _at: Address
    _layout: Any

    def __init__(self, at: Address, layout: Layout) -> None:
        vars(self).update(_at=at, _layout=layout)

    def _get(self, offset: int, part: Layout) -> Any:
        at = self._at.moved(offset)
        if isinstance(part, Aggregate):
            return view(at, part)
        # A string is often given only as many bytes as it is long.
        return part.unpack(at.read(min(part.size, max(at.room, 1))).ljust(part.size, b"\0"))

    def _set(self, offset: int, part: Layout, value: Any) -> None:
        at, data = self._at.moved(offset), part.pack(value)
        at.write(data[: max(at.room, len(value) + 1)] if isinstance(value, str) else data)

    def __copy__(self) -> Any:
        return self._layout.unpack(self._at.read(self._layout.size))

    def __deepcopy__(self, memo: object) -> Any:
        return self.__copy__()


class _ValueView(_View, Ref[Any]):
    @property
    def value(self) -> Any:
        return self._get(0, self._layout)

    @value.setter
    def value(self, new: Any) -> None:
        self._set(0, self._layout, new)


class _ArrayView(_View):
    def __getitem__(self, index: int) -> Any:
        return self._get(*self._layout.part(index))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        offset, part = (0, self._layout) if isinstance(index, slice) else self._layout.part(index)
        self._set(offset, part, value)

    def __len__(self) -> int:
        return int(min(self._layout.length, self._at.room // self._layout.element.size))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def copy(self) -> Any:
        return self.__copy__()

    # The run-time library takes whatever is not a list for an address.
    def moved(self, distance: int) -> Address:
        return self._at.moved(distance)


class _RecordView(_View):
    def __getattr__(self, name: str) -> Any:
        if name not in self._layout.fields:
            raise AttributeError(name)
        return self._get(*self._layout.fields[name])

    def __setattr__(self, name: str, value: Any) -> None:
        offset, part = self._layout.fields[name]
        self._set(offset, part, value)


class VariantRecord(_RecordView):
    """A record whose fields share bytes. In a subclass each is `name = offset, layout`."""

    LAYOUT: ClassVar[record]

    def __init_subclass__(cls, size: int) -> None:
        fields = {name: part for name, part in vars(cls).items() if not name.startswith("_")}
        for name in fields:
            delattr(cls, name)
        cls.LAYOUT = _Variants(cls, size, **fields)

    def __init__(self, /, **values: Any) -> None:
        super().__init__(allocate(self.LAYOUT.size), self.LAYOUT)
        for name, value in values.items():
            setattr(self, name, value)


def address(variable: Any, layout: Layout, offset: int = 0) -> Any:
    """The address of a list, a record or a Ref, or of one of its bytes. None stays None."""
    if isinstance(variable, _View):
        return variable._at.moved(offset)
    shape = layout if isinstance(layout, Aggregate) else _InRef(layout)
    return None if variable is None else Address(variable, shape, offset)


_segments: list[Segments] = []
_views: WeakValueDictionary[tuple[int, int, Layout], Any] = WeakValueDictionary()


def view(at: Address | None, layout: Layout) -> Any:
    """What a pointer to `layout` is at this address: like a list, a record or a Ref."""
    if at is None:
        return None
    if not at.offset and _is_one(at, layout):
        return at.root
    key = id(at.root), at.offset, layout  # One place has one view, so that `is` compares pointers.
    kind = _ArrayView if isinstance(layout, Row) else _RecordView
    return _views.setdefault(
        key, (kind if isinstance(layout, Aggregate) else _ValueView)(at, layout)
    )


def _is_one(at: Address, layout: Layout) -> bool:
    if isinstance(layout, record):
        return isinstance(at.root, layout.kind)
    if isinstance(layout, Row):
        return isinstance(at.shape, Row) and at.shape.element is layout.element
    return isinstance(at.shape, _InRef) and at.shape.inner is layout


class Repointed(Ref[Any]):
    """A pointer variable, seen as a pointer to another layout. None is for `Pointer`."""

    def __init__(self, pointer: Ref[Any], own: Layout | None, seen: Layout | None) -> None:
        self._pointer, self._own, self._seen = pointer, own, seen

    @property
    def value(self) -> Any:
        return _cast(self._pointer.value, self._own, self._seen)

    @value.setter
    def value(self, new: Any) -> None:
        self._pointer.value = _cast(new, self._seen, self._own)


def _cast(pointer: Any, source: Layout | None, target: Layout | None) -> Any:
    at = address(pointer, source) if source else pointer
    return view(at, target) if target else at


def get_memory(size: int, layout: Layout | None = None) -> Any:
    """GetMem. An array is as long as the bytes allow, whatever its type says."""
    if isinstance(layout, Row) and not size % layout.element.size:
        return layout.new(size // layout.element.size)
    return _cast(allocate(max(size, 0)), None, layout)


def bytes_of_pointer(at: Address | None, size: int) -> bytes:
    """The bytes of a Pointer: a segment that stands for its variable, and an offset."""
    return _pointing(size).pack(at)


def pointer_from_bytes(data: bytes) -> Any:
    return _pointing(len(data)).unpack(data)


def _pointing(size: int) -> Layout:
    SEGMENTS.set(_segments)
    return Pointing(size, lambda: None)


def to_pchar(text: str) -> Any:
    return view(heap.to_pchar(dos_text(text)), CHAR)


def from_pchar(at: Address | None) -> str:
    return session.code_page.to_user(heap.from_pchar(at))
