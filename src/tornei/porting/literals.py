"""Spells the values of a recorded test as Python that needs nothing of tornei."""

import dataclasses
import io
import math
import re
from collections.abc import Iterator
from copy import copy
from enum import Enum
from itertools import groupby, permutations

from tornei.errors import TorneiError
from tornei.inputs.plan import Data
from tornei.program.pointers import BackLink
from tornei.program.values import Record, name_key
from tornei.runtime.codepage import CodePage
from tornei.subjects.callbacks import Generated
from tornei.subjects.data import Padded
from tornei.turbo import Ref

_LONGEST_RUN = 8  # More equal elements than this are written as a product.
_REPEATED = re.compile(r"(.{1,8}?)\1{4,}", re.DOTALL)

RECORD = '''
class Record(dict):
    """A record, whose fields are both keys and attributes."""

    def __init__(self, fields):
        super().__init__(fields)
        self.__dict__ = self
'''
PLAIN = '''
def plain(value, path=()):
    """Turn objects into dicts, members into their names, and iterators into lists."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, (str, bytes, int, float, set, frozenset)):
        return value
    if isinstance(value, bytearray):
        return bytes(value)
    if hasattr(value, "getvalue"):
        return value.getvalue()
    if id(value) in path:
        return "back", path.index(id(value)) + 1
    if hasattr(value, "__iter__") and not isinstance(value, dict):
        return (tuple if isinstance(value, tuple) else list)(plain(part, path) for part in value)
    path = id(value), *path
    if isinstance(value, dict):
        return {key: plain(part, path) for key, part in value.items()}
    names = getattr(value, "__slots__", None) or vars(value)
    return {name: plain(getattr(value, name), path) for name in names}
'''
TIED = '''
def tied(record, path=()):
    """Point ("back", n) to the nth record before it, and ("same", a, b) to `record.a.b`."""
    for name, part in vars(record).items():
        if isinstance(part, tuple) and part[:1] == ("back",):
            setattr(record, name, (record, *path)[part[1] - 1])
        elif isinstance(part, tuple) and part[:1] == ("same",):
            node = record
            for link in part[1:]:
                node = getattr(node, link)
            setattr(record, name, node)
        elif hasattr(part, "__dict__") and not isinstance(part, Enum):
            tied(part, (record, *path))
    return record
'''
_made: dict[str, Data] = {"Enum": Enum}
exec(PLAIN, _made)  # So that we see a value just as the recorded test will.
plain = _made["plain"]


class Near(float):
    """This is a real that a port need only come close to."""


def shaped(value: Data, like: Data, page: CodePage) -> Data:
    """Give a Pascal value the form that the port's has: a tuple for a list, its field names, …"""
    if type(value) is Padded:
        start = 0 if len(like or ()) == len(value) else value.start
        value = value[start : max(value.stop, start + len(like or ()))]
    match value:
        case int() | float() | str() if type(like) is dict and [*like] == ["value"]:  # It is a Ref.
            return {"value": shaped(value, like["value"], page)}
        case Enum():
            return _member(value, like)
        case float():
            return Near(value)
        case BackLink():
            return "back", value.distance
        case Record():
            return _record(value, like, page)
        case list() | str() if isinstance(like, bytes | bytearray):
            codes: Data = (ord(page.to_program(p)) if type(p) is str else p for p in value)
            return bytes(codes)
        case list() if type(like) is str:
            return "".join(map(str, value))
        case str() if type(like) is list:
            return list(value)
        case list():
            parts = _each(value, like, page)
            return tuple(parts) if type(like) is tuple else parts
        case frozenset():
            return {member.value if isinstance(member, Enum) else member for member in value}
    return value


def _member(member: Enum, like: Data) -> Data:
    if not isinstance(like, str):
        return member.value
    return like if name_key(like) == name_key(member.name) else member.name


def _each(values: list[Data], like: Data, page: CodePage) -> list[Data]:
    models = like if isinstance(like, list | tuple) and like else [None]
    return [shaped(part, models[min(at, len(models) - 1)], page) for at, part in enumerate(values)]


def _record(record: Record, like: Data, page: CodePage) -> Data:
    if isinstance(like, list | tuple):
        return type(like)(_each([*dict.values(record)], like, page))
    theirs = like if isinstance(like, dict) else {}
    spellings = {name_key(str(name)): name for name in theirs}
    names = [spellings.get(name_key(name), name) for name in record]
    return {
        name: shaped(part, theirs.get(name), page)
        for name, part in zip(names, dict.values(record), strict=True)
    }


def _text(text: str | bytes) -> str:
    """Spell a text as a sum, in which a piece that is repeated at length stands as a product."""
    letters = text if isinstance(text, str) else text.decode("latin-1")
    terms, done = [], 0
    for run in _REPEATED.finditer(letters):
        if len(run[0]) > 4 * _LONGEST_RUN:
            terms += [_by_lines(text[done : run.start()])] * (run.start() > done)
            terms.append(f"{text[slice(*run.span(1))]!r} * {len(run[0]) // len(run[1])}")
            done = run.end()
    return " + ".join(terms + [_by_lines(text[done:])] * (done < len(text) or not terms))


