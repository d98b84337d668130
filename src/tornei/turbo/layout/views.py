"""Gives addresses to variables, and views through which typed code can work on any bytes."""

from collections.abc import Iterator
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from tornei.runtime.memory import Address, Layout, allocate, heap
from tornei.runtime.memory.aggregates import Aggregate, Row
from tornei.runtime.memory.references import SEGMENTS, PointerLayout, Segments
from tornei.turbo.layout.kinds import CHAR, Converted, record
from tornei.turbo.session import current
from tornei.turbo.text import dos_text
from tornei.turbo.values import Ref

_segments = Segments(lambda: current().host)


class _Variants(record):
    """Lays out a VariantRecord, whose value is already its bytes."""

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


class _ByteView:
    """A view reads and writes the bytes at an address as a value of some layout."""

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


class _ValueView(_ByteView, Ref[Any]):
    @property
    def value(self) -> Any:
        return self._get(0, self._layout)

    @value.setter
    def value(self, new: Any) -> None:
        self._set(0, self._layout, new)


class _ArrayView(_ByteView):
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return self._get(*self._layout.part(index))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            for at, element in zip(range(len(self))[index], value[:], strict=False):
                self[at] = element
        else:
            offset, part = self._layout.part(index)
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


class _RecordView(_ByteView):
    def __getattr__(self, name: str) -> Any:
        if name not in self._layout.fields:
            raise AttributeError(name)
        return self._get(*self._layout.fields[name])

    def __setattr__(self, name: str, value: Any) -> None:
        offset, part = self._layout.fields[name]
        self._set(offset, part, value)


class VariantRecord(_RecordView):
    """The fields of a variant record share bytes. Declare each as `name = offset, layout`."""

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
    """Return the address of a list, a record or a Ref, plus `offset`. None stays None."""
    if isinstance(variable, _ByteView):
        return variable._at.moved(offset)
    if variable is None:
        return None
    if isinstance(layout, Aggregate):
        return Address(variable, layout, offset)
    return Address(variable if isinstance(variable, Ref) else Ref(variable), _InRef(layout), offset)


_views: WeakValueDictionary[tuple[int, int, Layout], Any] = WeakValueDictionary()


def view(at: Address | None, layout: Layout) -> Any:
    """Return the variable at an address, as something that acts like a list, a record or a Ref."""
    if at is None:
        return None
    if not at.offset and _is_whole_variable(at, layout):
        return at.root
    key = id(at.root), at.offset, layout  # One place has one view, so that `is` compares pointers.
    kind = _ArrayView if isinstance(layout, Row) else _RecordView
    return _views.setdefault(
        key, (kind if isinstance(layout, Aggregate) else _ValueView)(at, layout)
    )


def _is_whole_variable(at: Address, layout: Layout) -> bool:
    if isinstance(layout, record):
        return isinstance(at.root, layout.kind)
    if isinstance(layout, Row):
        return isinstance(at.shape, Row) and at.shape.element is layout.element
    return isinstance(at.shape, _InRef) and at.shape.inner is layout


class Repointed(Ref[Any]):
    """Shows a pointer variable as a pointer to another layout, where None is for `Pointer`."""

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
    """Do GetMem. An array is as long as the bytes allow, whatever its type says."""
    if isinstance(layout, Row) and not size % layout.element.size:
        return layout.new(size // layout.element.size)
    return _cast(allocate(max(size, 0)), None, layout)


def to_pchar(text: str) -> Any:
    return view(heap.to_pchar(dos_text(text)), CHAR)


def from_pchar(at: Address | None) -> str:
    return current().code_page.to_user(heap.from_pchar(at))


def text_at(pointer: Ref[Any]) -> str | None:
    """Return the text that a PChar points to, or None for any other Ref."""
    is_pchar = isinstance(pointer, _ValueView) and pointer._layout is CHAR
    return from_pchar(address(pointer, CHAR)) if is_pchar else None


def fields_of(value: Any) -> list[str]:
    """Name the fields of a variant record, of its class, or of a record that is only a view."""
    if isinstance(value, type) and issubclass(value, VariantRecord):
        return [*value.LAYOUT.fields]
    return [*value._layout.fields] if isinstance(value, _RecordView) else []


def pointer(size: int, target: Layout | None = None) -> Layout:
    """Return a layout for pointers: a segment that stands for a variable, and an offset in it."""
    SEGMENTS.set(_segments)
    return Converted(
        PointerLayout(size, lambda: None),
        lambda value: _cast(value, target, None),
        lambda at: _cast(at, None, target),
    )
