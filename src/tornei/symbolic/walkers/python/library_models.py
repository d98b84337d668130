"""Parts of the standard library, written in plain Python as the built-ins of `models` are."""

import binascii
import calendar
import datetime
import itertools
import operator
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tornei.symbolic.walkers.python.models import LAZY, StandIn, ahead, model, refuse

_DAYS_BEFORE = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365)
_LAST_DAY = datetime.date.max.toordinal()

# Iterators


@model(itertools.islice)
def _islice(values: Iterable[Any], stop: int, /) -> Iterator[Any]:
    if stop < 1:
        refuse("may give `islice` an end that is not positive")
    for taken, value in enumerate(values, 1):
        yield value
        if taken == stop:
            return


@model(itertools.dropwhile)
def _dropwhile(holds: Callable[[Any], object], values: Iterable[Any], /) -> Iterator[Any]:
    is_dropping: object = True
    for value in values:
        if not (is_dropping := is_dropping and holds(value)):
            yield value


@model(itertools.zip_longest)
def _zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[Any]:
    rows = [ahead(values) for values in iterables]
    for at in range(max([len(row) for row in rows], default=0)):
        yield tuple([row[at] if at < len(row) else fillvalue for row in rows])


@model(itertools.product)
def _product(*iterables: Iterable[Any], repeat: int = 1) -> Iterator[Any]:
    if repeat < 0:
        raise ValueError
    rows: list[tuple[Any, ...]] = [()]
    for pool in [tuple(values) for values in iterables] * repeat:
        rows = [(*row, value) for row in rows for value in pool]
    return iter(rows)


@model(itertools.combinations)
def _combinations(iterable: Iterable[Any], r: int) -> Iterator[Any]:
    pool = tuple(iterable)
    return (tuple([pool[at] for at in some]) for some in _positions(len(pool), r))


def _positions(count: int, r: int) -> Iterable[tuple[int, ...]]:
    if r < 0:
        raise ValueError
    rows: list[tuple[int, ...]] = [()]
    for _ in range(r):
        rows = [(*row, at) for row in rows for at in range(row[-1] + 1 if row else 0, count)]
    return rows


@model(itertools.groupby)
def _groupby(iterable: Iterable[Any], key: Any = None) -> Iterator[Any]:
    values = iterable if isinstance(iterable, str) else ahead(iterable)
    keys, start, current = ahead(key(value) for value in values) if key else values, 0, [0]

    def group(first: int, end: int) -> Iterator[Any]:
        for value in values[first:end]:
            if current[0] != first:
                refuse("uses a group of `groupby` after the next one was taken")
            yield value

    for end in range(1, len(values) + 1):
        if end == len(values) or keys[end] != keys[start]:
            yield keys[start], group(start, end)
            start = current[0] = end


@model(operator.itemgetter)
def _itemgetter(key: Any, /) -> Callable[[Any], Any]:
    return lambda whole: whole[key]


LAZY.add(operator.itemgetter)

# Checksums


@model(zlib.crc32, binascii.crc32)
def _crc32(data: Any, value: int = 0, /) -> int:
    value = ~value & 0xFFFFFFFF
    for byte in _codes(data):
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ 0xEDB88320 if value & 1 else value >> 1
    return value ^ 0xFFFFFFFF


@model(binascii.crc_hqx)
def _crc_hqx(data: Any, value: int, /) -> int:
    value &= 0xFFFF
    for byte in _codes(data):
        value ^= byte << 8
        for _ in range(8):
            value = (value << 1 ^ 0x1021 if value & 0x8000 else value << 1) & 0xFFFF
    return value


@model(bytes.hex, bytearray.hex)
def _hex(data: Any, /) -> str:
    return "".join(f"{byte:02x}" for byte in data)


def _codes(data: Any) -> Any:
    if not isinstance(data, (bytes, bytearray)):
        refuse("takes the checksum of something other than bytes")
    return data


# Dates


class _Fields(StandIn):
    def __init__(self, day_of_the_year: int) -> None:
        self.tm_yday = day_of_the_year


class _Days(StandIn):
    def __init__(self, days: int) -> None:
        self.days = days


@model(datetime.timedelta)
def _timedelta(days: int) -> _Days:
    if abs(operator.index(days)) > datetime.timedelta.max.days:
        raise OverflowError
    return _Days(operator.index(days))


@model(datetime.date)
class _Date(StandIn):
    def __init__(self, year: int, month: int, day: int) -> None:
        self.year, self.month, self.day = (operator.index(part) for part in (year, month, day))
        if max(abs(year), abs(month), abs(day)) >= 1 << 31:
            refuse("may give `date` a huge number")
        if not (1 <= year <= datetime.MAXYEAR and 1 <= month <= 12):
            raise ValueError
        if not 1 <= day <= _days_before(year, month + 1) - _days_before(year, month):
            raise ValueError

    def toordinal(self) -> int:
        return _ordinal(self)

    def weekday(self) -> int:
        return (_ordinal(self) + 6) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def timetuple(self) -> _Fields:
        return _Fields(_days_before(self.year, self.month) + self.day)


def _days_before(year: int, month: int) -> int:
    return _DAYS_BEFORE[month - 1] + (month > 2 and calendar.isleap(year))


def _days_before_year(year: int) -> int:
    return (year - 1) * 365 + (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400


def _ordinal(date: Any) -> int:
    return _days_before_year(date.year) + _days_before(date.year, date.month) + int(date.day)


@model(datetime.date.fromordinal)
def _from_ordinal(ordinal: int, /) -> _Date:
    if not 1 <= ordinal <= _LAST_DAY:
        refuse("may compute a date outside the years 1..9999")
    year = (ordinal + 1) * 400 // 146097 + 1
    year -= _days_before_year(year) >= ordinal
    rest = ordinal - _days_before_year(year)
    month = sum(_days_before(year, month) < rest for month in range(1, 13))
    return _Date(year, month, rest - _days_before(year, month))


def date_arithmetic(a: Any, sign: int, b: Any) -> Any:
    """Add a number of days to a date, or subtract it or another date."""
    if not is_a_date(a):
        refuse("computes with dates in a way that is not followed")
    if is_a_date(b) and sign < 0:
        return _Days(_ordinal(a) - _ordinal(b))
    if not isinstance(b, _Days) and (
        type(b) is not datetime.timedelta or b.seconds or b.microseconds
    ):
        refuse("computes with dates in a way that is not followed")
    return _from_ordinal(_ordinal(a) + sign * b.days)


def is_a_date(value: Any) -> bool:
    return isinstance(value, _Date) or type(value) is datetime.date
