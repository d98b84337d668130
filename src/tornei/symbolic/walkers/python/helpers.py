"""What a walk does for the parts of `tornei.turbo` and `tornei.runtime` that it cannot just follow.

Both walkers share these, so a translation and its Pascal come to the same terms.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from tornei import turbo
from tornei.runtime import characters, extended, integers, x87
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import DIALECTS
from tornei.runtime.errors import BadIndex
from tornei.runtime.library import Builtin, find_unit
from tornei.runtime.memory import Tracked
from tornei.runtime.reals import to_real48, to_single
from tornei.runtime.spelling import REAL_SPELLINGS
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.floats import Precision
from tornei.symbolic.model.text import Text, as_text, is_text
from tornei.symbolic.model.values import (
    Unmodelled,
    Value,
    is_integer,
    merged,
    number,
    select,
    updated,
)
from tornei.symbolic.terms import arithmetic
from tornei.symbolic.terms.linear import add, subtract
from tornei.symbolic.terms.logic import and_, clamped, equal, if_, less, not_, or_, within
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.walkers.python import calls, operators
from tornei.symbolic.walkers.python.frames import Frame, primitive
from tornei.symbolic.walkers.python.objects import Method
from tornei.turbo import session, units

_PURE_MODULES = tuple(f"tornei.runtime.{name}" for name in ("integers", "parsing", "sets"))
# These change nothing that `verify` compares.
UNSEEN = {"ClrScr", "TextColor", "TextBackground", "HighVideo", "LowVideo", "NormVideo"}
_SHORT = characters.LONGEST_SHORT_STRING
_NO_DECIMALS = -(1 << 40)


def is_pure(function: Value) -> bool:
    """Tell whether a function of ours may be called for real, on plain values."""
    if function.__module__.startswith("tornei.runtime.units."):
        unit = find_unit(function.__module__.split(".")[3])
        overloads = (builtin for some in unit.routines.values() for builtin in some) if unit else ()
        return any(builtin.function is function and builtin.pure for builtin in overloads)
    return function.__module__ in _PURE_MODULES


def special_attribute(frame: Frame, owner: Value, name: str) -> tuple[Value] | None:
    """Find a routine of a standard unit. Its variables are hidden input."""
    if not isinstance(owner, units.StandardUnit):
        return None
    unit = find_unit(vars(owner)["_name"])
    if not unit or (not (builtin := units.routines_of(unit).get(name)) and name != "wait_for_key"):
        raise Unmodelled(f"uses {name}")
    return (Method(_call_from_python, builtin),)


def _call_from_python() -> None:
    """Stands for the routines of the standard units, as a translation calls them."""


@primitive(_call_from_python)
def _builtin(frame: Frame, builtin: Builtin | None, *arguments: Value) -> Value:
    def recoded(convert: Callable[[Text, CodePage], Text], value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(recoded(convert, part) for part in value)
        if isinstance(value, Tracked) and not (
            is_text(value) or is_integer(value) or floats.is_real(value)
        ):
            raise Unmodelled(f"gives {builtin and builtin.name} a value that is not followed")
        return spelling.recoded(value, convert, frame.walk.code_page) if is_text(value) else value

    if builtin is None or builtin.name in UNSEEN:
        return None
    if not builtin.pure:
        raise Unmodelled(f"uses {builtin.name}")
    given = recoded(texts.to_program, arguments)
    return recoded(texts.to_user, calls.call(frame, builtin.function, given))


@primitive(session.current)
def _current(frame: Frame) -> object:
    return SimpleNamespace(dialect=frame.walk.dialect, code_page=frame.walk.code_page)


@primitive(turbo.use_dialect)
def _use_dialect(frame: Frame, name: str) -> None:
    _require_the_start(frame)
    frame.walk.dialect = DIALECTS[name]


@primitive(turbo.use_code_page)
def _use_code_page(
    frame: Frame, name: str, saved_as: str = "utf-8", uses_codes: bool = False
) -> None:
    _require_the_start(frame)
    frame.walk.code_page = CodePage(name, saved_as, uses_codes)


def _require_the_start(frame: Frame) -> None:
    if frame is not frame.walk.script or frame.machine.path.guard != 1:
        raise Unmodelled("changes the dialect or the code page as it runs")


@primitive(turbo.pascal_program)
def _pascal_program(frame: Frame, main: Value) -> Value:
    if not frame.walk.script:
        raise Unmodelled("starts a whole program")
    return main


@primitive(CodePage.to_program)
def _to_program(frame: Frame, page: CodePage, text: Value) -> Value:
    return spelling.recoded(text, texts.to_program, page)


@primitive(CodePage.to_user)
def _to_user(frame: Frame, page: CodePage, text: Value) -> Value:
    return spelling.recoded(text, texts.to_user, page)


@primitive(integers.wrap)
def _wrap(frame: Frame, value: Value, low: int, high: int) -> Expr:
    return arithmetic.wrapped(number(value), low, high)


def _fitted(low: int, high: int, frame: Frame, value: Value) -> Value:
    """Wrap an integer to a width. One that fits is returned as it is, so a Boolean stays one."""
    if type(value) not in (int, Term) and within(number(value), low, high) == 1:
        return value
    return arithmetic.wrapped(number(value), low, high)


for _width, _bounds in turbo.BOUNDS.items():
    primitive(_width)(partial(_fitted, *_bounds))


@primitive(turbo.extended)
def _extended(frame: Frame, value: Value) -> Value:
    if type(value) in (str, float, int) and (made := turbo.extended(value)):
        return made
    if floats.is_long(value):
        return floats.of_long_integer(number(value))
    return replace(
        floats.as_real(value), precision=Precision.EXTENDED, has_loose_zero=not is_integer(value)
    )


def _of_extended(function: Callable[..., float], frame: Frame, *given: Value) -> Value:
    return operators.of_reals(frame, function, *given, is_extended=True)


for _function in (*x87.FUNCTIONS.values(), *extended.OPERATIONS.values()):
    primitive(_function)(partial(_of_extended, _function))
for _rounding in (to_single, to_real48):
    primitive(_rounding)(
        lambda frame, value, *, _to=_rounding: operators.of_reals(frame, _to, value)
    )


def _spell(
    style: Callable[..., str],
    frame: Frame,
    value: Value,
    width: Value = None,
    decimals: Value = None,
) -> Value:
    given = (_NO_DECIMALS if part is None else number(part) for part in (width, decimals))
    return spelling.of_real(style, value, *given)


def _with_defaults(spell: Callable[..., str], value: float, *parts: int) -> str:
    return spell(value, *(None if part == _NO_DECIMALS else part for part in parts))


for _speller in REAL_SPELLINGS.values():
    primitive(_speller)(partial(_spell, partial(_with_defaults, _speller)))


def _check_index(frame: Frame, text: Text, index: Expr, capacity: Value, beyond: int = 0) -> None:
    limits = (1, add(text.length, beyond)) if capacity is None else (0, number(capacity))
    frame.machine.stop_if(not_(within(index, *limits)), BadIndex)


@primitive(characters.character)
def character(frame: Frame, value: Value, position: Value, capacity: Value) -> Value:
    text, index = as_text(value), number(position)
    _check_index(frame, text, index, capacity, beyond=1)
    cells = texts.room(text)
    is_inside = within(index, 1, len(cells))
    found = text.with_cells(1, [if_(is_inside, select(cells or [0], subtract(index, 1)), 0)])
    return merged(equal(index, 0), texts.of_codes([text.length]), found).value


@primitive(characters.with_character)
def with_character(
    frame: Frame, value: Value, position: Value, capacity: Value, new: Value
) -> Value:
    (text, letter), index = texts.in_one_page(as_text(value), as_text(new)), number(position)
    _check_index(frame, text, index, capacity)
    frame.machine.leave_open(not_(equal(letter.length, 1)), "stores a string as a character")
    text = replace(text, is_ascii=text.is_ascii and letter.is_ascii)

    def stored(cells: tuple[Expr, ...]) -> tuple[Expr, ...]:
        changed: tuple[Expr, ...] = updated(cells, subtract(index, 1), lambda _: letter.cells[0])
        return changed

    def beyond() -> Text:
        cells = texts.room(text)
        room = (*cells, *[0] * (min(bounds(index)[1], bounds(capacity or 0)[1]) - len(cells)))
        return texts.from_room(text, stored(room), text.length)

    return frame.machine.cases(
        [
            (within(index, 1, text.length), lambda: replace(text, cells=stored(text.cells)).value),
            (equal(index, 0), lambda: resized(frame, text, letter.codes[0], capacity)),
            (1, beyond),
        ]
    )


@primitive(characters.resized)
def resized(frame: Frame, value: Value, length: Value, capacity: Value) -> Value:
    text = as_text(value)
    if capacity is not None:
        return texts.from_room(text, texts.room(text), clamped(number(length), 0, number(capacity)))
    frame.machine.leave_open(less(texts.LONGEST, number(length)), "may make a very long string")
    return texts.padded(
        texts.sliced(text, 0, clamped(number(length), 0, text.length)),
        clamped(number(length), 0, texts.LONGEST),
        0,
        on_the_left=False,
    )


def in_room(frame: Frame, position: Value, count: Value, capacity: Value) -> tuple[Expr, Expr]:
    """Return the start and the count of a block in a string. The model ends where it is outside."""
    start, most = subtract(number(position), 1), bounds(capacity)[1]
    fits = and_(less(start, capacity), within(number(count), 0, subtract(capacity, start)))
    deed = "may use Move or FillChar outside the characters of a string"
    frame.machine.leave_open(or_(less(start, 0), not_(fits)), deed)
    return clamped(start, 0, most), clamped(number(count), 0, most)


@primitive(turbo.chars_at)
def _chars_at(frame: Frame, text: Value, position: Value, count: Value) -> Value:
    return texts.in_room(as_text(text), *in_room(frame, position, count, _SHORT)).value


@primitive(turbo.with_chars)
def _with_chars(frame: Frame, text: Value, position: Value, new: Value) -> Value:
    start, _ = in_room(frame, position, as_text(new).length, _SHORT)
    return texts.overwritten(as_text(text), start, as_text(new), _SHORT)


def _read(is_line: bool, frame: Frame, *kinds: Value, prompt: Value = "") -> Value:
    console = frame.walk.console
    console.write(lambda: prompt)

    def one(kind: Value) -> Value:
        if isinstance(kind, turbo.String) or kind is str:
            return console.read_string(getattr(kind, "capacity", None))
        if kind is turbo.char:
            return console.read_character()
        if kind not in (*turbo.BOUNDS, int, float):
            raise Unmodelled("reads a kind of value that is not followed")
        return calls.call(frame, kind, [console.read_number(is_real=kind is float)])

    values = tuple(map(one, kinds))
    if is_line:
        console.skip_line()
    return values[0] if len(values) == 1 else values


primitive(turbo.read)(partial(_read, False))
primitive(turbo.readln)(partial(_read, True))
