"""What a run and the process of its window tell each other."""

from typing import NamedTuple

from tornei.runtime.video.monitor import Mouse
from tornei.runtime.video.picture import Picture


class Tone(NamedTuple):
    hertz: int


class Pointer(NamedTuple):
    x: int
    y: int


class PointerShown(NamedTuple):
    is_shown: bool


class Key(NamedTuple):
    """A key has gone down or up."""

    characters: str  # What ReadKey is to give, if anything.
    scan_code: int
    shift_keys: int


class Ready:
    pass


class Closed:
    pass


Order = Picture | Tone | Pointer | PointerShown | None  # None hides the window, in a text mode.
Event = Key | Mouse | Ready | Closed
