"""The two ends of a text file: a TextSource that it reads, and a TextSink that it writes."""

import re
from abc import ABC, abstractmethod
from typing import Literal

from tornei.errors import LimitError

# What a TextSource is asked for. "any" only looks ahead, and "line end" only skips.
Wanted = Literal["integer", "real", "char", "string", "key", "any", "line end"]
END_OF_FILE = "\x1a"
LONGEST_TEXT = 256 << 20  # Of a text file that is read, or of one line from a pipe.
BUFFER_SIZE = 8192
LINE_END = re.compile(r"\r\n|[\r\n]")


def without_marks(text: str) -> str:
    """Drop a byte order mark, and a Ctrl-Z with all that follows it."""
    return text.removeprefix("\ufeff").partition(END_OF_FILE)[0]


def as_lines(text: str) -> str:
    """Drop the marks from text as it was typed or saved, and end each line with LF."""
    lines = without_marks(text)
    return lines.replace("\r\n", "\n").replace("\r", "\n") if "\r" in lines else lines


def check_length(length: int, what: str) -> None:
    if length > LONGEST_TEXT:
        raise LimitError(f"{what} is longer than the limit of {LONGEST_TEXT >> 20} MiB")


class TextInPieces:
    """Hands out a long text a few whole lines at a time, so that a source's text stays short."""

    def __init__(self, text: str) -> None:
        self._text, self._start = without_marks(text), 0

    def take(self) -> str:
        start = self._start
        line_end = LINE_END.search(self._text, start + BUFFER_SIZE)
        self._start = line_end.end() if line_end else len(self._text)
        return self._text[start : self._start]


class TextSource:
    """Text in the program's code page, with its own line ends.

    More comes in whole lines, so that no number and no CR LF is cut in two.
    """

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.position = 0

    def more(self, wanted: Wanted) -> str:
        """Return the next lines, or "" at the end."""
        return ""

    def gave_return(self, *, is_invented: bool) -> None:
        """Take note that a line end was read as #13 #10, though the text may have had another."""

    def refill(self, wanted: Wanted) -> bool:
        more = self.more(wanted)
        if more:
            kept = self.text[self.position - 1 :] if self.is_inside_line_end() else None
            self.text = (kept or self.text[self.position :]) + more
            self.position = 1 if kept else 0
        return bool(more)

    def is_inside_line_end(self) -> bool:
        """Tell whether the CR of a CR LF has been read, and its LF has not."""
        return self.position > 0 and self.text[self.position - 1 : self.position + 1] == "\r\n"

    def peek(self, wanted: Wanted) -> str:
        """Return the next character, or "" at the end."""
        if self.position < len(self.text) or self.refill(wanted):
            return self.text[self.position]
        return ""

    def at_end(self) -> bool:
        return self.position == len(self.text) and not self.refill("any")

    def wants_value(self) -> bool:
        """Tell whether a closing read, whose value nothing uses, should be made."""
        return True


class TextSink(ABC):
    """Gathers text in the program's code page, and delivers it in large pieces."""

    def __init__(self) -> None:
        self._pending: list[str] = []
        self._room, self._delivered, self._last_delivered = BUFFER_SIZE, 0, "\n"

    @abstractmethod
    def deliver(self, text: str) -> None: ...

    def write(self, text: str) -> None:
        if text:
            self._pending.append(text)
        self._room = room = self._room - len(text)
        # A CR waits for its LF, but not for ever.
        if room < 0 and (text[-1:] != "\r" or room < -BUFFER_SIZE):
            self.spill()

    def tell(self) -> int:
        """Return how many characters have been written."""
        return self._delivered + BUFFER_SIZE - self._room

    def is_inside_a_line(self) -> bool:
        return (self._pending[-1][-1] if self._pending else self._last_delivered) not in "\n\f"

    def spill(self) -> None:
        if self._pending:
            text = "".join(self._pending)
            self._pending, self._room = [], BUFFER_SIZE
            self._delivered, self._last_delivered = self._delivered + len(text), text[-1]
            self.deliver(text)

    def flush(self) -> None:
        """Let the user see all that was written."""
        self.spill()

    def release(self) -> None:
        """Finish writing, since the file that wrote here is being closed."""
        self.flush()


class Nowhere(TextSink):
    def deliver(self, text: str) -> None:
        pass
