"""Find a pattern by its file or its name, and read it in the format that its content shows.

Anything unclear is a `TorneiError` that gives the line. A size is checked before anything of that
size is made.
"""

import json
import re
from pathlib import Path
from typing import BinaryIO

from tornei.errors import LimitError, TorneiError, unreadable
from tornei.games.life import plain
from tornei.games.life.patterns import Pattern
from tornei.games.life.rle import read_rle
from tornei.games.life.rules import commented_rule
from tornei.games.life.text import PatternSyntaxError, without

MAX_FILE_BYTES = 80 * 2**20

NAMED = {
    "glider": "bo$2bo$3o!",
    "blinker": "3o!",
    "beehive": "b2o$o2bo$b2o!",
    "block": "2o$2o!",
    "r-pentomino": "b2o$2o$bo!",
    "gosper-gun": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o!"
    ),
}
_FORMATS = "RLE, plaintext, Life 1.05 or 1.06, or a grid of 0 and 1"


def load_pattern(name: str) -> Pattern:
    """Read the file `name` or, if there is none, the built-in pattern of that name."""
    try:
        with Path(name).open("rb") as file:
            return read_pattern(file, name)
    except OSError as error:
        if name.lower() in NAMED:
            return read_rle(NAMED[name.lower()])
        if Path(name).suffix or not isinstance(error, FileNotFoundError):
            raise unreadable(name, error) from None
        names = ", ".join(NAMED)
        raise TorneiError(f"there is no file or pattern {name}: choose from {names}") from None


def read_pattern(file: BinaryIO, name: str) -> Pattern:
    """Read the pattern in an open file. Error messages begin with `name`."""
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is past the limit of {MAX_FILE_BYTES // 2**20} MiB for a pattern")
    try:
        return _read_text(_decoded(data))
    except PatternSyntaxError as error:
        raise TorneiError(f"{name}:{error.line}: {error}") from None
    except TorneiError as error:
        raise type(error)(f"{name}: {error}") from None


def _decoded(data: bytes) -> str:
    # Cells are ASCII, so all that matters is whether this is UTF-16, which `json` can tell.
    text = data.decode(json.detect_encoding(data), errors="replace")
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _read_text(text: str) -> Pattern:
    if "\0" in text or text.startswith(("[M2]", "#MCell")):
        raise TorneiError(f"this is not {_FORMATS}")
    first_row = re.search(r"(?m)^[ \t]*([^#!\s].*)", text)
    if first_row and re.match(r"[xX][ \t]*=|[0-9o]*[b$!]|o*[0-9]+o", first_row[1]):
        # Before the pattern, a line that opens with ! is a comment and not yet its end.
        return read_rle(without("!", text[: first_row.start()]) + text[first_row.start() :])
    rule, torus = commented_rule(text)
    pattern = _read_plain(text, first_row[1] if first_row else "")
    return pattern._replace(rule=rule, torus=torus or pattern.torus)


def _read_plain(text: str, first_row: str) -> Pattern:
    if re.search(r"(?im)^[ \t]*#Life *1\.06", text):
        return plain.read_life_106(text)
    if re.search(r"(?m)^[ \t]*#(?i:Life *1\.05)|^#P\b", text):
        return plain.read_life_105(text)
    if not first_row:
        raise TorneiError(f"there is no pattern here: expected {_FORMATS}")
    if re.match(r'[0-9",;]', first_row):
        return plain.read_grid(text)
    if re.match(r"[.*Oo]|X[.X]*\s*$", first_row):
        return plain.read_plaintext(text)
    raise PatternSyntaxError(
        text, text.index(first_row), f"{first_row[:40]!r} does not begin {_FORMATS}"
    )
