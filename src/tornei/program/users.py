"""Finds the programs that use a unit, since they settle its dialect and mode."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tornei.syntax.source import MAX_SOURCE_BYTES

_SUFFIXES = (".dpr", ".lpr", ".pas", ".pp")
_COMMENT = re.compile(r"\{[^}]*+\}?|\(\*.*?(?:\*\)|\Z)|//[^\n]*|'[^'\n]*'", re.DOTALL)
_UNIT = re.compile(r"\bunit\s+([\w.]+)[^;]{0,40};\s*interface\b")
_USES = re.compile(r"\buses\s([^;]*)")
_MOST_FILES = 300  # More than this is a collection, and no one project.


def sources_in(folder: Path) -> list[Path]:
    named = (path for path in folder.glob("[!.]*") if path.suffix.lower() in _SUFFIXES)
    return sorted(filter(Path.is_file, named))


def programs_using(unit: Path) -> list[Path]:
    """Return the programs beside a unit that use it, directly or through other units."""
    sources = dict(_beside(unit))
    wanted, users = {unit.stem.lower()}, set[Path]()
    for _ in sources:
        found = {path for path, (_, used) in sources.items() if used & wanted} - users
        if not found:
            break
        users |= found
        wanted |= {sources[path][0] for path in found}
    return sorted(path for path in users if not sources[path][0])


def _beside(unit: Path) -> Iterator[tuple[Path, tuple[str, set[str]]]]:
    """Yield each source in the folder, with its name if it is a unit and the units that it uses."""
    paths = sources_in(unit.parent)
    for path in paths if len(paths) <= _MOST_FILES else []:
        with suppress(OSError), path.open(encoding="latin-1") as file:
            text = _COMMENT.sub(" ", file.read(MAX_SOURCE_BYTES)).lower()
            heading, used = _UNIT.search(text), " ".join(_USES.findall(text))
            yield path, (heading[1] if heading else "", {*re.findall(r"[\w.]+", used)})
