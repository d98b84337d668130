"""Standard output. Off a terminal it is plain text in the order written, whatever crt does."""

from abc import abstractmethod
from typing import BinaryIO

from tornei.errors import LimitError
from tornei.runtime.codepage import CodePage, encode
from tornei.runtime.console.display import COLUMNS, ROWS, Display
from tornei.runtime.files.streams import TextSink

LONGEST_CAPTURE = 64 << 20


class Screen(TextSink):
    code_page: CodePage
    encoding = "utf-8"  # Of a pipe.
    is_terminal = False
    drops_returns = False  # Whether the program has read a #13 that its input did not have.
    _display: Display | None = None
    _recent = ""  # What a Display would be showing, until crt asks for one.

    @abstractmethod
    def emit(self, text: str) -> None:
        """Send text that is no longer in the program's code page to wherever this screen leads."""

    def deliver(self, text: str) -> None:
        text = self.without_invented_returns(self.code_page.to_user(text))
        self._follow(text)
        self.emit(text)

    def without_invented_returns(self, text: str) -> str:
        """Turn #13 #10 back into the LF that it was read from."""
        return text.replace("\r\n", "\n") if self.drops_returns else text

    def display(self) -> Display:
        """Return the screen as Crt sees it, after all that has been written."""
        self.spill()
        if not self._display:
            self._display = self._new_display()
            self._display.write(self._recent)
        return self._display

    def echo(self, text: str) -> None:
        """Show what the user types, if this is where they are looking."""

    def typed(self, line: str) -> None:
        """Take note of a line that the terminal has echoed by itself."""

    def wait(self, seconds: float) -> None:
        """Serve a Delay, which waits only where a person is at a terminal."""

    def captured(self) -> str:
        return ""

    def close(self) -> None:
        self.flush()

    def _new_display(self) -> Display:
        return Display()

    def _follow(self, text: str) -> None:
        if self._display:
            self._display.write(text)
        else:
            self._recent = (self._recent + text)[-COLUMNS * ROWS :]


class CapturedScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._kept: list[str] = []
        self._length = 0

    def emit(self, text: str) -> None:
        self._length += len(text)
        if self._length > LONGEST_CAPTURE:
            raise LimitError(f"the output is longer than the limit of {LONGEST_CAPTURE >> 20} MiB")
        self._kept.append(text)

    def captured(self) -> str:
        pending = self.without_invented_returns("".join(self._pending))
        return "".join(self._kept) + self.code_page.to_user(pending)

    def close(self) -> None:
        """Do nothing, since `captured` includes what is pending."""


class PipeScreen(Screen):
    def __init__(self, stream: BinaryIO) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, text: str) -> None:
        self._stream.write(encode(text, self.encoding))

    def flush(self) -> None:
        self.spill()
        self._stream.flush()

    def wait(self, seconds: float) -> None:
        self.flush()
