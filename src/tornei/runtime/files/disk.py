"""The sandbox, which decides what file a DOS name means and whether the program may have it.

A program reaches ordinary files and folders under the current folder, its own, and those that the
user allowed. Links are followed before that is decided. Names that start with a dot, which DOS
never had, are kept from it too: .git and .bashrc hold commands that the user will run later.

Every change passes through `Disk._prepare`, which refuses protected files and backs up the others.
"""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from tornei.runtime.errors import InOutError
from tornei.runtime.files.file import in_out_errors
from tornei.runtime.files.journal import FileChanges, Journal

OpenMode = Literal["rb", "r+b", "w+b"]
EntryKind = Literal["file", "folder", "other"]  # A device or a pipe is "other".
READ_ONLY, DIRECTORY, ARCHIVE = 1, 16, 32  # Among the attributes of DOS.
_DOS_ROOT = re.compile(r"[A-Za-z]:|\\")
_ENTRY_SIZE = 1024  # What making a file or a folder spends.


class Entry(NamedTuple):
    name: str
    size: int
    modified: float
    attributes: int

    @property
    def is_folder(self) -> bool:
        return bool(self.attributes & DIRECTORY)


class Disk:
    CAPACITY = 1 << 30  # The bytes that one run may add to files.
    spent = 0
    allowing = "--allow its folder"  # How the user lifts the protection of a file.
    changes = FileChanges()  # Known once the run has finished.

    def __init__(
        self,
        folder: Path | None,
        allowed: Iterable[Path | str] = (),
        sources: Collection[Path] = (),
    ) -> None:
        self._folder = folder  # The program's own. With None, no file of the user's is in reach.
        self._allowed = allowed
        self._sources = sources  # They are protected, whatever their names.
        self._touched: set[Path] = set()
        # For each folder that has been searched, the files that its protected names lead to.
        self._link_targets: dict[Path, set[Path]] = {}
        self._attributes: dict[Path, int] = {}  # Of these a real disk keeps only READ_ONLY.
        self._times: dict[Path, float] = {}  # They reach the disk last, when all files are closed.

    @cached_property
    def current(self) -> Path:
        """The program's current folder. ChDir moves it, and never the process."""
        return self._roots[0]

    @cached_property
    def _journal(self) -> Journal:
        return Journal(self._roots[0], self.allowing)

    @cached_property
    def _roots(self) -> list[Path]:
        """The process's current folder, the program's own, and then those that were allowed."""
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
        """Find a unit or an include, permitted or not, looking beside the program first."""
        candidates = self._candidates(name, [self._roots[1], self.current])
        return next((path for path in candidates if self._kind(path) == "file"), None)

    def locate(self, name: str) -> Path:
        """Return the permitted path at which the file with this name is, or would be made."""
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
        """List the paths that a name may mean, the likeliest first."""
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

    def open(self, name: str, mode: OpenMode, *, as_text: bool = False) -> BinaryIO:
        path = self._ordinary_file(name, mode)
        if mode != "rb":
            self._prepare_to_write(name, path, as_text=as_text)
        with in_out_errors(name):
            return self._open(path, mode)

    def open_for_update(self, name: str) -> tuple[BinaryIO, Callable[[], None]]:
        """Open a file as Reset does, and return with it what must be called before any write.

        Most programs only read such a file, and then it needs neither permission nor a backup.
        """
        path = self._ordinary_file(name, "r+b")
        with in_out_errors(name):
            return self._open(path, "r+b"), lambda: self._prepare_to_write(name, path)

    def _ordinary_file(self, name: str, mode: OpenMode) -> Path:
        path = self.locate(name)
        kind = self._kind(path)
        if kind not in ("file", None):
            raise InOutError(5, f"'{name}' is not an ordinary file")
        if kind is None:
            if mode != "w+b":
                raise InOutError(2, f"'{name}'")
            self.spend(_ENTRY_SIZE)
        return path

    def entry(self, name: str) -> Entry | None:
        try:
            path = self.locate(name)
        except InOutError:
            return None
        return self._as_set(path) if self._kind(path) in ("file", "folder") else None

    def is_file(self, name: str) -> bool:
        entry = self.entry(name)
        return entry is not None and not entry.is_folder

    def entries(self, folder_name: str) -> list[Entry]:
        folder = self._existing(folder_name or ".", "folder")
        paths = [folder / name for name in sorted(self._names(folder))]
        visible = (path for path in paths if self._kind(path) in ("file", "folder"))
        return [self._as_set(path) for path in visible if self.permits(path)]

    def _as_set(self, path: Path) -> Entry:
        """Describe a file with the time and the attributes that the program has given it."""
        entry = self._entry(path)
        modified = self._times.get(path, entry.modified)
        attributes = self._attributes.get(path, entry.attributes)
        return entry._replace(modified=modified, attributes=attributes)

    def set_time(self, name: str, modified: float) -> None:
        path = self._existing(name, "file")
        self._prepare(name, path)
        self._times[path] = modified

    def set_attributes(self, name: str, attributes: int) -> None:
        path = self._existing(name, "file")
        if (attributes ^ self._as_set(path).attributes) & READ_ONLY:
            self._prepare(name, path)
            with in_out_errors(name):
                self._set_writable(path, not attributes & READ_ONLY)
        self._attributes[path] = attributes & ~DIRECTORY

    def erase(self, name: str) -> None:
        path = self._existing(name, "file")
        self._prepare_to_write(name, path)
        with in_out_errors(name):
            self._remove(path)
        self._attributes.pop(path, None)

    def rename(self, name: str, new_name: str) -> None:
        path, new_path = self._existing(name, "file"), self._vacant(new_name)
        self._prepare(new_name, new_path)
        self._prepare(name, path)
        with in_out_errors(name):
            self._rename(path, new_path)
        if path in self._times:
            self._times[new_path] = self._times.pop(path)
        if path in self._attributes:
            self._attributes[new_path] = self._attributes.pop(path)

    def make_folder(self, name: str) -> None:
        self.spend(_ENTRY_SIZE)
        path = self._vacant(name)
        self._prepare(name, path)
        with in_out_errors(name):
            self._make_folder(path)

    def remove_folder(self, name: str) -> None:
        path = self._existing(name, "folder")
        if path == self.current or path in self._roots:
            raise InOutError(16, f"'{name}'")
        if self._names(path):
            raise InOutError(5, f"'{name}' is not empty")
        self._prepare(name, path)
        with in_out_errors(name):
            self._remove(path)

    def change_folder(self, name: str) -> None:
        self.current = self._existing(name, "folder")

    def finish(self) -> None:
        """Work out what the run changed, once its files are closed."""
        if "_journal" in vars(self):
            for path, modified in self._times.items():
                with suppress(OSError):  # Only a file's owner may set its time.
                    os.utime(path, (modified, modified))
            self.changes = self._journal.close()
            del self._journal

    def _prepare_to_write(self, name: str, path: Path, *, as_text: bool = False) -> None:
        if self._attributes.get(path, 0) & READ_ONLY:
            raise InOutError(5, f"'{name}' is read-only")
        self._prepare(name, path, as_text=as_text)
        self._times.pop(path, None)

    def _prepare(self, name: str, path: Path, *, as_text: bool = False) -> None:
        """Refuse a change to a protected file, and have any other file backed up."""
        is_allowed = any(map(path.is_relative_to, self._roots[2:]))
        with in_out_errors(name):
            if not is_allowed and (reason := self._protection(name, path, as_text)):
                raise InOutError(5, f"'{name}' {reason}; {self.allowing} to let it be written")
            self._record(name, path, is_allowed=is_allowed)
        self._touched.add(path)

    def _protection(self, name: str, path: Path, as_text: bool) -> str | None:
        """Say why the program may not write here, or return None if it may."""
        from tornei.runtime.files import protection

        if protection.has_executed_name(re.split(r"[\\/]", name.strip())[-1], as_text=as_text):
            return protection.RUNNABLE  # The name may be a link's.
        if path in self._touched:
            return None
        for folder in {path.parent, *self._roots[:2]} - self._link_targets.keys():
            self._link_targets[folder] = protection.link_targets(folder, self._names(folder))
        if any(path in targets for targets in self._link_targets.values()):
            return protection.RUNNABLE
        if path in self._sources:
            return protection.SOURCE
        root = max(filter(path.is_relative_to, self._roots), key=lambda root: len(root.parts))
        is_file = self._kind(path) == "file"
        reason = protection.reason_by_place(path, root)
        return reason or (protection.reason_by_content(path) if is_file else None)

    def _existing(self, name: str, kind: EntryKind) -> Path:
        path = self.locate(name)
        if self._kind(path) != kind:
            raise InOutError(2 if kind == "file" else 3, f"'{name}'")
        return path

    def _vacant(self, name: str) -> Path:
        path = self.locate(name)
        if self._kind(path):
            raise InOutError(5, f"'{name}' exists already")
        return path

    # These touch the real disk, and ScratchDisk replaces them.

    def _record(self, name: str, path: Path, *, is_allowed: bool) -> None:
        self._journal.record(name, path, is_allowed=is_allowed)

    def _kind(self, path: Path) -> EntryKind | None:
        """Say what is at a path, or None if nothing is."""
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
        of_file = ARCHIVE if status.st_mode & stat.S_IWUSR else ARCHIVE | READ_ONLY
        attributes = DIRECTORY if path.is_dir() else of_file
        return Entry(path.name, status.st_size, status.st_mtime, attributes)

    def _set_writable(self, path: Path, is_writable: bool) -> None:
        path.chmod(path.stat().st_mode & ~stat.S_IWUSR | stat.S_IWUSR * is_writable)

    def _open(self, path: Path, mode: OpenMode) -> BinaryIO:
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
