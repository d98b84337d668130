"""The keyboard as the BIOS and port $60 see it, where each key has a scan code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.console.keys import RELEASED, scan_code
from tornei.runtime.units import crt

if TYPE_CHECKING:
    from tornei.runtime.host import Host

_LOOKS_WHILE_DOWN = 16  # Enough for a loop that asks the port once for each key that it knows.


class KeyboardController:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._code, self._looks_left = RELEASED, 0

    def peek(self) -> int | None:
        """Return the waiting key as `take` would, and leave it waiting."""
        if not crt.key_pressed(self._host):
            return None
        keys = self._next_keys()
        self.put_back(keys)
        return _as_word(keys)

    def take(self) -> int:
        """Wait for a key. Its scan code is the high byte, and its character the low one."""
        return _as_word(self._next_keys())

    def put_back(self, keys: str) -> None:
        self._host.keys_ahead = keys + self._host.keys_ahead

    def _next_keys(self) -> str:
        key = crt.read_key(self._host)
        return key + crt.read_key(self._host) if key == "\0" else key

    def port(self) -> int:
        """Return the last key's scan code, plus 128 once it has been let go.

        Only a window knows when that is. Elsewhere a key is down for a few looks, and is then
        dropped unless the program has read it.
        """
        host = self._host
        if host.has_video and host.video.mode and host.video.monitor.has_keys:
            return host.video.monitor.scan_code()
        if self._looks_left:
            self._looks_left -= 1
        elif not self._code & RELEASED:
            self._code, host.keys_ahead = self._code | RELEASED, ""
        elif (key := self.peek()) is not None:
            self._code, self._looks_left = key >> 8 & ~RELEASED, _LOOKS_WHILE_DOWN
        return self._code


def _as_word(keys: str) -> int:
    return scan_code(keys) << 8 | keys.encode("latin-1", "replace")[0]
