"""The console of a graphics mode. Text is drawn on the screen, and goes to standard output too."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from tornei.runtime.console import Console
from tornei.runtime.console.display import Display
from tornei.runtime.console.keyboard import Keyboard, ValueKeyboard
from tornei.runtime.console.screen import Screen
from tornei.runtime.errors import OutOfInput
from tornei.runtime.files.streams import END_OF_FILE, Wanted
from tornei.runtime.video.fonts import CHARACTER_WIDTH, bitmap, bits_as_pixels
from tornei.runtime.video.modes import Mode

if TYPE_CHECKING:
    from tornei.runtime.video.adapter import Video

_PATIENT_KEYS_PAST_THE_END = 5


def graphics_console(video: Video, mode: Mode, text: Console) -> Console:
    """Make the console that stands in front of the `text` console while a mode lasts."""
    screen = GraphicsScreen(video, GraphicsDisplay(video, mode), text.screen)
    keyboard: Keyboard
    if video.monitor.has_keys:
        keyboard = MonitorKeyboard(video, screen)
    else:
        keyboard = EchoingKeyboard(video, screen, text.keyboard)
    keyboard.code_page, keyboard.screen = screen.code_page, screen
    return text._replace(keyboard=keyboard, screen=screen)


class GraphicsDisplay(Display):
    """Draws each character as the BIOS does: in a cell of its own, on colour 0."""

    def __init__(self, video: Video, mode: Mode) -> None:
        self.columns = mode.width // CHARACTER_WIDTH
        self.rows = mode.height // mode.character_height
        super().__init__()
        self._video, self._mode = video, mode
        self._paper = 0  # The colour of a row that is blanked.

    def put(self, text: str) -> None:
        mode = self._mode
        ink = self.attribute & mode.colors - 1
        glyphs = [bitmap(character, mode.character_height) for character in text]
        rows = zip(*glyphs, strict=True)
        self._store(self.x, self.y, [b"".join(bits_as_pixels(b, ink, 0) for b in r) for r in rows])

    def clear(self) -> None:
        self._video.end_frame()
        _, top, _, bottom = self.window
        for y in range(top, bottom + 1):
            self._blank(y)
        super().clear()

    def scroll(self, area: tuple[int, int, int, int], lines: int, attribute: int) -> None:
        self._paper = attribute & self._mode.colors - 1
        super().scroll(area, lines, attribute)
        self._paper = 0

    def insert_line(self, y: int) -> None:
        for row in range(self.window[3], y, -1):
            self._copy(row - 1, row)
        self._blank(y)

    def delete_line(self, y: int) -> None:
        bottom = self.window[3]
        for row in range(y, bottom):
            self._copy(row + 1, row)
        self._blank(bottom)

    def _blank(self, y: int) -> None:
        left, _, right, _ = self.window
        row = bytes([self._paper]) * (right + 1 - left) * CHARACTER_WIDTH
        self._store(left, y, [row] * self._mode.character_height)

    def _copy(self, source: int, target: int) -> None:
        left, _, right, _ = self.window
        length = (right + 1 - left) * CHARACTER_WIDTH
        rows = [bytes(self._page[start : start + length]) for start in self._starts(left, source)]
        self._store(left, target, rows)

    def _store(self, x: int, y: int, rows: list[bytes]) -> None:
        for start, row in zip(self._starts(x, y), rows, strict=False):
            self._page[start : start + len(row)] = row

    def _starts(self, x: int, y: int) -> range:
        """Return where each row of a cell's pixels starts in the page."""
        width, height = self._mode.width, self._mode.character_height
        return range(y * height * width + x * CHARACTER_WIDTH, (y + 1) * height * width, width)

    @property
    def _page(self) -> bytearray:
        return self._video.pages[self._video.visual_page]


