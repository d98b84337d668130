"""Built-ins written in plain Python, which a walk follows as it does a port.

They take `str` or `bytes` alike where the real ones do. tests/symbolic/test_models.py holds each to
the real one, both as it stands and as it is walked.
"""

import bisect
import functools
import itertools
import math
import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])

MODELS: dict[object, Callable[..., object]] = {}
LAZY: set[object] = {itertools.count}  # What a real call gives could not be walked.
_SUMS_WITH_CARE = sys.version_info >= (3, 12)  # It then keeps what each addition rounds off.
_NOTHING: Any = object()
SEQUENCES = (str, bytes, bytearray, list, tuple, range)
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def model(*functions: object) -> Callable[[Function], Function]:
    def declare(own: Function) -> Function:
        MODELS.update(dict.fromkeys(functions, own))
        return own

    return declare


class StandIn:
    """An instance stands for one of a class of the library, and has only some of its members."""


# A walk has its own meaning for these.


def most_bits(number: int) -> int:
    """Return a plain number of bits that is enough for any value that the number may have."""
    return number.bit_length()


def in_any_order(values: Iterable[Any]) -> Iterable[Any]:
    """Allow a loop over a set, since its order will not matter."""
    return values


def is_a_set(values: Any) -> bool:
    return isinstance(values, (set, frozenset))


def refuse(deed: str) -> Any:
    """Say that the model ends here."""
    raise NotImplementedError(deed)


def ahead(values: Iterable[Any]) -> list[Any]:
    """Take all the values now, where a run takes each when it is due."""
    return list(values)


def indexable(values: Any) -> Any:
    return values if isinstance(values, SEQUENCES) else ahead(values)


