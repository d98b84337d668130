"""Calls a pure function of the library for real: on each value that it may be given."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import islice, product
from math import prod
from typing import cast

from tornei.runtime.errors import PascalError
from tornei.runtime.memory import Tracked
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import MOST_CASES
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import Choice, Truth, Unmodelled, Value, like, select, truth
from tornei.symbolic.terms.arithmetic import look_up
from tornei.symbolic.terms.evaluation import Substitution
from tornei.symbolic.terms.linear import add, scaled, subtract
from tornei.symbolic.terms.term import Expr, Op, Term, charge, size
from tornei.symbolic.walkers.python.frames import Frame
from tornei.symbolic.walkers.python.objects import Cursor, NotPlain

_LARGEST_TABLE = 1 << 12
_MOST_VALUES = 10_000


def call(
    frame: Frame,
    function: Callable[..., object],
    arguments: Sequence[Value],
    named: dict[str, Value] | None = None,
) -> Value:
    """Call a function that is known to be pure. One that changes an argument has no model."""
    values, names = [*arguments, *(named or {}).values()], list(named or {})
    if choices := [at for at, value in enumerate(values) if isinstance(value, Choice)]:

        def with_option(option: Value) -> Value:
            chosen = [*values[: choices[0]], option, *values[choices[0] + 1 :]]
            return call(frame, function, *_parted(chosen, names))

        return frame.machine.split(values[choices[0]], with_option)
    ranges, index = _ranges(frame, values, f"uses {_name_of(function)}")
    results = [_result(function, plain, names) for plain in product(*ranges)]
    for kind in dict.fromkeys(type(result) for result in results if isinstance(result, Exception)):
        frame.machine.stop_if(
            look_up([int(type(result) is kind) for result in results], index), kind
        )
    usual = next(result for result in results if not isinstance(result, Exception))
    fine = [usual if isinstance(result, Exception) else result for result in results]
    if type(usual) is _Drained and (basis := frame.heap.basis_in(values)):
        rows = [_imported(frame, result).sequence for result in fine]
        return Cursor(frame.heap.new(list, select(rows, index), basis), frame.heap.unused())
    return _imported(frame, fine[0]) if len(fine) == 1 else _tabulated(frame, fine, index)


def _result(function: Callable[..., object], given: Sequence[object], names: list[str]) -> object:
    """Call a function on copies of whatever it could change, and return its result or its error."""
    charge()
    copies = [value if isinstance(value, Hashable) else deepcopy(value) for value in given]
    result = _outcome(function, copies, names)
    pairs = [(old, new) for old, new in zip(given, copies, strict=True) if new is not old]
    is_endless = type(result) is _Drained and len(result) > _MOST_VALUES
    if is_endless or any(new != old or new is result for old, new in pairs):
        raise Unmodelled(f"uses {_name_of(function)} in a way that is not followed")
    return result


def _name_of(function: Callable[..., object]) -> str:
    return getattr(function, "__name__", "a function")


def _parted(values: Sequence[Value], names: list[str]) -> tuple[Sequence[Value], dict[str, Value]]:
    """Part some arguments into the positional ones, and the last few, which have these names."""
    count = len(values) - len(names)
    return values[:count], dict(zip(names, values[count:], strict=True))


def _outcome(function: Callable[..., object], values: Sequence[object], names: list[str]) -> object:
    arguments, named = _parted(values, names)
    try:
        result = function(*arguments, **named)
        return _drained(result) if isinstance(result, Iterator) else result
    except (ArithmeticError, ValueError, LookupError, PascalError) as error:
        return error
    except Unmodelled:
        raise
    except Exception as error:
        raise Unmodelled(f"may raise {type(error).__name__}") from None


class _Drained(tuple[object, ...]):
    """The values of an iterator."""


def _drained(values: Iterator[object]) -> _Drained:
    try:
        return _Drained(islice(values, _MOST_VALUES + 1))
    except Exception as error:  # A run may stop before it comes to that value.
        raise Unmodelled(f"has an iterator that may raise {type(error).__name__}") from None


def _imported(frame: Frame, result: object) -> Value:
    if type(result) is not _Drained:
        return frame.heap.imported(result, is_shared=False)
    return Cursor(frame.heap.imported(tuple(result), is_shared=False), frame.heap.unused())


def _ranges(frame: Frame, values: list[Value], deed: str) -> tuple[list[list[object]], Expr]:
    """List the plain values that each argument may have, and number their combinations."""
    ranges: list[list[object]] = []
    index: Expr = 0
    for value in values:
        try:
            ranges.append([frame.heap.exported(value)])
            continue
        except NotPlain:
            term, make = _as_one_term(value, deed)
        if prod(map(len, ranges)) * size(term) > _LARGEST_TABLE:
            raise Unmodelled(f"{deed}, which has no model, on too many values to list")
        ranges.append([make(code) for code in range(term.low, term.high + 1)])
        index = add(scaled(size(term), index), subtract(term, term.low))
    return ranges, index


def _as_one_term(value: Value, deed: str) -> tuple[Term, Callable[[int], object]]:
    if isinstance(value, Term):
        return value, int
    if isinstance(value, Truth) and isinstance(value.term, Term):
        return value.term, bool
    if is_text(value) and (text := as_text(value)).length == 1 and isinstance(text.cells[0], Term):
        return text.cells[0], lambda code: texts.plain(text, [code])
    raise Unmodelled(f"{deed}, which has no model for values that depend on the input")


def _tabulated(frame: Frame, results: list[Value], index: Expr) -> Value:
    kinds = set(map(type, results))
    if kinds == {bool}:
        return truth(look_up(list(map(int, results)), index))
    if kinds == {str} or kinds == {bytes}:
        rows = [as_text(result).cells for result in results]
        columns = zip(
            *((*row, *[0] * (max(map(len, rows)) - len(row))) for row in rows), strict=True
        )
        cells, length = (
            [look_up(column, index) for column in columns],
            look_up(list(map(len, rows)), index),
        )
        return texts.of_codes(cells, length, is_bytes=kinds == {bytes})
    if (
        kinds != {_Drained}
        and len(kinds) == 1
        and isinstance(results[0], tuple)
        and len(set(map(len, results))) == 1
    ):
        columns = zip(*results, strict=True)
        return like(results[0], (_tabulated(frame, list(column), index) for column in columns))
    if kinds != {int} and len(results) > MOST_CASES:
        raise Unmodelled("uses a function that has no model, and gives too many kinds of value")
    return select([_imported(frame, result) for result in results], index)


def on_plain_values(frame: Frame, value: Value, action: Callable[[str], Value]) -> Value:
    """Do an action on each str that a format may be: a short one, or one of a few texts."""
    text = as_text(value)
    terms = [term for term in (text.length, *text.cells) if isinstance(term, Term)]

    def supposing(test: Term, holds: int) -> Value:
        length, *cells = map(Substitution({test: holds}), (text.length, *text.cells))
        return on_plain_values(frame, text.with_cells(length, cells), action)

    def with_cells(known: tuple[int, ...], length: int) -> Value:
        if len(known) == length:
            return action(str(texts.plain(text, known)))
        return frame.machine.each_value(
            text.cells[len(known)], lambda code: with_cells((*known, code), length)
        )

    if terms and all(term.op is Op.IF for term in terms):
        test = cast(Term, terms[0].args[0])
        return frame.machine.branch(test, partial(supposing, test, 1), partial(supposing, test, 0))
    if text.is_bytes or prod(map(size, terms)) > MOST_CASES:
        raise Unmodelled("uses a format that is not followed")
    return frame.machine.each_value(text.length, partial(with_cells, ()))


def is_of_one_character(arguments: Sequence[Value]) -> bool:
    """Tell whether all that depends on the input is one character, with few enough values."""
    open_ = [value for value in arguments if isinstance(value, Tracked | tuple)]
    if len(open_) != 1 or not isinstance(text := open_[0], texts.Text) or text.has_slack:
        return False
    return text.length == 1 and size(text.cells[0]) <= _LARGEST_TABLE
