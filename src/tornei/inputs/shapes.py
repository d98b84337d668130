"""Parses and prints the language of `--input`: values, and `?` for values not yet chosen.

    3 2 'a b' <Enter>       values, a quoted one and a key
    ?  ?1..100  ?<>0        any value, one in a range, any but one
    ?*5  0*3  ?*n           repeats; n is the size that `--sizes` varies
    a=?*5 n=5  a[0..4]=?*5  the parameters and globals of a routine, by name
    Start() Add(x=?)        a series of calls

A shape is immutable, and `str` spells it as it would be typed. `tornei run` imports this module,
so it must stay quick to import.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from tornei.errors import LimitError, TorneiError

MOST_VALUES = 1_000_000

_SINGLY_QUOTED = r"'(?:[^']|'')*+'"
_QUOTED = rf"""{_SINGLY_QUOTED}(?:(?:\#\d{{1,5}})++{_SINGLY_QUOTED})*+|"(?:[^"]|"")*+\""""
_PIECE = re.compile(rf"({_SINGLY_QUOTED})|\#(\d+)")
_BOUND = rf"{_QUOTED}|<\#\d{{1,3}}>|[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|\$?\w+"
_REPEAT = r"(?:\*(?P<times>\d+|n))?(?=[\s,]|\Z)"
_GAP = re.compile(r"[\s,]*")
_NAME = re.compile(r"([A-Za-z_]\w*)(?:\[(-?\d{1,9})\.\.(-?\d{1,9}|n|n-1)\])?=\s*", re.ASCII)
_WILDCARD = re.compile(
    rf"\?(?:(?P<low>{_BOUND})\.\.(?P<high>{_BOUND}))?(?P<holes>(?:<>(?:{_BOUND}))*){_REPEAT}"
)
_HOLE = re.compile(rf"<>({_BOUND})")
_FIXED = re.compile(rf"(?P<word>{_QUOTED}|[^\s,'\"?][^\s,]*?){_REPEAT}")
_CALL = re.compile(rf"""\s*+([A-Za-z_]\w*+)\(((?:{_QUOTED}|[^()'"])*+)\)[\s,;]*+""")
_BARE = re.compile(r"[\w.+\-$]+|<\w+>")
_KEY = re.compile(r"<(\w+)>")
_CODE = re.compile(r"<#(\d{1,3})>")


@dataclass(frozen=True)
class Fixed:
    """A value as it is typed. It becomes a number or a character by the type that reads it."""

    text: str
    quoted: bool = False

    def __str__(self) -> str:
        if len(self.text) == 1 and ord(self.text) < 256 and not self.text.isprintable():
            return f"<#{ord(self.text)}>"
        if not self.quoted and (_BARE.fullmatch(self.text) or self.text.isalpha()):
            return self.text
        pieces = ["''"]  # As in Pascal, a character that cannot be seen is written #10.
        for is_plain, run in groupby(self.text, str.isprintable):
            if is_plain:
                pieces[-1] = "'" + "".join(run).replace("'", "''") + "'"
            else:
                pieces += "".join(f"#{ord(character)}" for character in run), "''"
        return "".join(pieces)

    @property
    def key(self) -> str | None:
        """The name of the key if this is one, such as "Enter" for <Enter>."""
        found = None if self.quoted else _KEY.fullmatch(self.text)
        return found[1] if found else None

    @property
    def guess(self) -> int | float | str:
        """The number or text that it looks like, for use where no type is known."""
        if not self.quoted and re.fullmatch(r"[-+]?\d{1,4000}", self.text):
            return int(self.text)
        if not self.quoted and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", self.text):
            return number if math.isfinite(number := float(self.text)) else self.text
        return self.text


@dataclass(frozen=True)
class Wildcard:
    """A `?` stands for any value of its type that is within its bounds and is not a hole."""

    low: Fixed | None = None
    high: Fixed | None = None
    holes: tuple[Fixed, ...] = ()

    def __str__(self) -> str:
        bounds = f"{_bound(self.low)}..{_bound(self.high)}" if self.low and self.high else ""
        return "?" + bounds + "".join(f"<>{_bound(hole)}" for hole in self.holes)


Entry = Fixed | Wildcard


@dataclass(frozen=True)
class Group:
    """A run of entries for the named parameter or global, or else for whatever is read next."""

    entries: tuple[Entry, ...]
    name: str | None = None
    first_index: int | None = None  # The index in an array at which the entries start.
    repeated: bool = False  # `a=?*1` is one element, where `a=?` is all of them.
    width: int = 1  # The entries for each element from `first_index` on.
    is_call: bool = False  # It has no entries, and starts a call of the routine that it names.

    def __str__(self) -> str:
        runs = [(entry, len(list(run))) for entry, run in groupby(self.entries)]
        values = " ".join(self._spelled(entry, times) for entry, times in runs)
        if self.name is None:
            return values
        first, count = self.first_index, len(self.entries) // self.width
        part = "" if first is None else f"[{first}..{first + count - 1}]"
        return f"{self.name}{part}={values or '?*0'}"

    def _spelled(self, entry: Entry, times: int) -> str:
        if isinstance(entry, Fixed) and times <= 8:
            return " ".join([str(entry)] * times)
        alone = times == 1 and not (self.repeated and self.name and len(self.entries) == 1)
        return str(entry) if alone else f"{entry}*{times}"


@dataclass(frozen=True)
class Shape:
    groups: tuple[Group, ...]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Shape":
        return cls((Group(tuple(entries)),))

    @classmethod
    def of_calls(cls, calls: Iterable[tuple[str, "Shape | None"]]) -> "Shape":
        groups: list[Group] = []
        for routine, shape in calls:
            groups += Group((), routine, is_call=True), *(shape.groups if shape else ())
        return cls(tuple(groups))

    def __str__(self) -> str:
        if self.groups and self.groups[0].is_call:
            return " ".join(f"{routine}({shape})" for routine, shape in self.calls)
        return " ".join(filter(None, map(str, self.groups)))

    @property
    def calls(self) -> list[tuple[str, "Shape"]]:
        """The routine and the input of each call, if this is a series.

        A name that comes again also starts a call, of a routine that has no name here.
        """
        is_spelled_out = bool(self.groups) and self.groups[0].is_call
        calls: list[tuple[str, list[Group]]] = [] if is_spelled_out else [("", [])]
        for group in self.groups:
            if group.is_call:
                calls.append((group.name or "", []))
                continue
            earlier = () if is_spelled_out else (other.name or "" for other in calls[-1][1])
            if group.name and group.name.lower() in map(str.lower, earlier):
                calls.append(("", []))
            calls[-1][1].append(group)
        is_series = is_spelled_out or len(calls) > 1
        return [(routine, Shape(tuple(groups))) for routine, groups in calls if is_series]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]

    def mapped(self, change: Callable[[Entry], Entry]) -> "Shape":
        groups = (replace(group, entries=(*map(change, group.entries),)) for group in self.groups)
        return Shape(tuple(groups))

    @property
    def wildcards(self) -> int:
        return sum(isinstance(entry, Wildcard) for entry in self.entries)


def fixed(value: object) -> Fixed:
    """Return the entry that stands for a Python value."""
    if isinstance(value, Fixed):
        return value
    if isinstance(value, str):
        bare = Fixed(value)
        return Fixed(value, quoted=bare.guess != value or bare.key is not None)
    if isinstance(value, set | frozenset):
        return Fixed(" ".join(str(fixed(member)) for member in sorted(value)), quoted=True)
    if isinstance(value, float):
        return Fixed(repr(value))
    return Fixed(getattr(value, "name", None) or str(value))


def parse_shape(text: str, *, names: bool = True, size: int | None = None) -> Shape:
    """Parse `--input`. With `names`, `a=` starts a group. A bare `n` stands for `size`."""
    return Shape(tuple(_Parser(text, names, size).groups()))


def parse_calls(text: str) -> Shape | None:
    """Parse a series of calls, or return None if the text is none."""
    if not re.fullmatch(rf"(?:{_CALL.pattern})+", text):
        return None
    return Shape.of_calls((call[1], parse_shape(call[2])) for call in _CALL.finditer(text))


def parse_values(text: str) -> list[str]:
    """Return the lines that `--input` feeds a program."""
    return typed_values(parse_shape(text, names=False))


def typed_values(shape: Shape) -> list[str]:
    if shape.wildcards:
        raise TorneiError(
            "--input has a ?, which only explore and verify take: write '?' for the character"
        )
    return [entry.text for entry in shape.entries if isinstance(entry, Fixed)]


def _bound(bound: Fixed) -> str:
    spelled = str(bound)
    return spelled if re.fullmatch(_BOUND, spelled) else str(Fixed(bound.text, quoted=True))


def _unquoted(word: str) -> Fixed:
    if word[0] == '"':
        return Fixed(word[1:-1].replace('""', '"'), quoted=True)
    if word[0] == "'":
        pieces = _PIECE.findall(word)
        texts = (text[1:-1].replace("''", "'") if text else chr(int(code)) for text, code in pieces)
        return Fixed("".join(texts), quoted=True)
    code = _CODE.fullmatch(word)
    return Fixed(chr(int(code[1])), quoted=True) if code else Fixed(word)


class _Parser:
    def __init__(self, text: str, names: bool, size: int | None) -> None:
        self.text, self.names, self.size = text, names, size
        self.position = self.count = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def more(self) -> bool:
        self.take(_GAP)
        return self.position < len(self.text)

    def groups(self) -> Iterator[Group]:
        while self.more():
            yield self.group(self.take(_NAME) if self.names else None)

    def group(self, name: re.Match[str] | None) -> Group:
        entries: list[Entry] = []
        repeats = []
        while self.more() and not (self.names and _NAME.match(self.text, self.position)):
            entry, times = self.entry()
            entries += [entry] * self.times(times)
            repeats.append(times is not None)
        if name is None:
            return Group(tuple(entries), repeated=any(repeats))
        if not repeats:
            raise TorneiError(f"--input gives no value after {name[0].strip()}")
        first, width = self.part(name, len(entries))
        return Group(tuple(entries), name[1], first, any(repeats), width)

    def part(self, name: re.Match[str], count: int) -> tuple[int | None, int]:
        """Return the first index of `a[1..5]=`, and the number of values for each element."""
        if name[2] is None:
            return None, 1
        last = self.n() - (name[3] == "n-1") if name[3].startswith("n") else int(name[3])
        elements = last - int(name[2]) + 1
        if elements != count and (not 0 < elements < count or count % elements):
            raise TorneiError(f"--input gives {count} values for {name[0].strip()[:-1]}")
        return int(name[2]), count // elements if elements else 1

    def entry(self) -> tuple[Entry, str | None]:
        if found := self.take(_WILDCARD):
            low, high = (found[end] and self.value(found[end]) for end in ("low", "high"))
            holes = tuple(map(self.value, _HOLE.findall(found["holes"])))
            return Wildcard(low or None, high or None, holes), found["times"]
        if found := self.take(_FIXED):
            return self.value(found["word"]), found["times"]
        rest = self.text[self.position :][:30]
        if rest.startswith("?"):
            raise TorneiError(f"--input has {rest.split()[0]}; expected ?, ?1..100, ?<>0 or ?*5")
        raise TorneiError(f"--input has a quote that does not end its value: {rest}")

    def value(self, word: str) -> Fixed:
        return Fixed(str(self.size)) if word == "n" and self.size is not None else _unquoted(word)

    def n(self) -> int:
        if self.size is None:
            raise TorneiError("--input repeats n times, and only --sizes gives n a value")
        return self.size

    def times(self, written: str | None) -> int:
        times = self.n() if written == "n" else int((written or "1").lstrip("0")[:10] or "0")
        self.count += times
        if self.count > MOST_VALUES:
            raise LimitError(f"--input is past the limit of {MOST_VALUES:,} values")
        return times
