"""Copies of the files that runs have replaced or erased, kept in the user's data folder.

Each run that needs a backup gets a numbered folder. It holds the copies, named 1, 2, 3..., and
`index.jsonl`, whose first line describes the run and whose other lines each name one copy. A line
is added before its file is touched, so even a run that is killed loses nothing.
"""

from __future__ import annotations

import filecmp
import json
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from tornei.errors import TorneiError
from tornei.saving import save

FORMAT = 1
MOST_BYTES = 1 << 30  # For one run, and for all the backups together.
MOST_BACKUPS = 200
_INDEX = "index.jsonl"


def backups_folder() -> Path:
    return (user_data_path("tornei", appauthor=False) / "backups").resolve()


@dataclass
class Backup:
    """What some files held before one run."""

    folder: Path
    time: datetime
    current_folder: Path  # Of the run.
    is_of_restore: bool = False  # A restore backs up what it replaces, as a run does.
    copies: dict[Path, Path] = field(default_factory=dict)  # By the path of the original.
    size: int = 0

    @classmethod
    def start(cls, current_folder: Path, *, is_of_restore: bool = False) -> Backup:
        backup = cls(_new_folder(), datetime.now().astimezone(), current_folder, is_of_restore)
        when, where = backup.time.isoformat(), str(current_folder)
        backup._add_line(format=FORMAT, time=when, folder=where, restore=is_of_restore)
        return backup

    @classmethod
    def open(cls, name: str) -> Backup:
        """Read the backup with this number, or the one in this folder."""
        folder = backups_folder() / name if name.isdecimal() else Path(name)
        try:
            # What follows the last line end was cut off, before its file was touched.
            *lines, _ = (folder / _INDEX).read_bytes().split(b"\n")
            head, *entries = map(json.loads, lines)
            if head["format"] > FORMAT:
                raise TorneiError(f"backup {name} is from a newer tornei: upgrade to read it")
            time = datetime.fromisoformat(head["time"])
            backup = cls(folder, time, Path(head["folder"]), head["restore"])
            for entry in entries:
                if (copy := folder / str(int(entry["copy"]))).exists():
                    backup.copies[Path(entry["path"])] = copy
                    backup.size += copy.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            raise TorneiError(f"there is no backup {name}") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise TorneiError(f"the index of the backup in {folder} is damaged") from None
        return backup

    @property
    def name(self) -> str:
        """What `open` takes to find it again."""
        return self.folder.name if self.folder.parent == backups_folder() else str(self.folder)

    def concerns(self, folder: Path) -> bool:
        paths = self.current_folder, *self.copies
        return any(path.is_relative_to(folder) for path in paths)

    def add(self, path: Path) -> None:
        number = len(self.copies) + 1
        copy = self.folder / str(number)
        try:
            shutil.copy2(path, copy)
            self._add_line(path=str(path), copy=number)
        except BaseException:
            copy.unlink(missing_ok=True)
            raise
        self.copies[path] = copy
        self.size += copy.stat().st_size

    def close(self) -> None:
        """Drop the copies of files that ended as they began, and make room among older backups."""
        for path in [path for path in self.copies if self._is_unchanged(path)]:
            self.copies.pop(path).unlink()
        if self.copies:
            _prune(keeping=self.folder)
        else:
            shutil.rmtree(self.folder, ignore_errors=True)

    def restore(self) -> tuple[list[Path], Backup]:
        """Put the files back. Return those that differed, and the backup of what they held."""
        differing = [path for path in self.copies if not self._is_unchanged(path)]
        replaced = Backup.start(self.current_folder, is_of_restore=True)
        faults = []
        # Where letter case is ignored, one file can be here twice, and its first copy must win.
        for path in reversed(differing):
            try:
                self._put_back(path, replaced)
            except (OSError, TorneiError):
                faults.append(f"cannot write {path}: its copy is {self.copies[path]}")
        if faults:
            raise TorneiError("\n".join([*faults, "any other file is back"]))
        replaced.close()
        return differing, replaced

    def _put_back(self, path: Path, replaced: Backup) -> None:
        if path.is_dir():
            path.rmdir()
        elif path.exists():
            replaced.add(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, self.copies[path].read_bytes())
        with suppress(OSError):  # Some disks have no permissions to set.
            shutil.copystat(self.copies[path], path)

    def _is_unchanged(self, path: Path) -> bool:
        filecmp.clear_cache()  # It would trust a file's size and time.
        try:
            return filecmp.cmp(path, self.copies[path], shallow=False)
        except OSError:
            return False

    def _add_line(self, **members: object) -> None:
        with (self.folder / _INDEX).open("a", encoding="ascii") as index:
            index.write(json.dumps(members) + "\n")


def all_backups() -> tuple[list[Backup], list[str]]:
    """Return the backups, oldest first, and a sentence about each that cannot be read."""
    backups, faults = [], []
    for number in _numbers():
        try:
            backups.append(Backup.open(str(number)))
        except (TorneiError, OSError) as error:
            faults.append(str(error))
    return backups, faults


def _numbers() -> list[int]:
    try:
        return sorted(
            int(path.name) for path in backups_folder().iterdir() if path.name.isdecimal()
        )
    except OSError:
        return []


def _new_folder() -> Path:
    while True:
        folder = backups_folder() / str(max(_numbers(), default=0) + 1)
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError:
            if not folder.is_dir():  # Otherwise another run has just taken this number.
                return Path(tempfile.mkdtemp(prefix="tornei-backup-"))
        else:
            return folder


def _prune(keeping: Path) -> None:
    """Delete the oldest backups that are past the limits.

    The earliest copy of a file goes last, so that running a program again and again does not push
    out the one copy of what the user had before.
    """
    backups = all_backups()[0]
    count, size = len(backups), sum(backup.size for backup in backups)
    earliest = {path: backup.folder for backup in reversed(backups) for path in backup.copies}
    precious = set(earliest.values())
    for backup in sorted(backups, key=lambda backup: backup.folder in precious):
        if backup.folder != keeping and (count > MOST_BACKUPS or size > MOST_BYTES):
            shutil.rmtree(backup.folder, ignore_errors=True)
            count, size = count - 1, size - backup.size
