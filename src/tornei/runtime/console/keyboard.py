"""Standard input, which Read takes by lines and ReadKey by keys."""

from collections.abc import Callable, Iterable
from io import BufferedIOBase
from typing import BinaryIO

from tornei.runtime.codepage import UTF16_MARKS, CodePage, decode
from tornei.runtime.console.keys import KEYS
from tornei.runtime.console.screen import Screen
from tornei.runtime.errors import OutOfInput
from tornei.runtime.files.streams import (
    END_OF_FILE,
    LONGEST_TEXT,
    TextInPieces,
    TextSource,
    Wanted,
    as_lines,
    check_length,
)

Supply = Callable[[Wanted], object]  # It gives the next value, or None when there are no more.
MOST_KEYS_PAST_THE_END = 1000
_CHUNK_SIZE = 1 << 16
_NOUNS = {
    "integer": "an integer",
    "real": "a number",
    "char": "a character",
    "string": "a line",
    "key": "a key",
}


class Keyboard(TextSource):
    """Standard input with no real keys behind it, where a key is the next character of the text."""

    code_page: CodePage
    screen: Screen
    old_encoding: str | None = None  # Of input that has turned out not to be Unicode.
    _just_read = False
    _keys_past_the_end = 0

    def gave_return(self, *, is_invented: bool) -> None:
        if self.screen.drops_returns != is_invented:
            self.screen.spill()
            self.screen.drops_returns = is_invented

    def read_key(self) -> str:
        self._just_read = True
        return self._next_key()

    def wait_for_key(self) -> None:
        """Serve a ReadKey whose value is never used."""
        self.read_key()

    def key_pressed(self) -> bool:
        """Say yes, except straight after a ReadKey, so that loops end whichever they wait for."""
        pressed, self._just_read = not self._just_read, False
        return pressed

    def drop_keys(self) -> None:
        """Forget the keys that were pressed too early. In a text, none was."""

    def close(self) -> None:
        pass

    def _next_key(self) -> str:
        if key := self.peek("key"):
            self.position += 2 if self.text.startswith("\r\n", self.position) else 1
            return "\r" if key == "\n" else key
        self._keys_past_the_end += 1
        if self._keys_past_the_end > MOST_KEYS_PAST_THE_END:
            raise OutOfInput("the program keeps waiting for a key, but its input has ended")
        return END_OF_FILE


class TextKeyboard(Keyboard):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self._pieces = TextInPieces(typed)

    def more(self, wanted: Wanted) -> str:
        return self.code_page.to_program(self._pieces.take())


class PipeKeyboard(Keyboard):
    """Waits only for the line that is needed, so another program can hold a dialogue."""

    def __init__(self, stream: BinaryIO, screen: Screen) -> None:
        super().__init__()
        self._stream, self._screen = stream, screen
        self._pieces = TextInPieces("")
        self._ended = False

    def more(self, wanted: Wanted) -> str:
        piece = self._pieces.take()
        if not piece and not self._ended:
            self._pieces = TextInPieces(self._receive(wanted))
            piece = self._pieces.take()
        return self.code_page.to_program(piece)

    def _receive(self, wanted: Wanted) -> str:
        self._screen.flush()
        data = self._at_hand()
        if data.startswith(UTF16_MARKS):
            data += self._stream.read(LONGEST_TEXT)
        elif data and not data.endswith(b"\n") and (wanted != "key" or len(data) > 8):
            data += self._stream.readline(LONGEST_TEXT)
        check_length(len(data), "a line of the input")
        encoding = self.code_page.encoding_of(data)
        if not data.isascii() and not encoding.startswith("utf"):
            # The first guess stands, and the output takes it too, so a filter keeps its bytes.
            encoding = self._screen.encoding = self.old_encoding = self.old_encoding or encoding
        typed = decode(data, encoding)
        self._ended = not data or END_OF_FILE in typed
        return typed

    def _at_hand(self) -> bytes:
        """Read what has arrived. A buffered stream's `read` would wait for a whole chunk."""
        stream = self._stream
        return (stream.read1 if isinstance(stream, BufferedIOBase) else stream.read)(_CHUNK_SIZE)


class ValueKeyboard(Keyboard):
    """Gives values, each on a line of its own or as keys. Running out of them is an error."""

    def __init__(self, values: Iterable[object] | Supply) -> None:
        super().__init__()
        if callable(values):
            self._supply = values
        else:
            remaining = iter(values)
            self._supply = lambda wanted: next(remaining, None)
        self.taken = 0
        self._last_key = self._keys = ""

    def more(self, wanted: Wanted) -> str:
        if wanted == "line end":
            return ""
        typed = self._take(wanted)
        return "" if typed is None else as_lines(typed.removesuffix("\r")) + "\n"

    def at_end(self) -> bool:
        """Tell whether the values are used up, even if the last one's line end is still unread."""
        unread = self.text[self.position :]
        return (len(unread) <= 1 or unread == "\r\n") and not self.refill("any")

    def wants_value(self) -> bool:
        return False

    def wait_for_key(self) -> None:
        self._just_read = True
        if self._last_key == "\0":  # The program is passing over a special key's scan code.
            self._next_key()

    def _next_key(self) -> str:
        keys = self._keys or self._take("key") or "\r"
        self._last_key, self._keys = keys[0], keys[1:]
        return self._last_key

    def _take(self, wanted: Wanted) -> str | None:
        value = self._supply(wanted)
        if value is None:
            if wanted == "any":
                return None
            raise self._missing(wanted)
        self.taken += 1
        text = str(value)
        if text.startswith("<") and text.endswith(">") and text[1:-1].lower() in KEYS:
            return KEYS[text[1:-1].lower()]
        return self.code_page.to_program(text)

    def _missing(self, wanted: Wanted) -> OutOfInput:
        number = self.taken + 1
        message = f"the input has no value number {number}: the program reads {_NOUNS[wanted]}"
        return OutOfInput(message, number)
