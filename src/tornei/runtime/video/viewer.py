"""The window, as a process. It takes orders from standard input, and sends its events back."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # Standard output is for the events.

import pygame

from tornei.runtime.console.keys import KEYS, RELEASED, pressed_together, scan_code
from tornei.runtime.video.messages import Event, Key, Order, Pointer, PointerShown, Ready, Tone
from tornei.runtime.video.monitor import Mouse
from tornei.runtime.video.picture import Picture

_SHAPE = pygame.Rect(0, 0, 640, 480)  # Every mode filled the same tube.
_NO_DISPLAY = ("dummy", "offscreen")
_SAMPLE_RATE, _AUDIBLE = 44_100, range(19, 20_000)
_HIGH, _LOW = (level.to_bytes(2, sys.byteorder, signed=True) for level in (2500, -2500))
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE)
_KEY_NAMES = {
    "return": "enter",
    "escape": "esc",
    "page up": "pgup",
    "page down": "pgdn",
    "insert": "ins",
    "delete": "del",
}
_WITHOUT_NUM_LOCK = dict(
    zip(
        (f"[{key}]" for key in "012346789."),
        ("ins", "end", "down", "pgdn", "left", "right", "home", "up", "pgup", "del"),
        strict=True,
    )
)
_MODIFIERS = {"shift": pygame.KMOD_SHIFT, "ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_LALT}
_SHIFT_BITS = (pygame.KMOD_RSHIFT, pygame.KMOD_LSHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT)
_SILENT_KEYS = {
    "left ctrl": 29,
    "right ctrl": 29,
    "left shift": 42,
    "right shift": 54,
    "left alt": 56,
    "right alt": 56,
    "caps lock": 58,
}


class Viewer:
    def __init__(self, title: str) -> None:
        desktop = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
        zoom = max(1, int(0.9 * min(desktop.w / _SHAPE.w, desktop.h / _SHAPE.h)))
        size = zoom * _SHAPE.w, zoom * _SHAPE.h
        self._window = pygame.Window(title, size, hidden=True, resizable=True)
        self._frame: Picture | None = None
        self._mouse = Mouse()
        pygame.key.set_repeat(250, 33)

    def obey(self, order: Order) -> None:
        if isinstance(order, Tone):
            with suppress(pygame.error, NotImplementedError):  # There is no speaker.
                _play(order.hertz)
        elif isinstance(order, Pointer):
            self._move_pointer(order)
        elif isinstance(order, PointerShown):
            pygame.mouse.set_visible(order.is_shown)
        else:
            if bool(order) != bool(self._frame):
                (self._window.show if order else self._window.hide)()
            self._frame = order

    def paint(self) -> None:
        if not (frame := self._frame):
            return
        image = pygame.image.frombuffer(frame.pixels, (frame.width, frame.height), "P")
        image.set_palette([frame.palette[at : at + 3] for at in range(0, len(frame.palette), 3)])
        surface, area = self._window.get_surface(), self._area()
        is_whole = area.w % frame.width == 0
        scale = pygame.transform.scale if is_whole else pygame.transform.smoothscale
        surface.fill("black")
        surface.blit(scale(image if is_whole else image.convert(32), area.size), area)
        self._window.flip()

    def translated(self, event: pygame.event.Event) -> Event | None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return _key(event)
        if event.type == pygame.TEXTINPUT and not event.text.isascii():  # It may take two keys.
            return Key(event.text, 0, 0)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            x, y = self._pixel_at(*event.pos)
            self._mouse = _with_button(self._mouse, event)._replace(x=x, y=y)
            return self._mouse
        return None

    def _area(self) -> pygame.Rect:
        return _SHAPE.fit(pygame.Rect((0, 0), self._window.size))

    def _pixel_at(self, x: int, y: int) -> tuple[int, int]:
        width, height = self._frame[:2] if self._frame else _SHAPE.size
        area = self._area()
        x, y = (x - area.x) * width // (area.w or 1), (y - area.y) * height // (area.h or 1)
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def _move_pointer(self, to: Pointer) -> None:
        if (frame := self._frame) and pygame.mouse.get_focused():
            area = self._area()
            x, y = to.x * area.w // frame.width, to.y * area.h // frame.height
            pygame.mouse.set_pos(area.x + x, area.y + y)


def _with_button(mouse: Mouse, event: pygame.event.Event) -> Mouse:
    if event.type == pygame.MOUSEMOTION or event.button not in _BUTTONS:
        return mouse
    pressed = _BUTTONS.index(event.button)

    def counted(counts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(count + (button == pressed) for button, count in enumerate(counts))

    if event.type == pygame.MOUSEBUTTONDOWN:
        return mouse._replace(buttons=mouse.buttons | 1 << pressed, presses=counted(mouse.presses))
    return mouse._replace(buttons=mouse.buttons & ~(1 << pressed), releases=counted(mouse.releases))


def _key(event: pygame.event.Event) -> Key:
    name = pygame.key.name(event.key)
    name = _KEY_NAMES.get(name, name)
    key = _WITHOUT_NUM_LOCK.get(name, name)  # Num Lock changes no scan code.
    name = name if event.mod & pygame.KMOD_NUM else key
    shift_keys = sum(1 << bit for bit, mask in enumerate(_SHIFT_BITS) if event.mod & mask)
    code = _SILENT_KEYS.get(key) or scan_code(KEYS.get(key, key))
    if event.type == pygame.KEYUP:
        return Key("", code | RELEASED, shift_keys)
    is_alt_gr = event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE)
    held = [] if is_alt_gr else [word for word, mask in _MODIFIERS.items() if event.mod & mask]
    typed = event.unicode if event.unicode.isascii() else ""
    return Key(pressed_together([*held, name]) or typed, code, shift_keys)


def _play(hertz: int) -> None:
    """Hold a square wave, as the PC's speaker did."""
    if not pygame.mixer.get_init():
        pygame.mixer.init(_SAMPLE_RATE, -16, 1, allowedchanges=0)
    pygame.mixer.stop()
    if hertz in _AUDIBLE:
        pygame.mixer.Sound(buffer=square_wave(hertz)).play(loops=-1)


def square_wave(hertz: int) -> bytes:
    """Return about a twentieth of a second of a tone, in whole periods so that it can loop."""
    periods = -(-hertz // 20)
    length = round(periods * _SAMPLE_RATE / hertz)
    return b"".join(_LOW if 2 * periods * at // length % 2 else _HIGH for at in range(length))


def _take_orders(orders: SimpleQueue[Order]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # The run has gone.


def _send(event: Event) -> None:
    pickle.dump(event, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main(title: str) -> None:
    pygame.display.init()
    if pygame.display.get_driver() in _NO_DISPLAY:
        return
    viewer, orders = Viewer(title), SimpleQueue[Order]()
    _send(Ready())
    threading.Thread(target=_take_orders, args=[orders], daemon=True).start()
    while True:
        is_stale = not orders.empty()
        while not orders.empty():
            viewer.obey(orders.get())
        for event in (pygame.event.wait(4), *pygame.event.get()):
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                os._exit(0)  # A thread is blocked on standard input, which would hold up an exit.
            is_stale |= event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)
            if translated := viewer.translated(event):
                _send(translated)
        if is_stale:
            viewer.paint()


if __name__ == "__main__":
    main(sys.argv[1])
