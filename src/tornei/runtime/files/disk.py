"""The sandbox: which file a DOS name means, and whether the program may have it.

A program reaches ordinary files and folders under the current folder, its own, and those that the
user allowed. Links are followed before that is decided. Names that start with a dot, which DOS
never had, are kept from it too: .git and .bashrc hold commands that the user will run later.
"""

import errno
import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from tornei.runtime.errors import InOutError
from tornei.runtime.files.file import in_out_errors

Mode = Literal["rb", "r+b", "w+b"]
_DOS_ROOT = re.compile(r"[A-Za-z]:|\\")
_ENTRY_SIZE = 1024  # What making a file or a folder spends.


class Entry(NamedTuple):
    name: str
    is_folder: bool
    size: int
    modified: float


class Disk:
    CAPACITY = 1 << 30  # The bytes that one run may add to files.
    spent = 0

    def __init__(self, folder: Path | None, allowed: Iterable[Path | str] = ()) -> None:
        self._folder = folder  # The program's own. With None, no file of the user's is in reach.
        self._allowed = allowed

    @cached_property
    def current(self) -> Path:
        """The program's current folder. ChDir moves it, and never the process."""
        return self._roots[0]

    @cached_property
    def _roots(self) -> list[Path]:
        folders = (Path(), self._folder or Path(), *self._allowed)
        return [Path(os.path.realpath(folder)) for folder in folders]

    def permits(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        if os.path.realpath(real) != str(real):  # At a loop of links it gave up on the rest.
            return False
        return any(
            real.is_relative_to(root)
            and not any(part.startswith(".") for part in real.relative_to(root).parts)
            for root in self._roots
        )

    def find(self, name: str) -> Path | None:
        """The file that a unit or an include means, permitted or not. Beside the program first."""
        candidates = self._candidates(name, [self._roots[1], self.current])
        return next((path for path in candidates if self._kind(path) == "file"), None)

    def locate(self, name: str) -> Path:
        """The permitted place that a running program means: where the file is, or would be made."""
        # After a ChDir the program knows where it is, and must not get a namesake from elsewhere.
        moved = self.current != self._roots[0]
        candidates = self._candidates(name, [self.current] if moved else self._roots[:2])
        if not candidates:
            raise InOutError(2, f"'{name}'")
        if not self.permits(candidates[0]):
            raise InOutError(5, f"'{name}' is hidden or outside the folders that it may use")
        permitted = [Path(os.path.realpath(path)) for path in candidates if self.permits(path)]
        places = [path for path in permitted if self._kind(path)]
        places += [path for path in permitted if self._kind(path.parent) == "folder"]
        if not places:
            raise InOutError(3, f"'{name}'")
        return places[0]

    def _candidates(self, name: str, folders: list[Path]) -> list[Path]:
        """The places that a name may mean, the likeliest first."""
        name = name.partition("\0")[0].strip()
        name = name.encode(encoding := sys.getfilesystemencoding(), "replace").decode(encoding)
        if not name:
            return []
        if Path(name).is_absolute() and (not _DOS_ROOT.match(name) or self.permits(Path(name))):
            return [Path(name)]
        root = _DOS_ROOT.match(name)
        parts = [part for part in re.split(r"[\\/]", name[root.end() if root else 0 :]) if part]
        if not root:
            return [self._descend(folder, parts) for folder in folders]
        # The drive and the folders of the author's machine are gone; the file is by the program.
        tails = [parts[start:] for start in range(len(parts) or 1)]
        folders = [self._roots[1], self.current]
        return [self._descend(folder, tail) for tail in tails for folder in folders]

    def _descend(self, folder: Path, parts: list[str]) -> Path:
        for part in parts:
            if not self._kind(folder / part) and self.permits(folder):
                spellings = (name for name in self._names(folder) if name.lower() == part.lower())
                part = min(spellings, default=part)
            folder = Path(os.path.realpath(folder / part)) if part == ".." else folder / part
        return folder

    def spend(self, size: int) -> None:
        if self.spent + size > self.CAPACITY:
            raise InOutError(101, f"a run may write {self.CAPACITY >> 20} MiB to files")
        self.spent += size

    def open(self, name: str, mode: Mode) -> BinaryIO:
        path = self.locate(name)
        kind = self._kind(path)
        if kind not in ("file", None):
            raise InOutError(5, f"'{name}' is not an ordinary file")
        if kind is None:
            if mode != "w+b":
                raise InOutError(2, f"'{name}'")
            self.spend(_ENTRY_SIZE)
        with in_out_errors(name):
            return self._open(path, mode)

    def entry(self, name: str) -> Entry | None:
        try:
            path = self.locate(name)
        except InOutError:
            return None
        return self._entry(path) if self._kind(path) in ("file", "folder") else None

    def is_file(self, name: str) -> bool:
        entry = self.entry(name)
        return entry is not None and not entry.is_folder

    def entries(self, folder_name: str) -> list[Entry]:
        folder = self._existing(folder_name or ".", "folder")
        paths = [folder / name for name in sorted(self._names(folder))]
        visible = (path for path in paths if self._kind(path) in ("file", "folder"))
        return [self._entry(path) for path in visible if self.permits(path)]

    def erase(self, name: str) -> None:
        with in_out_errors(name):
            self._remove(self._existing(name, "file"))

    def rename(self, name: str, new_name: str) -> None:
        with in_out_errors(name):
            self._rename(self._existing(name, "file"), self._vacant(new_name))

    def make_folder(self, name: str) -> None:
        self.spend(_ENTRY_SIZE)
        with in_out_errors(name):
            self._make_folder(self._vacant(name))

    def remove_folder(self, name: str) -> None:
        path = self._existing(name, "folder")
        if path == self.current or path in self._roots:
            raise InOutError(16, f"'{name}'")
        if self._names(path):
            raise InOutError(5, f"'{name}' is not empty")
        with in_out_errors(name):
            self._remove(path)

    def change_folder(self, name: str) -> None:
        self.current = self._existing(name, "folder")

    def _existing(self, name: str, kind: str) -> Path:
        path = self.locate(name)
        if self._kind(path) != kind:
            raise InOutError(2 if kind == "file" else 3, f"'{name}'")
        return path

    def _vacant(self, name: str) -> Path:
        path = self.locate(name)
        if self._kind(path):
            raise InOutError(5, f"'{name}' exists already")
        return path

    # All that touches the real disk, which ScratchDisk replaces:

    def _kind(self, path: Path) -> str | None:
        """file, folder, other (a device or a pipe), or None if nothing is there."""
        try:
            if not path.exists():
                return None
            return "file" if path.is_file() else "folder" if path.is_dir() else "other"
        except OSError:
            return None

    def _names(self, folder: Path) -> list[str]:
        try:
            return [path.name for path in folder.iterdir()]
        except OSError:
            return []

    def _entry(self, path: Path) -> Entry:
        status = path.stat()
        return Entry(path.name, path.is_dir(), status.st_size, status.st_mtime)

    def _open(self, path: Path, mode: Mode) -> BinaryIO:
        try:
            return path.open(mode)
        except OSError as error:
            # Reset asks to write as well, but most programs only read, perhaps from an archive.
            if mode == "r+b" and error.errno in (errno.EACCES, errno.EROFS):
                return path.open("rb")
            raise

    def _remove(self, path: Path) -> None:
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()

    def _rename(self, path: Path, new_path: Path) -> None:
        path.rename(new_path)

    def _make_folder(self, path: Path) -> None:
        path.mkdir()
