"""What stands between a graphics mode and the user: a screen, keys, a mouse and a speaker."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tornei.runtime.video.adapter import Video


class Mouse(NamedTuple):
    x: int = 0  # In pixels of the mode.
    y: int = 0
    buttons: int = 0  # Those that are down: 1 is the left, 2 the right and 4 the middle.
    presses: tuple[int, ...] = (0, 0, 0)  # How often each has gone down since the run began.
    releases: tuple[int, ...] = (0, 0, 0)


class Monitor:
    """This monitor shows nothing and has no keys, which is all that a proof needs.

    A replay records what these methods return, so each returns a plain value.
    """

    is_seen = False  # Whether a person will look at it, and so expects an echo of the input.
    has_keys = False  # Whether keys come from here in a graphics mode, and not standard input.

    def switched_on(self, video: Video) -> Monitor:
        """Get ready to show a graphics mode. Return this monitor, or one to take its place."""
        return self

    def glance(self, video: Video) -> None:
        """Take note of a picture that is still being drawn."""

    def pause(self, video: Video, seconds: float) -> None:
        """Show a finished frame for this long."""

    def await_input(self, video: Video) -> None:
        """Show a finished frame, since the program is about to wait for the user."""

    def key_is_due(self, video: Video) -> bool:
        """Serve KeyPressed. With no keys of its own, say whether standard input may be asked."""
        return True

    def next_value(self) -> str | None:
        """Return the next of the values that were given ahead of its keys, if one is left."""
        return None

    def next_key(self) -> str:
        """Wait for a key, and return its characters."""
        raise NotImplementedError

    def scan_code(self) -> int:
        """Return what port $60 holds: the last key's code, plus 128 once it has been let go."""
        return 0

    def shift_keys(self) -> int:
        """Return the BIOS's bits: 1 and 2 for right and left Shift, 4 for Ctrl and 8 for Alt."""
        return 0

    def mouse(self) -> Mouse:
        return Mouse()

    def move_mouse(self, x: int, y: int) -> None:
        pass

    def show_mouse(self, visible: bool) -> None:
        pass

    def sound(self, hertz: int) -> None:
        """Hold a tone until the next call. 0 is silence."""

    def linger(self, video: Video) -> None:
        """Take note that the program has ended well, with its picture still on the screen."""

    def close(self, video: Video) -> None:
        """End the run's use of the monitor."""
