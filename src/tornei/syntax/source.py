"""Source text, places in it, and the error that points at one."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import chardet

from tornei.errors import LimitError, TorneiError, printable, unreadable

MAX_SOURCE_BYTES = 4_000_000
ENCODING_ADVICE = "; if that is wrong, give --encoding."  # It ends each remark on a guess.

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# How far each page's score is believed. A lone è is a whole word in Cyrillic, and a letter in
# Czech, so a short Italian text scores well there. A true text in those pages wins by far more.
_CODE_PAGES = dict.fromkeys(("cp1252", "cp437", "cp850", "cp852"), 1.0)
_CODE_PAGES |= {"cp1250": 0.7, "cp1251": 0.25, "cp866": 0.25}
_EXCERPT_WIDTH = 76

# What DOS left after a text: Ctrl-Z and then anything at all, or zeros to the end of the sector.
_TRAILER = re.compile(rb"(?<=[\t-\r -~]{8})\x1a.*|(?<!\0)\0{4,}+\Z", re.DOTALL)
# A string, each kind of comment, or a word outside them.
_PHRASE = re.compile(
    rb"'([^'\r\n]*)'?|\{([^}]*)\}?|\(\*(.*?)(?:\*\)|\Z)|//([^\r\n]*)|([\w\x80-\xff]+)", re.DOTALL
)
# DOS showed these as signs, and chardet takes them for binary data.
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")


@dataclass(frozen=True, eq=False)
class Source:
    name: str  # As messages show it.
    text: str = field(repr=False)  # Lines end with LF.
    path: Path | None = None
    encoding: str = "utf-8"
    guessed: bool = False  # Whether the encoding is a code page that we had to guess.

    @classmethod
    def from_text(cls, text: str, name: str = "<text>") -> Source:
        return cls(name, _normalised(text))

    def line(self, number: int) -> str:
        """Return the line with that number, counted from 1, without its line end."""
        start, following = self._line_starts[number - 1 : number + 1]
        return self.text[start : following - 1]

    def locate(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text)), len(self.text) + 1]


@dataclass(slots=True, eq=False)
class Span:
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    @property
    def end_line(self) -> int:
        return self.source.locate(max(self.start, self.end - 1))[0]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


class CompileError(TorneiError):
    """A fault in Pascal source. It prints as the place, the message, the line and a caret.

    A `note` is a remark on a second place, which is printed below in the same way.
    """

    stops_parsing = False  # Otherwise it was found in a source that was parsed whole.

    def __init__(self, message: str, span: Span, note: tuple[str, Span] | None = None) -> None:
        super().__init__(message, span, note)
        self.note = note
        self.message = message
        self.span = span
        self.line = span.line
        self.column = span.column

    def __str__(self) -> str:
        remarks = filter(None, [(self.message, self.span), self.note])
        return printable("\n".join(f"{at}: {text}\n{_excerpt(at)}" for text, at in remarks))


class Unsupported(CompileError):
    """Valid Pascal that tornei does not run."""


def read_source(path: str | Path, encoding: str | None = None) -> Source:
    """Read a Pascal file, in the encoding given or else in the one that it seems to have."""
    name = printable(str(path))
    data = _read_bytes(Path(path), name)
    codec = guess_encoding(_accented_text(data)) if encoding is None else _codec(encoding)
    if codec is None:
        raise TorneiError(f"{name} is a binary file, not Pascal source")
    text = _normalised(data.decode(codec, errors="replace"))
    if not text.strip("\0\x1a \t\n"):
        raise TorneiError(f"{name} is empty")
    return Source(name, text, Path(path), codec, encoding is None and codec in _CODE_PAGES)


def remarks_on_encodings(sources: Iterable[Source]) -> Iterator[str]:
    """Say once for each code page that had to be guessed which files were read in it."""
    names: dict[str, dict[str, None]] = {}
    for source in sources:
        if source.guessed:
            names.setdefault(source.encoding, {})[source.name] = None
    for encoding, (first, *others) in names.items():
        more = others[0] if len(others) == 1 else f"{len(others)} more files"
        files = f"{first} and {more} were" if others else f"{first} was"
        yield f"{files} read as {encoding}{ENCODING_ADVICE}"


def decode(data: bytes) -> str:
    """Decode a user's file, in whichever encoding it seems to have been saved."""
    return data.decode(guess_encoding(_TRAILER.sub(b"", data)) or "cp437", errors="replace")


def _read_bytes(path: Path, name: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    if len(data) > MAX_SOURCE_BYTES:
        raise LimitError(f"{name} is past the limit of {MAX_SOURCE_BYTES:,} bytes of source")
    return data


def guess_encoding(sample: bytes, pages: Mapping[str, float] = _CODE_PAGES) -> str | None:
    """Choose Unicode or one of these weighted code pages, or return None for binary data."""
    weights = {**dict.fromkeys(_UNICODE, 1.0), **pages}
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=weights,
        no_match_encoding=next(iter(pages)),
        max_bytes=MAX_SOURCE_BYTES,
        compat_names=False,
    )
    scores = {
        (codec := codecs.lookup(guess["encoding"]).name): guess["confidence"] * weights[codec]
        for guess in guesses
        if guess["encoding"]
    }
    return max(scores, key=scores.__getitem__, default=None)


def _accented_text(data: bytes) -> bytes:
    """Pick out the strings and comments that hold accents. The code around them seems English."""
    data = _TRAILER.sub(b"", data)
    if b"\0" in data:  # UTF-16, or no text at all.
        return data
    phrases = () if data.isascii() else map(b"".join, _PHRASE.findall(data))
    accented = (phrase for phrase in phrases if not phrase.isascii())
    return b"\n".join(accented).translate(None, _CONTROLS)


def _codec(encoding: str) -> str:
    try:
        b"\xff".decode(encoding, errors="replace")  # `lookup` alone lets `hex` and `zip` pass.
    except (LookupError, ValueError):
        raise TorneiError(
            f"there is no encoding called {encoding!r}: try cp437, cp850, cp1252 or utf-8"
        ) from None
    return codecs.lookup(encoding).name


def _normalised(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _excerpt(span: Span) -> str:
    """Show the span's line, or a part of a long one, above a caret."""
    line, index = span.source.line(span.line).replace("\t", " ").rstrip(), span.column - 1
    start = max(0, min(index - _EXCERPT_WIDTH * 2 // 3, len(line) - _EXCERPT_WIDTH))
    end = start + _EXCERPT_WIDTH
    before, after = "..." * (start > 0), "..." * (end < len(line))
    caret = " " * (len(before) + index - start) + "^"
    return f"    {before}{line[start:end]}{after}\n    {caret}"