def cached(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function, where a run may give the result of an earlier call."""
    return function(*arguments)


# Numbers


@model(divmod)
def _divmod(a: Any, b: Any, /) -> Any:
    return a // b, a % b


@model(pow)
def _pow(base: Any, exp: Any, mod: int | None = None) -> Any:
    if mod is None:
        return base**exp
    if exp < 0 or mod == 0:
        refuse("may give `pow` a negative exponent, or the modulus 0")
    result = 1 % mod
    for bit in range(most_bits(exp)):
        result = result * base % mod if exp >> bit & 1 else result
        base = base * base % mod
    return result


@model(math.gcd)
def _gcd(a: int, b: int, /) -> int:
    a, b = abs(operator.index(a)), abs(operator.index(b))
    while b:
        a, b = b, a % b
    return a


@model(math.lcm)
def _lcm(a: int, b: int, /) -> int:
    return abs(a * b) // _gcd(a, b) if _gcd(a, b) and a and b else 0


@model(operator.index)
def _index(number: int, /) -> int:
    return number | 0


@model(math.isqrt)
def _isqrt(number: int, /) -> int:
    if number < 0:
        raise ValueError
    root = 0
    for place in range((most_bits(number) - 1) // 2, -1, -1):
        trial, root = root + 4**place, root >> 1
        if number >= trial:
            number, root = number - trial, root + 4**place
    return root


@model(int.bit_length)
def _bit_length(number: int, /) -> int:
    return sum(abs(number) >= 1 << bit for bit in range(most_bits(number)))


@model(int.bit_count)
def _bit_count(number: int, /) -> int:
    return sum(abs(number) >> bit & 1 for bit in range(most_bits(number)))


@model(int.to_bytes)
def _to_bytes(
    number: int, /, length: int = 1, byteorder: str = "big", *, signed: bool = False
) -> bytes:
    if length < 1 or byteorder not in ("big", "little"):
        refuse("gives .to_bytes a length or an order that is not followed")
    if not 0 <= number + (signed << 8 * length - 1) < 1 << 8 * length:
        raise OverflowError
    low_first = bytes([number >> 8 * at & 0xFF for at in range(length)])
    return low_first if byteorder == "little" else low_first[::-1]


@model(int.from_bytes)
def _from_bytes(data: Any, byteorder: str = "big", *, signed: bool = False) -> int:
    if byteorder not in ("big", "little"):
        raise ValueError
    number, high_first = 0, bytes(iter(data))[:: -1 if byteorder == "little" else 1]
    for byte in high_first:
        number = number * 256 + byte
    return number - (1 << 8 * len(high_first)) if signed and high_first[:1] >= b"\x80" else number


@model(bin)
def _bin(number: int, /) -> str:
    return f"{'-' * (number < 0)}0b{abs(number):b}"


@model(oct)
def _oct(number: int, /) -> str:
    return f"{'-' * (number < 0)}0o{abs(number):o}"


@model(hex)
def _hex(number: int, /) -> str:
    return f"{'-' * (number < 0)}0x{abs(number):x}"


def parsed(text: Any, base: int = 10) -> int:
    """Do what `int` does with a string."""
    if not isinstance(text, str) or not 2 <= base <= 36:
        refuse("gives `int` bytes, or a base that is not followed")
    digits, number = text.strip(), 0
    sign = -1 if digits[:1] == "-" else 1
    digits = digits[1:] if digits[:1] in ("+", "-") else digits
    if any(_is_unusual_in_a_number(character, base) for character in text):
        refuse("may give `int` an underscore, a prefix or a digit that is not ASCII")
    for character in digits:
        if not 0 <= (digit := _digit(character)) < base:
            raise ValueError
        number = number * base + digit
    if not digits:
        raise ValueError
    return sign * number


def _is_unusual_in_a_number(character: str, base: int) -> bool:
    is_foreign = character.isdecimal() and not character.isascii()
    is_prefix = character in {2: "bB", 8: "oO", 16: "xX"}.get(base, "")
    return is_foreign or is_prefix or character in "_\x1c\x1d\x1e\x1f"


def _digit(character: str) -> int:
    return max(_DIGITS.find(character), _DIGITS.upper().find(character))


# Iterables


@model(sum)
def _sum(values: Iterable[Any], /, start: Any = 0) -> Any:
    rounds_otherwise = _SUMS_WITH_CARE or is_a_set(values)  # The order of reals matters.
    for value in in_any_order(values):
        start = start + value
        if isinstance(start, (str, bytes)) or (rounds_otherwise and isinstance(start, float)):
            refuse("uses `sum` on reals, which it rounds in its own way")
    return start


@model(math.prod)
def _prod(values: Iterable[Any], /, *, start: Any = 1) -> Any:
    for value in values:
        start = start * value
    return start


@model(any)
def _any(values: Iterable[Any], /) -> bool:
    for value in in_any_order(values):  # noqa: SIM110
        if value:
            return True
    return False


@model(all)
def _all(values: Iterable[Any], /) -> bool:
    return not _any(not value for value in in_any_order(values))


def _extreme(given: Any, key: Any, default: Any, is_better: Callable[[Any, Any], bool]) -> Any:
    best = best_key = _NOTHING
    for value in given if len(given) > 1 else given[0] if key else in_any_order(given[0]):
        own = key(value) if key else value
        if best is _NOTHING or is_better(own, best_key):
            best, best_key = value, own
    if best is _NOTHING and default is _NOTHING:
        raise ValueError
    return default if best is _NOTHING else best


@model(max)
def _max(first: Any, /, *others: Any, key: Any = None, default: Any = _NOTHING) -> Any:
    return _extreme((first, *others), key, default, lambda new, old: new > old)


@model(min)
def _min(first: Any, /, *others: Any, key: Any = None, default: Any = _NOTHING) -> Any:
    return _extreme((first, *others), key, default, lambda new, old: new < old)


@model(sorted)
def _sorted(values: Iterable[Any], /, *, key: Any = None, reverse: bool = False) -> list[Any]:
    """Sort by insertion, which is stable, and makes the same comparisons on every input."""
    rows = [
        (key(value) if key else value, value) for value in (values if key else in_any_order(values))
    ]
    for own, _ in rows:
        if isinstance(own, (set, frozenset)) or (not isinstance(own, (int, str)) and own != own):
            refuse("may sort sets or NaNs, whose order depends on the method")
    for end in range(1, len(rows)):
        for at in range(end, 0, -1):
            left, right = rows[at - 1], rows[at]
            if left[0] < right[0] if reverse else right[0] < left[0]:
                rows[at - 1], rows[at] = right, left
    return [value for _, value in rows]


@model(enumerate)
def _enumerate(iterable: Iterable[Any], start: int = 0) -> Iterator[Any]:
    number = _index(start)
    for value in iterable:
        yield number, value
        number += 1


@model(zip)
def _zip(first: Iterable[Any], /, *others: Iterable[Any], strict: bool = False) -> Iterator[Any]:
    rows, done = [indexable(other) for other in others], 0
    for value in first:
        if any(len(row) <= done for row in rows):
            if strict:
                raise ValueError
            return
        yield (value, *[row[done] for row in rows])
        done += 1
    if strict and any(len(row) > done for row in rows):
        raise ValueError


@model(map)
def _map(function: Callable[..., Any], /, *iterables: Iterable[Any]) -> Iterator[Any]:
    for arguments in _zip(*iterables):
        yield function(*arguments)


@model(filter)
def _filter(function: Any, values: Iterable[Any], /) -> Iterator[Any]:
    return (value for value in values if (function(value) if function else value))


@model(reversed)
def _reversed(values: Any, /) -> Iterator[Any]:
    if not isinstance(values, SEQUENCES):
        refuse("reverses something that is not followed")
    return _downward(values, len(values))


def _downward(values: Any, count: int) -> Iterator[Any]:
    for at in range(count - 1, -1, -1):
        if at >= len(values):  # A list may have shrunk.
            return
        yield values[at]


@model(functools.reduce)
def _reduce(
    function: Callable[[Any, Any], Any], values: Iterable[Any], total: Any = _NOTHING, /
) -> Any:
    for value in values:
        total = value if total is _NOTHING else function(total, value)
    if total is _NOTHING:
        raise TypeError
    return total


@model(itertools.accumulate)
def _accumulate(iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total = _NOTHING if initial is None else initial
    if initial is not None:
        yield initial
    for value in iterable:
        total = value if total is _NOTHING else func(total, value) if func else total + value
        yield total


@model(itertools.pairwise)
def _pairwise(values: Iterable[Any], /) -> Iterator[Any]:
    last = _NOTHING
    for value in values:
        if last is not _NOTHING:
            yield last, value
        last = value


@model(itertools.chain)
def _chain(*iterables: Iterable[Any]) -> Iterator[Any]:
    return (value for values in iterables for value in values)


@model(itertools.count)
def _count_from(start: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield start
        start += step


@model(itertools.takewhile)
def _takewhile(holds: Callable[[Any], object], values: Iterable[Any], /) -> Iterator[Any]:
    for value in values:
        if not holds(value):
            return
        yield value


def _bisect(values: Any, low: int, high: int | None, is_before: Callable[[Any], bool]) -> int:
    if low < 0 or high == -1:
        refuse("gives `bisect` a negative end")
    high = len(values) if high is None else high
    for _ in range(most_bits(high - low)):
        if low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if is_before(values[middle]) else (low, middle)
    return low


@model(bisect.bisect_left)
def _bisect_left(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> int:
    return _bisect(a, lo, hi, lambda value: value < x)


@model(bisect.bisect_right)
def _bisect_right(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> int:
    return _bisect(a, lo, hi, lambda value: not x < value)
