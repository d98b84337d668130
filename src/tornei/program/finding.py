"""Finds the units and includes of a program."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from tornei.runtime.files import Disk
from tornei.syntax.source import CompileError, Source, Span, read_source

MOST_FILES_SEARCHED = 100_000
_NAMESAKES_SHOWN = 3


class Finder:
    """Looks beside the file that asks, beside the program, in `units`, and in the current folder.

    Each file is read once, so every check of a program sees the same text.
    """

    def __init__(
        self, folder: Path, units: tuple[Path, ...], allowed: tuple[Path, ...], encoding: str | None
    ) -> None:
        self.units, self._encoding = units, encoding
        self._folders = [folder, *units, Path.cwd()]
        self._roots = *self._folders, *allowed
        self._found: dict[tuple[object, ...], Source | None] = {}
        # These grow as files are found.
        self.sources: list[Source] = []
        self.remarks: list[str] = []

    def __call__(self, names: list[str], wanted_at: Span, *, deep: bool = True) -> Source | None:
        """Return the first of these files. A `deep` search goes on under the current folder."""
        key = wanted_at.source, deep, *names
        if key not in self._found:
            near = self._near(names, wanted_at.source.path)
            self._found[key] = near or (self._far(names, wanted_at) if deep else None)
            self.sources += filter(None, [self._found[key]])
        return self._found[key]

    def _near(self, names: list[str], wanting: Path | None) -> Source | None:
        nearest = [wanting.resolve().parent] if wanting else []
        for folder in [*nearest, *self._folders]:
            disk = Disk(folder, self._roots)
            disk.current = folder.resolve()
            for name in names:
                if (path := disk.find(name)) and disk.permits(path):
                    return self._read(path)
        return None

    def _far(self, names: list[str], wanted_at: Span) -> Source | None:
        """Take the only file of the name. Copies of one text count as one file."""
        permits = Disk(None, self._roots).permits
        for name in names:
            paths = self._tree.get(re.split(r"[\\/:]", name)[-1].lower(), [])
            sources = [self._read(path) for path in paths if permits(path) and path.is_file()]
            if len(versions := {source.text: source for source in reversed(sources)}) > 1:
                places = ", ".join(sorted(s.name for s in versions.values())[:_NAMESAKES_SHOWN])
                message = (
                    f"{name} is in several versions, such as {places}: choose with --units DIR"
                )
                raise CompileError(message, wanted_at)
            if sources:
                self.remarks.append(
                    f"{name} is not beside the program, so {sources[0].name} is used."
                )
                return sources[0]
        return None

    @cached_property
    def _tree(self) -> dict[str, list[Path]]:
        """The files under the current folder by name, or none if they are too many to list."""
        files = list(islice(_entries_under(self._folders[-1]), MOST_FILES_SEARCHED + 1))
        by_name = defaultdict(list)
        for folder, name in sorted(files) if len(files) <= MOST_FILES_SEARCHED else ():
            by_name[name.lower()].append(Path(folder, name))
        return by_name

    def _read(self, path: Path) -> Source:
        here = Path.cwd()
        shown = path.relative_to(here) if path.is_relative_to(here) else path
        return read_source(shown, self._encoding)


def _entries_under(top: Path) -> Iterator[tuple[str, str]]:
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from ((folder, name) for name in (*folders, *files))
