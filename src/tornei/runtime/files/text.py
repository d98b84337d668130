"""Variables of type Text, from which Read and Readln take numbers, characters and strings.

Where a dialect has ISO's files, every line has an end, which is read as one space, and to read past
the last is an error. Those rules stand only on the paths that a plain character does not take.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn

from tornei.runtime.dialect import TP7, Dialect
from tornei.runtime.errors import InOutError
from tornei.runtime.files.devices import Nameless, open_sink, open_source
from tornei.runtime.files.file import File, never_written
from tornei.runtime.files.streams import (
    BUFFER_SIZE,
    END_OF_FILE,
    LINE_END,
    TextSink,
    TextSource,
    Wanted,
)
from tornei.runtime.memory.scalars import untracked
from tornei.runtime.parsing import parse_extended, parse_integer, parse_real
from tornei.runtime.reals import REAL_FORMATS

if TYPE_CHECKING:
    from tornei.runtime.console import Console
    from tornei.runtime.host import Host

_LARGEST_REAL48 = REAL_FORMATS["real48"].largest
_UNSEEN = "the buffer of its input"  # No probe sees what is read through it.
_SHORT_TEXT = 100  # It has too few lines to be worth splitting.
_BLANKS = re.compile(r"[\0- ]*")
_BLANKS_IN_LINE = re.compile(r"[\0-\t\v\f\x0e- ]*")
_TOKEN = re.compile(r"[^\0- ]*")
# In ISO Pascal a number ends where it can go no further, so `3,4` is two of them and a comma.
_STANDARD_TOKENS = {
    "integer": re.compile(r"[-+]?[0-9]+|[^\0- ]*"),
    "real": re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]*)?|[^\0- ]*"),
}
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
    _nameless: Nameless | None = None

    def __init__(
        self, source: TextSource = _CLOSED, sink: TextSink | None = None, dialect: Dialect = TP7
    ) -> None:
        self._source = source
        self._sink = sink
        self._dialect = dialect
        # The lines of `_split_text` from `_line_start` on, backwards and without their ends.
        self._lines: list[str] = []
        self._split_text, self._line_start, self._line_end_length = "", 0, 1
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

    @property
    def writes(self) -> bool:
        return self._source is _WRITE_ONLY

    def reset(self, host: Host) -> None:
        self._close_if_open(host)
        if not self.is_nameless(host):
            self._source = open_source(host, self.assigned_name())
        elif self._nameless:
            self._source = self._nameless.source()
        else:
            raise never_written()
        self._dialect, self.write = host.dialect, _write_to_read_only

    def rewrite(self, host: Host, *, append: bool = False) -> None:
        self._close_if_open(host)
        if self.is_nameless(host):
            self._sink = self._nameless = Nameless(host)
        else:
            self._sink = open_sink(host, self.assigned_name(), append=append)
            host.open_files[self] = None
        self._source, self._dialect, self.write = _WRITE_ONLY, host.dialect, self._sink.write

    @cached_property
    def _buffer(self) -> list[str]:
        return [" "]

    def buffer(self, host: Host) -> list[str]:
        """Return a box with `f^` in it. Input is waited for only now that it is looked at."""
        if (source := self._source) is host.console.keyboard:
            host.hidden_inputs.add(_UNSEEN)
        if not self._sink:
            character = source.text[source.position : source.position + 1] or self._next_character()
            self._buffer[0] = " " if character in "\r\n" else character
        return self._buffer

    def get(self, host: Host) -> None:
        if self._source is host.console.keyboard:
            host.hidden_inputs.add(_UNSEEN)
        self.read_char()

    def put(self) -> None:
        self.write(untracked(self._buffer[0]))

    def page(self) -> None:
        self.write("\n\f" if self._sink and self._sink.is_inside_a_line() else "\f")

    def _next_character(self) -> str:
        """Look at the next character, or at "" if there is none, having ended the last line."""
        source = self._source
        if not (character := source.peek("any")) and source.text[-1:] not in "\r\n":
            source.text += (character := "\n")
        return character

    def _past_the_end(self) -> InOutError:
        name = {"": "the input", None: "a file"}.get(self.name, f"'{self.name}'")
        return InOutError(100, f"read past the end of {name}")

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
        start = source.position
        if (line := self._split_line()) is not None:
            if line.isdecimal() and line.isascii() and len(line) < 10:
                return int(line)
            source.position = start
        if plain := _plain_integer_line(source.text, source.position):
            source.position = plain.end()
            return int(plain[1])
        if source.position == len(source.text) and source.refill("integer"):
            return self.read_integer_line()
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
            return self.read_char() if source.refill("char") else self._read_at_end()
        if character > "\r" or source.text is self._with_cr_lf or not self._meets_line_end():
            source.position += 1
            return character
        return self._start_line_end()

    def _read_at_end(self) -> str:
        if not self._dialect.has_standard_files:
            return END_OF_FILE
        if not self._next_character():
            raise self._past_the_end()
        return self.read_char()

    def _meets_line_end(self) -> bool:
        dialect = self._dialect
        return (dialect.reads_cr_lf or dialect.has_standard_files) and self.at_line_end()

    def _start_line_end(self) -> str:
        """Read the #13 of a line end, and spell it and the others at hand as #13 #10."""
        if self._dialect.has_standard_files:
            self.skip_line()
            return " "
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
        if (line := self._split_line()) is not None:
            return line if capacity is None or len(line) <= capacity else line[:capacity]
        source = self._source
        start = source.position
        if (end := source.text.find("\n", start)) >= 0:
            line = source.text[start:end]
            if "\r" not in line or "\r" not in (line := line.removesuffix("\r")):
                source.position = end + 1
                return line if capacity is None or end - start <= capacity else line[:capacity]
        value = self.read_string(capacity)
        self.skip_line()
        return value

    def _split_line(self) -> str | None:
        """Read a whole line, as long as the text at hand has been read only by whole lines."""
        source = self._source
        if source.text is not self._split_text:
            if len(source.text) < _SHORT_TEXT:
                return None
            self._split(source.text, source.position)
        if source.position != self._line_start or not self._lines:
            return None
        line = self._lines.pop()
        source.position = self._line_start = source.position + len(line) + self._line_end_length
        return line

    def _split(self, text: str, start: int) -> None:
        """Split off many lines at once, which is much quicker, unless their ends are mixed."""
        rest = text[start : start + 2 * BUFFER_SIZE]
        end = "\r\n" if "\r" in rest else "\n"
        lines = rest.split(end)[-2::-1]
        is_uniform = end == "\n" or rest.count("\r") == rest.count("\n") == len(lines)
        self._lines = lines if is_uniform else []
        self._split_text, self._line_start, self._line_end_length = text, start, len(end)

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
                if self._dialect.has_standard_files:  # The end that the last line lacks is read.
                    source.text, source.position = "", 0
                return
        source.position = line_end.end()

    pause = skip_line  # A bare Readln. A list of values has no line to give for it.

    def wants_value(self) -> bool:
        return self._source.wants_value()

    def at_end(self) -> bool:
        source = self._source
        if len(source.text) - source.position > 2:  # It may count a last line end as the end.
            return False
        if not self._dialect.has_standard_files:
            return source.at_end()
        return bool(self._sink) or (source.at_end() and self._has_ended_its_line())

    def _has_ended_its_line(self) -> bool:
        return self._source.text[-1:] in "\r\n" or not self._next_character()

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
        if not self._dialect.has_standard_files:
            return self._take(_TOKEN)
        if token := self._take(_STANDARD_TOKENS[wanted]):
            return token
        raise self._past_the_end()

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