class GraphicsScreen(Screen):
    def __init__(self, video: Video, display: GraphicsDisplay, behind: Screen) -> None:
        super().__init__()
        self._video, self._display, self._behind = video, display, behind
        self.code_page = behind.code_page
        # A game writes its score again in every frame, which would flood the terminal.
        self._passes_on = not (video.monitor.has_keys and behind.is_terminal)

    def write(self, text: str) -> None:
        self.echo(text)
        if self._passes_on:
            self._behind.write(text)

    def emit(self, text: str) -> None:
        self.write(self.code_page.to_program(text))

    def echo(self, text: str) -> None:
        self.display().write(self.code_page.to_user(text))

    def flush(self) -> None:
        self._behind.flush()

    def wait(self, seconds: float) -> None:
        self._video.pause(seconds)

    def captured(self) -> str:
        return self._behind.captured()


class EchoingKeyboard(Keyboard):
    """Reads standard input, and draws what Read takes as if it had been typed.

    The text and the position in it stay with the keyboard behind, which outlasts the mode.
    """

    def __init__(self, video: Video, screen: Screen, behind: Keyboard) -> None:
        self._video, self._screen, self._behind = video, screen, behind
        self._echoes = video.monitor.is_seen
        self._keys_past_the_end = 0
        self._last_key = ""

    @property
    def text(self) -> str:
        return self._behind.text

    @text.setter
    def text(self, text: str) -> None:
        self._behind.text = text

    @property
    def position(self) -> int:
        return self._behind.position

    @position.setter
    def position(self, position: int) -> None:
        if self._echoes:
            self._screen.echo(self.text[self.position : position])
        self._behind.position = position

    def refill(self, wanted: Wanted) -> bool:
        self._video.await_input()
        return self._behind.refill(wanted)

    def at_end(self) -> bool:
        return self._behind.at_end()

    def wants_value(self) -> bool:
        return self._behind.wants_value()

    def gave_return(self, *, is_invented: bool) -> None:
        self._behind.gave_return(is_invented=is_invented)

    def read_key(self) -> str:
        if self._last_key != "\0" and self._is_patient:
            self._video.await_input()
        self._last_key = self._behind.read_key()
        self._keys_past_the_end += self._last_key == END_OF_FILE
        return self._last_key

    def wait_for_key(self) -> None:
        self._video.await_input()
        self._behind.wait_for_key()

    def key_pressed(self) -> bool:
        is_due = not self._is_patient or self._video.key_is_due()
        return is_due and self._behind.key_pressed()

    @property
    def _is_patient(self) -> bool:
        """Whether a key still takes time to come. A game with no more input should end soon."""
        return self._keys_past_the_end < _PATIENT_KEYS_PAST_THE_END


class MonitorKeyboard(Keyboard):
    """Takes the monitor's keys, and lets the user edit a line on the screen."""

    def __init__(self, video: Video, screen: Screen) -> None:
        super().__init__()
        self._video, self._screen = video, screen
        self._keys = ""  # What is left of a special key.
        self._given = ValueKeyboard(lambda _: video.monitor.next_value())
        self._given.code_page = screen.code_page

    def read_key(self) -> str:
        if not self._keys:
            with suppress(OutOfInput):
                return self._given.read_key()
        return self._pressed_key()

    def wait_for_key(self) -> None:
        self._pressed_key()

    def _pressed_key(self) -> str:
        if not self._keys:
            self._screen.flush()
            self._video.await_input()
            self._keys = self.code_page.to_program(self._video.monitor.next_key())
        key, self._keys = self._keys[0], self._keys[1:]
        return key

    def key_pressed(self) -> bool:
        return bool(self._keys) or self._video.key_is_due()

    def more(self, wanted: Wanted) -> str:
        if given := self._given.more("line end" if wanted == "line end" else "any"):
            self._screen.echo(given)
            return given
        line = ""
        while (key := self._pressed_key()) != "\r":
            if key == "\0":
                self._pressed_key()
            elif key == "\b" and line:
                line = line[:-1]
                self._screen.display().rub_out()
            elif key >= " ":
                line += key
                self._screen.echo(key)
        self._screen.echo("\n")
        return line + "\n"
