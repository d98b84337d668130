"""The methods of `str` and `bytes` that work on the model itself, and standard input and output."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tornei.symbolic.model import spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.text import Text, as_text
from tornei.symbolic.model.values import Unmodelled, Value, is_integer, number, truth
from tornei.symbolic.terms.logic import and_, less, not_
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.walkers.python import calls, containers, formatting, natives, string_models
from tornei.symbolic.walkers.python.frames import Frame, primitive
from tornei.symbolic.walkers.python.objects import NotPlain

_TESTS = ("isalnum", "isalpha", "isdecimal", "isdigit", "isnumeric", "isspace")


def _methods(name: str) -> list[object]:
    return [getattr(kind, name) for kind in (str, bytes) if hasattr(kind, name)]


def _table(text: Text, function: Callable[[Value], int]) -> Callable[[Expr], Expr]:
    return partial(texts.through, lambda code: function(texts.plain(text, [code])))


def _is_all(name: str, frame: Frame, value: Value, /) -> Value:
    text = as_text(value)
    passes = _table(text, lambda character: int(getattr(character, name)()))
    return truth(and_(less(0, text.length), texts.is_all(text, passes)))


for _name in _TESTS:
    primitive(*_methods(_name))(partial(_is_all, _name))


@primitive(str.isascii, bytes.isascii)
def _is_ascii(frame: Frame, value: Value, /) -> Value:
    return truth(texts.is_all(as_text(value), lambda cell: less(cell, 128)))


def _each_changed(frame: Frame, text: Text, change: Callable[[Value], Value], deed: str) -> Value:
    """Change each character to one other. A capital sigma's small letter depends on its place."""

    def code(character: Value) -> int:
        changed = change(character)[:1] or character
        return ord(text.page.to_program(changed) if text.page and not text.is_bytes else changed)

    is_simple = _table(text, lambda c: int(len(change(c)) == 1 and change(c * 2) == change(c) * 2))
    frame.machine.leave_open(not_(texts.is_all(text, is_simple)), deed)
    changed = text.with_cells(text.length, list(map(_table(text, code), text.cells)))
    return replace(changed, is_ascii=texts.of_codes(changed.cells).is_ascii).value


def _in_another_case(name: str, frame: Frame, value: Value, /) -> Value:
    deed = f"uses .{name} on a letter that does not become just one other"
    return _each_changed(frame, as_text(value), lambda text: getattr(text, name)(), deed)


for _name in ("upper", "lower", "swapcase", "casefold"):
    primitive(*_methods(_name))(partial(_in_another_case, _name))


@primitive(str.translate, bytes.translate)
def _translate(frame: Frame, value: Value, table: Value, /) -> Value:
    try:
        plain = frame.heap.exported(table)
    except NotPlain:
        raise Unmodelled("uses .translate with a table that depends on the input") from None
    if isinstance(plain, dict) and any(type(new) is not int for new in plain.values()):
        if as_text(value).length == 1:
            return natives.call(frame, str.translate, [value, table])
        return calls.call(frame, string_models.translated, [value, table])
    deed = "uses .translate to add or remove characters"
    return _each_changed(frame, as_text(value), lambda text: text.translate(plain), deed)


def _padded(
    on_the_left: bool, frame: Frame, value: Value, width: Value, fill: Value = " ", /
) -> Value:
    if (filler := as_text(fill)).length != 1 or filler.is_bytes:
        raise Unmodelled("pads with a string that may not be one character")
    if on_the_left and fill == " " and is_integer(whole := spelling.number_in(value)):
        return spelling.decimal(number(whole), number(width))
    return texts.padded(
        as_text(value), number(width), filler.codes[0], on_the_left=on_the_left
    ).value


primitive(str.rjust)(partial(_padded, True))
primitive(str.ljust)(partial(_padded, False))
primitive(str.format)(formatting.with_format)


def _recoded(frame: Frame, text: Text, convert: Callable[[Value], Value], deed: str) -> list[Expr]:
    def codes(character: Value) -> list[int]:
        try:
            converted = convert(character)
        except ValueError:
            return []
        return list(converted if isinstance(converted, bytes) else map(ord, converted))

    is_one = _table(text, lambda character: int(len(codes(character)) == 1))
    frame.machine.leave_open(not_(texts.is_all(text, is_one)), deed)
    return list(map(_table(text, lambda character: (codes(character) or [0])[0]), text.cells))


def _is_stateless(encoding: Value) -> bool:
    try:
        return (
            type(encoding) is str
            and codecs.lookup(encoding).name.startswith(
                ("utf-8", "ascii", "iso8859", "cp4", "cp8", "cp12")
            )
            and "sig" not in codecs.lookup(encoding).name
        )
    except LookupError:
        return False


def _converted(
    is_encoding: bool, frame: Frame, value: Value, /, encoding: Value = "utf-8"
) -> Value:
    if not _is_stateless(encoding):
        raise Unmodelled("uses an encoding that is not followed")
    text, method = as_text(value), str.encode if is_encoding else bytes.decode
    deed = f"uses .{method.__name__} on a character that is not one byte in {encoding}"
    cells = _recoded(frame, text, lambda character: method(character, encoding), deed)
    return texts.of_codes(cells, text.length, is_bytes=is_encoding).value


primitive(str.encode)(partial(_converted, True))
primitive(bytes.decode)(partial(_converted, False))


@primitive(str.split)
def _split(frame: Frame, line: Value, /, sep: Value = None, maxsplit: Value = -1) -> Value:
    if isinstance(line, spelling.Numerals) and sep in (None, " ") and maxsplit == -1:
        return frame.heap.new(list, tuple(spelling.typed([value]) for value in line.numbers))
    return calls.call(frame, string_models.split, [line, sep, maxsplit])


@primitive(str.strip)
def _strip(frame: Frame, line: Value, characters: Value = None, /) -> Value:
    if isinstance(line, spelling.Numerals) and characters is None:
        return line
    return calls.call(frame, string_models.strip, [line, characters])


@primitive(print, takes_choices=True)
def _print(
    frame: Frame, *values: Value, sep: Value = " ", end: Value = "\n", flush: Value = False
) -> None:
    def text() -> Value:
        parts = [part for value in values for part in (sep, formatting.as_str(frame, value))]
        return spelling.joined(*parts[1:], end)

    if containers.kind_of(sep) is not str or containers.kind_of(end) is not str:
        raise Unmodelled("gives `print` a separator or an end that is no string")
    frame.walk.console.write(text)


@primitive(input)
def _input(frame: Frame, prompt: Value = "", /) -> Value:
    _print(frame, prompt, end="")
    return frame.walk.console.read_line()


@primitive(sys.exit)
def _exit(frame: Frame, code: Value = None, /) -> None:
    if not frame.walk.script or frame.machine.handlers or not (code is None or is_integer(code)):
        raise Unmodelled("ends the whole program")
    frame.machine.jump(frame.walk.exit, 0 if code is None else number(code))


@primitive(sys.setrecursionlimit)
def _set_recursion_limit(frame: Frame, limit: int, /) -> None:
    if type(limit) is not int or limit < 1000:
        raise Unmodelled("lowers the limit of recursion")
