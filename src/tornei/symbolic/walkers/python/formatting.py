"""Python's ways to make text of a value: `str`, `format`, f-strings and `%`."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from string import Formatter

from tornei.symbolic.model import spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.text import Text, as_text
from tornei.symbolic.model.values import Choice, Unmodelled, Value, number
from tornei.symbolic.terms.arithmetic import absolute, quotient
from tornei.symbolic.terms.linear import add, subtract
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.walkers.python import containers, natives
from tornei.symbolic.walkers.python.frames import Frame

_SIMPLE = re.compile(r"(?:(.)?([<>]))?(0)?(\d{0,3})(,?)([sdxXob]?)", re.DOTALL)
_PERCENT = re.compile(r"%(-?)(0?\d*(?:\.\d+)?)([sdixXofeEg%])|%")
ALPHABETS = {"x": "0123456789abcdef", "X": "0123456789ABCDEF", "o": "01234567", "b": "01"}


def as_str(frame: Frame, value: Value) -> Value:
    if isinstance(value, Choice):
        return frame.machine.split(value, partial(as_str, frame))
    if containers.kind_of(value) is str:
        return value if isinstance(value, spelling.Rope) else spelling.joined(value)
    if containers.kind_of(value) in (int, bool, float):
        return spelling.typed([value])
    return natives.call(frame, str, [value])


def converted(frame: Frame, value: Value, conversion: str) -> Value:
    """Apply the `!s`, `!r` or `!a` of a field."""
    if conversion == "s" or (
        conversion in "ra" and containers.kind_of(value) in (int, bool, float)
    ):
        return as_str(frame, value)
    return (
        natives.call(frame, {"r": repr, "a": ascii}[conversion], [value])
        if conversion in "ra"
        else value
    )


def formatted(frame: Frame, value: Value, specification: Value = "") -> Value:
    if isinstance(value, Choice):
        return frame.machine.split(value, lambda one: formatted(frame, one, specification))
    if type(specification) is not str:
        return natives.on_plain_values(
            frame, specification, lambda plain: formatted(frame, value, plain)
        )
    kind, simple = containers.kind_of(value), _SIMPLE.fullmatch(specification)
    if kind not in (int, bool, float, str):
        return natives.call(frame, format, [value, specification])
    if not specification:
        return as_str(frame, value)
    try:
        format(kind(), specification)
    except ValueError:
        frame.machine.stop(ValueError)
    if simple and kind is str and not simple[3]:
        fill, width = ord(simple[1] or " "), int(simple[4] or 0)
        return texts.padded(as_text(value), width, fill, on_the_left=simple[2] == ">").value
    if simple and kind in (int, bool) and not (simple[3] and (simple[2] or simple[5])):
        return _integer(number(value), *simple.groups(""))
    is_plain = specification.isascii() and specification.isprintable()
    if kind is str or specification[-1] in "cn" or not is_plain:
        return natives.call(frame, format, [value, specification])
    if kind is float or specification[-1] in "eEfFgG%":
        return spelling.of_real(_speller(specification), value)
    return spelling.formatted(_speller(specification), number(value))


@cache
def _speller(specification: str) -> Callable[[object], str]:
    return lambda value: format(value, specification)


def _integer(
    value: Expr, fill: str, align: str, zero: str, width: str, comma: str, base: str
) -> Value:
    if base in "d" and not zero and not comma and fill in " " and align != "<":
        return spelling.decimal(value, int(width or 0))
    sign, digits = (
        spelling.sign(value),
        spelling.digits(absolute(value), ALPHABETS.get(base, "0123456789")),
    )
    if comma:
        digits = _in_thousands(digits)
    if zero:
        digits = texts.padded(
            digits, subtract(int(width or 0), sign.length), ord("0"), on_the_left=True
        )
    whole = texts.joined(sign, digits)
    return texts.padded(whole, int(width or 0), ord(fill or " "), on_the_left=align != "<").value


def _in_thousands(digits: Text) -> Text:
    backwards = texts.reversed_text(digits).cells
    cells = [
        cell for at, own in enumerate(backwards) for cell in (own, ord(","))[: 1 + at % 3 // 2]
    ]
    commas = quotient(subtract(digits.length, 1), 3)
    return texts.reversed_text(digits.with_cells(add(digits.length, commas), cells))


def with_percent(frame: Frame, template: Value, given: Value) -> Value:
    if type(template) is not str:
        return natives.on_plain_values(
            frame, template, lambda plain: with_percent(frame, plain, given)
        )
    if containers.kind_of(given) is dict:
        raise Unmodelled("uses `%` on a template that is not followed")
    values, pieces, start = list(given if isinstance(given, tuple) else [given]), [], 0
    for field in _PERCENT.finditer(template):
        left, size, letter = field.groups()
        pieces.append(template[start : field.start()])
        start = field.end()
        if not letter or (letter == "%" and len(field[0]) > 2) or (letter != "%" and not values):
            raise Unmodelled("uses `%` on a template that is not followed")
        pieces.append(
            "%" if letter == "%" else _percent_field(frame, values.pop(0), left, size, letter)
        )
    frame.machine.stop_if(int(bool(values)), TypeError)
    return spelling.joined(*pieces, template[start:])


def _percent_field(frame: Frame, value: Value, left: str, size: str, letter: str) -> Value:
    kinds = (int, bool) if letter in "dixXo" else (int, bool, float)
    is_odd = (left and size.startswith("0")) or ("." in size and letter in "dixXo")
    if is_odd or (letter != "s" and containers.kind_of(value) not in kinds):
        raise Unmodelled("uses `%` on a template that is not followed")
    if letter == "s":
        return formatted(
            frame, as_str(frame, value), size and f"{'<' if left else '>'}{size.lstrip('0')}"
        )
    return formatted(frame, value, f"{'<' * len(left)}{size}{letter.replace('i', 'd')}")


def with_format(frame: Frame, template: Value, /, *values: Value, **named: Value) -> Value:
    if type(template) is not str:
        return natives.on_plain_values(
            frame, template, lambda plain: with_format(frame, plain, *values, **named)
        )
    pieces, automatic = [], count()
    given = named | {str(at): value for at, value in enumerate(values)}
    try:
        template.format(*[_Anything()] * len(values), **dict.fromkeys(named, _Anything()))
    except (ValueError, LookupError, AttributeError, TypeError):
        raise Unmodelled("uses `format` on a template that is not followed") from None
    for literal, name, specification, conversion in Formatter().parse(template):
        pieces.append(literal)
        if name is not None:
            if "{" in (specification or "") or (name := name or str(next(automatic))) not in given:
                raise Unmodelled("uses `format` on a template that is not followed")
            value = converted(frame, given[name], conversion or "\0")
            pieces.append(formatted(frame, value, specification))
    return spelling.joined(*pieces)


class _Anything:
    """Takes any format, so that a trial shows the faults of the template alone."""

    def __format__(self, specification: str) -> str:
        return ""
