"""The two ends of a text file: a Source that it reads, and a Sink that it writes."""

from abc import ABC, abstractmethod
from typing import Literal

from tornei.errors import LimitError

# What a Source is asked for. "any" only looks ahead, and "line end" only skips.
Wanted = Literal["integer", "real", "char", "string", "key", "any", "line end"]
END_OF_FILE = "\x1a"
LONGEST_TEXT = 256 << 20  # Of a text file that is read, or of one line from a pipe.
BUFFER_SIZE = 8192


def as_lines(text: str) -> str:
    """Text as it was typed or saved, with LF for each line end and nothing after a Ctrl-Z."""
    lines = text.removeprefix("\ufeff").partition(END_OF_FILE)[0]
    return lines.replace("\r\n", "\n").replace("\r", "\n") if "\r" in lines else lines


def check_length(length: int, what: str) -> None:
    if length > LONGEST_TEXT:
        raise LimitError(f"{what} is longer than the limit of {LONGEST_TEXT >> 20} MiB")


class Source:
    """Text in the program's code page. More comes in whole lines, so no number is cut in two."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.position = 0

    def more(self, wanted: Wanted) -> str:
        """The next lines, or "" at the end."""
        return ""

    def refill(self, wanted: Wanted) -> bool:
        more = self.more(wanted)
        if more:
            self.text, self.position = self.text[self.position :] + more, 0
        return bool(more)

    def peek(self, wanted: Wanted) -> str:
        """The next character, or "" at the end."""
        if self.position < len(self.text) or self.refill(wanted):
            return self.text[self.position]
        return ""

    def at_end(self) -> bool:
        return self.position == len(self.text) and not self.refill("any")

    def wants_value(self) -> bool:
        """Whether to make a closing read that nothing uses."""
        return True


class Sink(ABC):
    """Gathers text in the program's code page, and delivers it in large pieces."""

    def __init__(self) -> None:
        self._pending: list[str] = []
        self._room = BUFFER_SIZE

    @abstractmethod
    def deliver(self, text: str) -> None: ...

    def write(self, text: str) -> None:
        self._pending.append(text)
        self._room -= len(text) or 1
        if self._room < 0:
            self.spill()

    def spill(self) -> None:
        if self._pending:
            text = "".join(self._pending)
            self._pending, self._room = [], BUFFER_SIZE
            self.deliver(text)

    def flush(self) -> None:
        """Let the user see all that was written."""
        self.spill()

    def release(self) -> None:
        """The file that wrote here is closed."""
        self.flush()


class Nowhere(Sink):
    def deliver(self, text: str) -> None:
        pass
