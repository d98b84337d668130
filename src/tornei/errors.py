"""The errors that are the user's to mend. Any other exception is a bug of ours."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path


class TorneiError(Exception):
    """The input or the usage is bad. The message is for the user, and the exit code is 2."""


class LimitError(TorneiError):
    """One of the limits in docs/limits.md was reached."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a clause that offers the nearest of the known names, or nothing if none is near."""
    return _offer(name, {spelling.lower(): spelling for spelling in reversed(list(known))})


def _offer(name: str, spellings: Mapping[str, str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), spellings, n=1, cutoff=0.7)
    return f"; did you mean {spellings[nearest[0]]}?" if nearest else ""


def reason_of(error: OSError) -> str:
    """Word the system's reason as a clause."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def unreadable(name: str | Path, error: OSError | ValueError) -> TorneiError:
    """Say why a file cannot be read. For a missing one, offer the nearest name beside it."""
    if not isinstance(error, OSError):
        return TorneiError(f"cannot read {name}: no file can have that name")
    path = Path(os.fsdecode(error.filename or name))
    reason = "it is a folder" if os.path.isdir(path) else reason_of(error)  # noqa: PTH112 (never raises)
    if isinstance(error, FileNotFoundError):
        reason += _nearest_file(path)
    return TorneiError(f"cannot read {name}: {reason}")


def _nearest_file(path: Path) -> str:
    """Compare names without their extension, since a shared one would make any two look alike."""
    kind = path.suffix.lower()
    files = [file for file in path.parent.glob("*.*") if kind in ("", file.suffix.lower())]
    return _offer(path.stem, {file.stem.lower(): file.name for file in sorted(files)})


def printable(text: str) -> str:
    """Make the control characters in a text visible, so that it cannot steer a terminal."""
    return text.translate(_CONTROL_PICTURES)


_CONTROL_PICTURES = {
    **{code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"},
    **dict.fromkeys(range(0x7F, 0xA0), ord("␦")),
}
