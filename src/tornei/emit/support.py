"""Defines the names that emitted code may use. It has no others, not even Python's built-ins."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress, islice
from typing import NoReturn

from tornei.emit.probe import OutOfSteps
from tornei.runtime import characters, extended, integers, parsing, reals, sets
from tornei.runtime.errors import BadIndex, Halt, InOutError, PascalError, needs_a_pc
from tornei.runtime.host import Host
from tornei.runtime.memory import Value, addresses, heap, views
from tornei.runtime.memory.scalars import untracked

NIL_POINTER = 216
WIDEST_FIELD = 0xFFFF


def invalid(pointer: object) -> NoReturn:
    raise bad_pointer(is_nil=pointer is None)


def not_disposable(pointer: object) -> NoReturn:
    if pointer is None:
        raise PascalError(addresses.INVALID_POINTER, "a pointer that is nil cannot be freed")
    invalid(pointer)


def bad_pointer(*, is_nil: bool) -> PascalError:
    if is_nil:
        return PascalError(NIL_POINTER, "the pointer is nil")
    return PascalError(addresses.INVALID_POINTER, "the pointer's variable has been disposed of")


def bad_index(name: str, index: int, low: int, high: int) -> BadIndex:
    bounds = f"{low}..{high}" if low <= high else "an empty array"
    return BadIndex(integers.RANGE_ERROR, f"the index {index} of {name} is outside {bounds}")


class Missing:
    """This stands for a hoisted row whose index was out of bounds. It fails only if it is used."""

    def __init__(self, name: str, index: int, low: int, high: int) -> None:
        self._subscript = name, index, low, high

    def __getitem__(self, key: int, value: object = None) -> NoReturn:
        raise bad_index(*self._subscript)

    __setitem__ = __getitem__


class Escape(Halt):
    """A goto leaves its routine. If the label's own body is not running, that ends the run."""

    def __init__(self, landing: object) -> None:
        super().__init__()
        self.landing = landing


def fail(error: BaseException) -> NoReturn:
    raise error


def overflow() -> NoReturn:
    raise PascalError(205)


def not_run(what: str) -> NoReturn:
    raise needs_a_pc(what)


def constructed(instance: Value, tag: int, number: int) -> Value:
    instance[tag] = number
    return instance


def strict(host: Host, function: Callable[..., Value], *arguments: Value) -> Value:
    """Make a call under {$I+}, in a program that may have left an error pending."""
    if host.io_result:
        raise pending_error(host)
    return function(*arguments)


def pending_error(host: Host) -> InOutError:
    code, host.io_result = host.io_result, 0
    return InOutError(code, "it happened earlier, under {$I-}, and IOResult was not called")


def muted(host: Host, otherwise: Value, function: Callable[..., Value], *arguments: Value) -> Value:
    """Make a call under {$I-}, which leaves any error for IOResult."""
    if not host.io_result:
        try:
            return function(*arguments)
        except InOutError as error:
            host.io_result = error.code
    return otherwise


def joined(letters: Iterable[Value]) -> str:
    return "".join(map(untracked, letters))


def made_plain(parts: Value) -> Value:
    parts[:] = [*map(untracked, parts)]
    return parts


_CALLABLE = (
    *(abs, bool, chr, float, int, max, min, ord, round),
    *(enumerate, iter, len, map, next, range, math.trunc),
    *(compress, defaultdict, islice, operator.setitem),
    *(not_disposable, untracked, BadIndex, Escape, Missing, OutOfSteps),
    *(bad_index, constructed, fail, invalid, joined, made_plain, muted, not_run, overflow),
    *(pending_error, strict),
    *(integers.div, integers.mod, integers.wrap, integers.out_of_range),
    *(reals.to_single, reals.to_real48, extended.rounded),
    *(sets.interval, sets.is_member, sets.members),
    *(parsing.parse_integer, parsing.parse_real, parsing.parse_real48, parsing.parse_extended),
    *(characters.character, characters.with_character, characters.resized, characters.too_long),
    *(characters.as_letters, characters.from_letters, heap.to_pchar, heap.from_pchar),
    *(views.address_in, views.address_of, views.typed, views.same_place, views.Letters),
    *(characters.Capped, characters.clipped, characters.capacity_in),
    *(heap.get_memory, heap.free_memory, heap.set_length, heap.out_of_memory),
)
NAMESPACE: dict[str, object] = {function.__name__: function for function in _CALLABLE}
NAMESPACE |= {"singletons": sets.SINGLETONS, "__builtins__": {}}
