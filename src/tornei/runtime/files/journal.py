"""The record of what one run does to the user's files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tornei.runtime.errors import InOutError

if TYPE_CHECKING:
    from tornei.runtime.files.backups import Backup


class FileChanges(NamedTuple):
    """The files and folders that a run made, changed or erased, by their full paths."""

    made: tuple[Path, ...] = ()
    changed: tuple[Path, ...] = ()
    erased: tuple[Path, ...] = ()
    backup: str | None = None  # What `tornei restore` takes.
    without_copy: tuple[Path, ...] = ()  # In an allowed folder, and too much for the backup.
    disarmed: tuple[Path, ...] = ()  # The new names of files that a tool would have run.

    def __bool__(self) -> bool:
        return any(self)

    def restore(self) -> list[Path]:
        """Bring back the files that the run changed or erased, and return their paths."""
        from tornei.runtime.files.backups import Backup

        return Backup.open(self.backup).restore()[0] if self.backup else []


class Journal:
    """Notes the state of each path before its first change, and backs up the file that is there."""

    def __init__(self, current_folder: Path, allowing: str) -> None:
        self._current_folder, self._allowing = current_folder, allowing
        self._before: dict[Path, tuple[int, ...] | None] = {}
        self._to_inspect: list[Path] = []
        self._without_copy: list[Path] = []
        self._backup: Backup | None = None

    def record(self, name: str, path: Path, *, is_allowed: bool) -> None:
        """Call this before a change. It refuses one that could not be taken back."""
        from tornei.runtime.files.backups import backups_folder

        if path in self._before:
            return
        if path.is_relative_to(backups_folder()):
            raise InOutError(5, f"'{name}' is among tornei's backups")
        if path.is_file() and (obstacle := self._back_up(path)):
            if not is_allowed:
                advice = f"{self._allowing} to go on without one"
                raise InOutError(5, f"no copy of '{name}' can be kept, as {obstacle}; {advice}")
            self._without_copy.append(path)
        self._before[path] = _state(path)
        if not is_allowed:
            self._to_inspect.append(path)

    def _back_up(self, path: Path) -> str | None:
        """Copy a file, or return what prevents that."""
        from tornei.runtime.files import backups

        if path.stat().st_size + (self._backup.size if self._backup else 0) > backups.MOST_BYTES:
            return f"a run's backup holds at most {backups.MOST_BYTES >> 20:,} MiB"
        try:
            self._backup = self._backup or backups.Backup.start(self._current_folder)
            self._backup.add(path)
        except OSError as error:
            return f"copying failed ({error.strerror})"
        return None

    def close(self) -> FileChanges:
        disarmed = tuple(self._disarm())
        if self._backup:
            self._backup.close()
        copies = self._backup.copies if self._backup else {}
        made, changed, erased = [], [], []
        for path, before in self._before.items():
            after = _state(path)
            if before and not after:
                erased.append(path)
            elif after and not before:
                made.append(path)
            elif after != before or path in copies:
                changed.append(path)
        backup = self._backup.name if self._backup and copies else None
        lost = tuple(path for path in self._without_copy if path in (*changed, *erased))
        return FileChanges(tuple(made), tuple(changed), tuple(erased), backup, lost, disarmed)

    def _disarm(self) -> Iterator[Path]:
        """Rename each file that a tool would now run, which only its final content can show."""
        from tornei.runtime.files.protection import has_commands

        for path in self._to_inspect:
            if path.is_file() and has_commands(path):
                harmless = path.with_name(path.name + ".not-run")
                while os.path.lexists(harmless):
                    harmless = harmless.with_name(harmless.name + "_")
                self._before.setdefault(harmless, None)
                yield path.rename(harmless)


def _state(path: Path) -> tuple[int, ...] | None:
    """Return something that changes when the file is written, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
