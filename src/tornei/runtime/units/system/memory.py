"""Declares System's routines on raw bytes and on the heap."""

from tornei.runtime.errors import PascalError
from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address

unit = Unit("System")

DOS_HEAP_SIZE = 589_824  # What a program was told on a machine with 640 KiB.
_GRANULE = 8  # Turbo Pascal rounds each block up to a multiple of this.
_TAKEN, _MARKS = "bytes taken from the heap", "heap marks"  # Keys of `host.settings`.


def reaching(address: Address | None, count: int) -> Address:
    """Return the address if `count` bytes from it belong to one variable, and otherwise fail."""
    if address is None:
        raise PascalError(216, "the pointer is nil")
    if count > address.room:
        raise PascalError(201, f"{count} bytes do not fit in a variable that has {address.room}")
    return address


def _fill(target: Address | None, count: int, pattern: bytes) -> None:
    if count > 0:
        reaching(target, count * len(pattern)).write(pattern * count)


@unit.routine("procedure FillByte(out x; count: Int64; value: Byte)", free_pascal=True)
@unit.routine(
    "procedure FillChar(out x; count: Int64; value: Int64)",
    "procedure FillChar(out x; count: Int64; value: Boolean)",
)
def fill_bytes(target: Address | None, count: int, value: int) -> None:
    _fill(target, count, bytes([value & 0xFF]))


@unit.routine("procedure FillChar(out x; count: Int64; value: Char)")
def fill_characters(target: Address | None, count: int, value: str) -> None:
    fill_bytes(target, count, ord(value))


@unit.routine("procedure FillWord(out x; count: Int64; value: Word)", free_pascal=True)
def fill_words(target: Address | None, count: int, value: int) -> None:
    _fill(target, count, value.to_bytes(2, "little"))


@unit.routine("procedure FillDWord(out x; count: Int64; value: Cardinal)", free_pascal=True)
def fill_double_words(target: Address | None, count: int, value: int) -> None:
    _fill(target, count, value.to_bytes(4, "little"))


@unit.routine("procedure FillQWord(out x; count: Int64; value: QWord)", free_pascal=True)
def fill_quad_words(target: Address | None, count: int, value: int) -> None:
    _fill(target, count, value.to_bytes(8, "little"))


@unit.routine("procedure Move(const source; var target; count: Int64)")
def move(source: Address | None, target: Address | None, count: int) -> None:
    if count > 0:
        reaching(target, count).write(reaching(source, count).read(count))


@unit.routine(
    "function CompareByte(const a; const b; count: Int64): Longint",
    "function CompareChar(const a; const b; count: Int64): Longint",
    free_pascal=True,
)
def compare_bytes(first: Address | None, second: Address | None, count: int) -> int:
    if count <= 0:
        return 0
    left, right = reaching(first, count).read(count), reaching(second, count).read(count)
    return (left > right) - (left < right)


# MemAvail reports the heap of a DOS machine. It is only a count: New works on when it is 0.


@unit.routine("function MemAvail: Longint", "function MaxAvail: Longint")
def memory_available(host: Host) -> int:
    taken: int = host.settings.get(_TAKEN, 0)
    return min(max(DOS_HEAP_SIZE - taken, 0), DOS_HEAP_SIZE)


@unit.routine("function TakeFromHeap(size: Longint): Longint", hidden=True)
def take_from_heap(host: Host, size: int) -> int:
    """Count a block as taken, and return its size. The checker adds the calls of this."""
    host.settings[_TAKEN] = host.settings.get(_TAKEN, 0) + _in_granules(size)
    return size


@unit.routine("procedure ReturnToHeap(size: Longint)", hidden=True)
def return_to_heap(host: Host, size: int) -> None:
    host.settings[_TAKEN] = host.settings.get(_TAKEN, 0) - _in_granules(size)


def _in_granules(size: int) -> int:
    return -(-max(size, 0) // _GRANULE) * _GRANULE


@unit.routine("procedure Mark(var p)")
def mark(host: Host, variable: Address | None) -> None:
    host.settings.setdefault(_MARKS, {})[variable] = host.settings.get(_TAKEN, 0)


@unit.routine("procedure Release(var p)")
def release(host: Host, variable: Address | None) -> None:
    """Put the count back. The memory itself is Python's to collect, once nothing reaches it."""
    host.settings[_TAKEN] = host.settings.get(_MARKS, {}).get(variable, 0)


for _name in ("HeapError", "HeapOrg", "HeapPtr", "HeapEnd", "FreeList"):
    unit.setting(f"{_name}: Pointer", None)
