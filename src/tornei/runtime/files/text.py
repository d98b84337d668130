"""Variables of type Text, from which Read and Readln take numbers, characters and strings."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from tornei.runtime.dialect import TP7, Dialect
from tornei.runtime.errors import InOutError
from tornei.runtime.files.devices import open_sink, open_source
from tornei.runtime.files.file import File
from tornei.runtime.files.streams import END_OF_FILE, LINE_END, TextSink, TextSource, Wanted
from tornei.runtime.parsing import parse_extended, parse_integer, parse_real
from tornei.runtime.reals import REAL_FORMATS

if TYPE_CHECKING:
    from tornei.runtime.console import Console
    from tornei.runtime.host import Host

_LARGEST_REAL48 = REAL_FORMATS["real48"].largest
_BLANKS = re.compile(r"[\0- ]*")
_BLANKS_IN_LINE = re.compile(r"[\0-\t\v\f\x0e- ]*")
_TOKEN = re.compile(r"[^\0- ]*")
# Numbers that every dialect reads as Python does. Any other takes the long way.
_plain_integer = re.compile(r"[\0- ]*+(-?[0-9]{1,9}+)(?![^\0- ])").match
_plain_integer_line = re.compile(r"[\0- ]*+(-?[0-9]{1,9}+)\r?\n").match
_plain_real = re.compile(r"[\0- ]*+(-?[0-9]{1,30}+(?:\.[0-9]++)?+)(?![^\0- ])").match


class _Unreadable(TextSource):
    """Fails every read of a file that is not open for input, so that reading needs no test."""

    def __init__(self, code: int) -> None:
        super().__init__()
        self._code = code

    def more(self, wanted: Wanted) -> NoReturn:
        raise InOutError(self._code)


_CLOSED, _WRITE_ONLY = _Unreadable(103), _Unreadable(104)


def _write_to_closed(text: str) -> NoReturn:
    raise InOutError(103)


def _write_to_read_only(text: str) -> NoReturn:
    raise InOutError(105)


class TextFile(File):
    _with_cr_lf = ""  # The source's text, if its line ends have been spelled out.

    def __init__(
        self, source: TextSource = _CLOSED, sink: TextSink | None = None, dialect: Dialect = TP7
    ) -> None:
        self._source = source
        self._sink = sink
        self._dialect = dialect
        self.write: Callable[[str], None] = sink.write if sink else _write_to_closed

    @classmethod
    def reading(cls, source: TextSource, dialect: Dialect) -> TextFile:
        file = cls(source, None, dialect)
        file.name, file.write = "", _write_to_read_only
        return file

    @classmethod
    def writing(cls, sink: TextSink) -> TextFile:
        file = cls(_WRITE_ONLY, sink)
        file.name = ""
        return file

    @property
    def is_open(self) -> bool:
        return self._source is not _CLOSED

    def reset(self, host: Host) -> None:
        self._close_if_open(host)
        self._source = open_source(host, self.assigned_name())
        self._dialect, self.write = host.dialect, _write_to_read_only

    def rewrite(self, host: Host, *, append: bool = False) -> None:
        self._close_if_open(host)
        self._sink = open_sink(host, self.assigned_name(), append=append)
        self._source, self.write = _WRITE_ONLY, self._sink.write
        host.open_files[self] = None

    def redirect(self, old: Console, new: Console) -> None:
        """Move to another console, if this file is open on the old one."""
        if self._source is old.keyboard:
            self._source = new.keyboard
        if self._sink is old.screen:
            self._sink, self.write = new.screen, new.screen.write

    def flush(self) -> None:
        if not self._sink:
            raise InOutError(105) if self.is_open else self._not_open()
        self._sink.flush()

    def spill(self) -> None:
        if self._sink:
            self._sink.spill()

    def _release(self) -> None:
        sink = self._sink
        self._source, self._sink, self.write = _CLOSED, None, _write_to_closed
        if sink:
            sink.release()

    def read_integer(self) -> int:
        source = self._source
        if source.position == len(source.text):
            source.refill("integer")
        if plain := _plain_integer(source.text, source.position):
            source.position = plain.end()
            return int(plain[1])
        token = self._token("integer")
        values = 1 << self._dialect.widest_integer_bits
        low = -values // 2 if token.startswith("-") or not self._dialect.reads_unsigned else 0
        value, code = parse_integer(self._dialect, token or "0", low, low + values - 1)
        if code:
            raise InOutError(106, f"'{token[:40]}' is not an integer that fits")
        return value

    def read_integer_line(self) -> int:
        """Read an integer and skip the rest of its line, which is much quicker than two calls."""
        source = self._source
        if source.position == len(source.text):
            source.refill("integer")
        if plain := _plain_integer_line(source.text, source.position):
            source.position = plain.end()
            return int(plain[1])
        value = self.read_integer()
        self.skip_line()
        return value

    def read_real(self) -> float:
        source = self._source
        if source.position == len(source.text):
            source.refill("real")
        if plain := _plain_real(source.text, source.position):
            source.position = plain.end()
            return float(plain[1])
        return self._parsed_real(parse_real)

    def read_real48(self) -> float:
        value = self.read_real()
        if abs(value) > _LARGEST_REAL48:
            raise InOutError(106, f"{value:g} is too large for a Real")
        return value

    def read_extended(self) -> float:
        return self._parsed_real(parse_extended)

    def _parsed_real(self, parse: Callable[[Dialect, str], tuple[float, int]]) -> float:
        if not self._dialect.reads_missing_real and not self._source.peek("real"):
            raise InOutError(106, "the input ended where a number was expected")
        token = self._token("real")
        value, code = parse(self._dialect, token or "0")
        if code:
            raise InOutError(106, f"'{token[:40]}' is not a number")
        return value

    def read_char(self) -> str:
        source = self._source
        try:
            character = source.text[source.position]
        except IndexError:
            return self.read_char() if source.refill("char") else END_OF_FILE
        if character > "\r" or source.text is self._with_cr_lf or not self._meets_line_end():
            source.position += 1
            return character
        return self._start_line_end()

    def _meets_line_end(self) -> bool:
        return self._dialect.reads_cr_lf and self.at_line_end()

    def _start_line_end(self) -> str:
        """Read the #13 of a line end, and spell it and the others at hand as #13 #10."""
        source = self._source
        rest = source.text[source.position :]
        source.gave_return(is_invented=not rest.startswith("\r\n"))
        source.text = self._with_cr_lf = LINE_END.sub("\r\n", rest)
        source.position = 1
        return "\r"

    def read_string(self, capacity: int | None) -> str:
        """Read the rest of the line, or as much of it as fits."""
        source = self._source
        text, start = source.text, source.position
        limit = len(text) + 1 if capacity is None else start + capacity
        end = text.find("\n", start, limit)
        value = text[start : limit if end < 0 else end]
        if "\r" in value:
            value = value[: value.index("\r")]
        elif end < 0 and limit > len(text) and source.refill("string"):
            return self.read_string(capacity)
        source.position = start + len(value)
        return value

    def read_string_line(self, capacity: int | None) -> str:
        """Read a string and skip the rest of its line."""
        source = self._source
        start = source.position
        if (end := source.text.find("\n", start)) >= 0:
            line = source.text[start:end]
            if "\r" not in line or "\r" not in (line := line.removesuffix("\r")):
                source.position = end + 1
                return line[:capacity]
        value = self.read_string(capacity)
        self.skip_line()
        return value

    def skip_line(self) -> None:
        source = self._source
        text, position = source.text, source.position
        # Most often the line end is here, and a search costs more.
        if position < len(text) and text[position] == "\n":
            source.position = position + 1
            return
        if text[position : position + 2] == "\r\n":
            source.position = position + 2
            return
        while not (line_end := LINE_END.search(source.text, source.position)):
            source.position = len(source.text)
            if not source.refill("line end"):
                return
        source.position = line_end.end()

    pause = skip_line  # A bare Readln. A list of values has no line to give for it.

    def wants_value(self) -> bool:
        return self._source.wants_value()

    def at_end(self) -> bool:
        source = self._source  # It may count a last line end as the end.
        return len(source.text) - source.position <= 2 and source.at_end()

    def at_line_end(self) -> bool:
        source = self._source
        try:
            character = source.text[source.position]
        except IndexError:
            return not source.refill("any") or self.at_line_end()
        if character != "\n":
            return character == "\r"
        # Turbo Pascal looks only for the #13.
        return not (self._dialect.reads_cr_lf and source.is_inside_line_end())

    def seek_end(self) -> bool:
        self._skip(_BLANKS, "any")
        return self.at_end()

    def seek_line_end(self) -> bool:
        self._skip(_BLANKS_IN_LINE, "any")
        return self._source.peek("any") in "\r\n"

    def _token(self, wanted: Wanted) -> str:
        self._skip(_BLANKS, wanted)
        return self._take(_TOKEN)

    def _skip(self, blanks: re.Pattern[str], wanted: Wanted) -> None:
        source = self._source
        self._take(blanks)
        while source.position == len(source.text) and source.refill(wanted):
            self._take(blanks)

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._source.text, self._source.position)
        assert match
        self._source.position = match.end()
        return match[0]
