"""Finds the files that Python code reads and writes in a run, and afterwards puts them back.

An audit hook sees every file just before it is opened, renamed or removed, by whatever library. A
script runs in a copy of the current folder, so only a full path reaches the user's own files.
"""

import os
import shutil
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tornei.runtime.files.scratch import LARGEST_KEPT

_WRITING = os.O_WRONLY | os.O_RDWR
_NAMES_GIVEN = {"open": 1, "os.remove": 1, "os.rename": 2, "os.truncate": 1, "os.mkdir": 1}
_ENTRIES_COPIED_AT_ONCE = 500
_thread = threading.local()  # Has `watch` while this thread's files are watched.


class WorkingCopy:
    """This stands for the whole disk. A file far from the current folder is copied when opened."""

    def __init__(self, named: Iterable[str] = ()) -> None:
        self._home, self._named = Path.cwd().resolve(), [Path(name).resolve() for name in named]
        self._fetched: set[Path] = set()

    @cached_property
    def _root(self) -> Path:
        self._directory = TemporaryDirectory(prefix="tornei-", ignore_cleanup_errors=True)
        return Path(self._directory.name).resolve()

    @cached_property
    def current(self) -> Path:
        """The copy of the current folder. Asking whether a file exists raises no audit event."""
        nearest = islice(_nearest_first(self._home), _ENTRIES_COPIED_AT_ONCE)
        for path in (self._home, *self._named, *nearest):
            if path in self._named or _size(path) <= LARGEST_KEPT:
                self.fetch(self._root / path.relative_to(path.anchor))
        return self._root / self._home.relative_to(self._home.anchor)

    def original_of(self, path: Path) -> Path:
        is_ours = path.is_relative_to(self._root)
        return self._home.anchor / path.relative_to(self._root) if is_ours else path

    def fetch(self, path: Path) -> None:
        """Copy the file or the folder that this path stands for, the first time that it is used."""
        if path not in self._fetched and (original := self.original_of(path)) != path:
            self._fetched.add(path)
            with suppress(OSError):  # What cannot be read is missing from the copy.
                if original.is_dir() or original.parent.is_dir():
                    (path if original.is_dir() else path.parent).mkdir(parents=True, exist_ok=True)
                if original.is_file():
                    shutil.copy2(original, path)


def _nearest_first(folder: Path) -> Iterator[Path]:
    waiting = deque([folder])
    while waiting:
        with suppress(OSError):
            paths = sorted(waiting.popleft().glob("[!.]*"))
            yield from paths
            waiting += filter(Path.is_dir, paths)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


class Watch:
    """This notes the use of files within some folders. `written` is filled by `put_back`."""

    def __init__(self, folders: Iterable[Path], copy: WorkingCopy | None) -> None:
        self._folders, self._copy = [*map(Path.resolve, (Path(), *folders))], copy
        self._originals: dict[Path, bytes | None] = {}
        self._emptied: set[Path] = set()
        self._new_folders: list[Path] = []
        self.read: dict[str, bytes] = {}
        self.written: dict[str, bytes | None] = {}

    def see(self, event: str, path: Path, flags: int) -> None:
        if self._copy:
            self._copy.fetch(path)
        if not (name := self._name(path)) or (path.exists() and not path.is_file()):
            return
        if event == "os.mkdir":
            self._new_folders.append(path)
            return
        is_read = event == "open" and not flags & (os.O_WRONLY | os.O_TRUNC)
        if is_read and path not in self._originals and path.exists():
            self.read |= {name: path.read_bytes()} if _size(path) <= LARGEST_KEPT else {}
        if (event != "open" or flags & _WRITING) and path not in self._originals:
            self._originals[path] = _content(path)
        if event == "open" and flags & os.O_TRUNC:
            self._emptied.add(path)

    def _name(self, path: Path) -> str:
        """Return the path's shortest name within the watched folders, if it is in one."""
        path = self._copy.original_of(path) if self._copy else path
        folders = () if "__pycache__" in path.parts else filter(path.is_relative_to, self._folders)
        return min((path.relative_to(folder).as_posix() for folder in folders), key=len, default="")

    def put_back(self) -> None:
        for path, original in self._originals.items():
            content = _content(path)
            if content != original or (path in self._emptied and content is not None):
                self.written[self._name(path)] = content
                _put(path, original)
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def watched(
    folders: Iterable[Path], copy: WorkingCopy | None, given: Mapping[str, bytes]
) -> Iterator[Watch]:
    """Watch the current folder and these. `given` are files to put in the copy meanwhile."""
    _install_hook()
    watch = Watch(folders, copy)
    with _working_in(copy, given):
        _thread.watch = watch
        try:
            yield watch
        finally:
            _thread.watch = None
            watch.put_back()


@contextmanager
def _working_in(copy: WorkingCopy | None, given: Mapping[str, bytes]) -> Iterator[None]:
    if not copy:
        yield
        return
    contents = {(copy.current / name).resolve(): content for name, content in given.items()}
    for path in contents:
        copy.fetch(path)
    before = {path: _content(path) for path in contents}
    try:
        for path, content in contents.items():
            _put(path, content)
        with chdir(copy.current):
            yield
    finally:
        for path, original in before.items():
            _put(path, original)


@cache
def _install_hook() -> None:
    sys.addaudithook(_on_event)  # A hook cannot be removed, so it is added only when it is needed.


def _on_event(event: str, arguments: tuple[str | int, str, int]) -> None:
    if event in _NAMES_GIVEN and (watch := getattr(_thread, "watch", None)):
        _thread.watch = None  # It opens files itself.
        try:
            for name in arguments[: _NAMES_GIVEN[event]]:
                if not isinstance(name, int):
                    flags = arguments[2] if event == "open" else 0
                    watch.see(event, Path(os.fsdecode(name)).resolve(), flags)
        finally:
            _thread.watch = watch


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _put(path: Path, content: bytes | None) -> None:
    with suppress(OSError):
        if content is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