def _by_lines(text: str | bytes) -> str:
    """Spell each line apart. ruff joins them again if they fit on one."""
    return " ".join(map(repr, text.splitlines(keepends=True))) or repr(text)


def _links_of(record: Data) -> dict[str, Data]:
    fields = (
        dict.items(record) if type(record) is Record else getattr(record, "__dict__", {}).items()
    )
    return {n: part for n, part in fields if type(part) is Record or dataclasses.is_dataclass(part)}


def _route(node: Data, goal: Data, seen: set[int], *names: str) -> tuple[str, ...]:
    """Add to the names that lead to a node those that lead on to the goal, if any do."""
    if id(node) in seen:
        return ()
    seen.add(id(node))
    routes = (_route(part, goal, seen, *names, name) for name, part in _links_of(node).items())
    return names if node is goal else next(filter(None, routes), ())


class Speller:
    """Spells values, and notes which helpers the file must then define."""

    def __init__(self, module: str, namespace: dict[str, Data]) -> None:
        self.module = module
        self._classes = {kind: name for name, kind in namespace.items() if isinstance(kind, type)}
        self.needs: set[str] = set()
        self._path: list[int] = []  # The records that are being spelled, the innermost first.
        self._is_tied = False  # Whether one of them is linked back to.

    def __call__(self, value: Data) -> str:
        match value:
            case Near():
                self.needs.add("near")
                return f"near({self(float(value))})"
            case Enum():
                is_own = type(value) in self._classes
                return f"{self._class_of(value)}.{value.name}" if is_own else repr(value.value)
            case float() if not math.isfinite(value):
                return f'float("{value}")'
            case str():
                return _text(str.__str__(value))
            case bytes():
                return _text(value)
            case bytearray():
                return f"bytearray({_text(bytes(value))})"
            case bool() | int() | float() | None:
                return repr(float(value) if isinstance(value, float) else value)
        return self._container(value)

    def _container(self, value: Data) -> str:
        if type(value) is list:
            return " + ".join(self._runs(value)) or "[]"
        if type(value) is tuple:
            return f"({', '.join(map(self, value))}{',' * (len(value) == 1)})"
        if isinstance(value, set | frozenset):
            members = f"{{{', '.join(sorted(map(self, value)))}}}" if value else "set()"
            return members if type(value) is set else f"frozenset({members})"
        return self._linked(value)

    def _linked(self, record: Data) -> str:
        """Spell a record, which may be part of a ring or a doubly linked list."""
        if id(record) in self._path:
            self._is_tied = True
            return f'("back", {self._path.index(id(record)) + 1})'
        self._path.insert(0, id(record))
        try:
            text = self._object(self._with_shared_links(record))
        finally:
            del self._path[0]
        if self._path or not self._is_tied:
            return text
        self._is_tied = False
        self.needs.add("tied")
        return f"tied({text})"

    def _with_shared_links(self, record: Data) -> Data:
        """Put a route in place of a link to a node that another field leads to, as a tail is."""
        links = _links_of(record)
        for name, other in permutations(reversed(links), 2):
            if route := _route(links[other], links[name], {*self._path}, other):
                self._is_tied = True
                twin = Record(record) if type(record) is Record else copy(record)
                setattr(twin, name, ("same", *route))
                return twin
        return record

    def _object(self, value: Data) -> str:
        if isinstance(value, dict):
            pairs = ", ".join(f"{key!r}: {self(part)}" for key, part in dict.items(value))
            self.needs.update(["Record"] * (type(value) is Record))
            return f"Record({{{pairs}}})" if type(value) is Record else f"{{{pairs}}}"
        return self._other(value)

    def _runs(self, elements: list[Data]) -> Iterator[str]:
        """Yield the pieces of a list. A long run of one value is a piece of its own."""
        listed: list[str] = []
        for text, run in groupby(map(self, elements)):
            if (count := len([*run])) <= _LONGEST_RUN:
                listed += [text] * count
                continue
            yield from [f"[{', '.join(listed)}]"] * bool(listed)
            is_shareable = text.startswith("near(") or not (
                text.endswith((")", "}")) or "[" in text
            )
            yield f"[{text}] * {count}" if is_shareable else f"[{text} for _ in range({count})]"
            listed = []
        yield from [f"[{', '.join(listed)}]"] * bool(listed)

    def _other(self, value: Data) -> str:
        if isinstance(value, io.StringIO):
            self.needs.add("io")
            return f"io.StringIO({self(value.getvalue()) if value.getvalue() else ''})"
        if isinstance(value, Generated) and value.source:
            return value.source
        if isinstance(value, Ref):
            return f"{self._class_of(value)}({self(value.value)})"
        if dataclasses.is_dataclass(value):
            names = [field.name for field in dataclasses.fields(value) if field.init]
        elif not (names := getattr(value, "_fields", [])):
            kind = "such a routine" if callable(value) else f"the type {type(value).__name__}"
            raise TorneiError(f"the port takes {kind}, which a test cannot make without tornei")
        fields = ", ".join(f"{name}={self(getattr(value, name))}" for name in names)
        return f"{self._class_of(value)}({fields})"

    def _class_of(self, value: Data) -> str:
        if type(value) not in self._classes:
            raise TorneiError(f"the port does not import {type(value).__name__}, which it takes")
        return f"{self.module}.{self._classes[type(value)]}"
