"""Finds the files that Python code writes in a run, and afterwards puts them back as they were.

An audit hook sees every file just before it is opened, renamed or removed, by whatever library.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_WRITING = os.O_WRONLY | os.O_RDWR
_CHANGES = {
    "open": 1,
    "os.remove": 1,
    "os.rename": 2,
    "os.truncate": 1,
}  # How many files each names.
_watch = threading.local()  # Has `originals` and `folders` while this thread's files are watched.


@contextmanager
def files_written(*folders: Path) -> Iterator[dict[str, bytes]]:
    """Watch the current folder and these. The dict is filled when the block ends."""
    _install_hook()
    written: dict[str, bytes] = {}
    originals: dict[Path, bytes | None] = {}
    _watch.folders, _watch.originals = [*map(Path.resolve, (Path(), *folders))], originals
    try:
        yield written
    finally:
        del _watch.originals
        for path, original in originals.items():
            if (content := _content(path)) != original:
                written |= {} if content is None else {_names(path)[0]: content}
                with suppress(OSError):
                    path.unlink() if original is None else path.write_bytes(original)


@cache
def _install_hook() -> None:
    sys.addaudithook(_on_event)  # A hook cannot be removed, so it is added only when it is needed.


def _on_event(event: str, arguments: tuple[str | int, str, int]) -> None:
    if event in _CHANGES and (originals := getattr(_watch, "originals", None)) is not None:
        changes = event != "open" or arguments[2] & _WRITING
        for name in arguments[: _CHANGES[event] if changes else 0]:
            if isinstance(name, int):
                continue
            path = Path(os.fsdecode(name)).resolve()
            is_plain = path.is_file() or not path.exists()
            if is_plain and path not in originals and _names(path):
                originals[path] = _content(path)


def _names(path: Path) -> list[str]:
    """Return the path's names within the watched folders, the shortest first."""
    folders = filter(path.is_relative_to, _watch.folders)
    names = sorted((path.relative_to(folder).as_posix() for folder in folders), key=len)
    return [] if "__pycache__" in path.parts else names


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
