"""The Pascal files under some paths."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tornei.errors import LimitError, TorneiError

SUFFIXES = (".pas", ".pp", ".dpr", ".lpr")
MOST_FILES = 100_000


def pascal_files(paths: Iterable[Path]) -> list[Path]:
    """A file that is named counts whatever its extension. None comes twice."""
    found: dict[str, Path] = {}
    for path in (paths := list(paths)):
        if not os.path.lexists(path):
            raise TorneiError(f"There is no file or folder {path}.")
        for file in sorted(_under(path), key=_naturally) if path.is_dir() else [path]:
            found.setdefault(os.path.abspath(file), file)  # noqa: PTH100 (a link is a row too)
    if not found:
        places = ", ".join(map(str, paths))
        raise TorneiError(f"There is no Pascal file ({', '.join(SUFFIXES)}) in {places}.")
    return list(found.values())


def _under(top: Path) -> Iterator[Path]:
    """Without hidden ones, such as the `._name.pas` that a Mac adds to an archive."""
    count = 0
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files = [Path(folder, name) for name in names if not name.startswith(".")]
        pascal = [file for file in files if file.suffix.lower() in SUFFIXES]
        if (count := count + len(pascal)) > MOST_FILES:
            raise LimitError(f"{top} has more than the limit of {MOST_FILES:,} Pascal files.")
        yield from pascal


def _naturally(path: Path) -> list[str | int]:
    """So that 2.pas comes before 10.pas."""
    parts = re.split(r"([0-9]+)", str(path).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
