"""A throw-away disk, which reads the user's files and keeps every change in memory."""

from __future__ import annotations

import io
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, cast

from tornei.runtime.files.disk import ARCHIVE, DIRECTORY, Disk, Entry, EntryKind, OpenMode

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

LARGEST_KEPT = 1 << 20  # The bytes of a file that a run read, for varying and recording it.
_WRITTEN_AT = 946_728_000.0  # Noon on the first of January 2000, so that runs repeat.


class ScratchDisk(Disk):
    CAPACITY = 256 << 20

    @cached_property
    def _overlay(self) -> dict[Path, bytearray | Literal["folder"] | None]:
        """What is now at each path that the program changed."""
        return {}

    @cached_property
    def _originals(self) -> dict[Path, bytes]:
        """The user's files that were copied because the program might write to them."""
        return {}

    @cached_property
    def read(self) -> dict[str, bytes]:
        """The files that were there before the run and that it read, by their shortest names."""
        return {}

    def holding(self, files: Mapping[str, bytes]) -> ScratchDisk:
        """Start with these files in the current folder, in place of the user's own."""
        for name, content in files.items():
            path = self._roots[0] / name
            folders = (self._roots[0] / folder for folder in Path(name).parents)
            self._overlay.update({folder: "folder" for folder in folders if not self._kind(folder)})
            self._overlay[path], self._originals[path] = bytearray(content), content
        return self

    def written(self) -> dict[str, bytes | None]:
        """Return the files that the run wrote, and None for each that it erased."""
        return {
            self._shortest_name(path): None if content is None else bytes(content)
            for path, content in self._overlay.items()
            if content != "folder" and self._has_changed(path)
        }

    def _has_changed(self, path: Path) -> bool:
        if (content := self._overlay[path]) is None:
            return path in self._originals or super()._kind(path) == "file"
        return isinstance(content, bytearray) and bytes(content) != self._originals.get(path)

    def _shortest_name(self, path: Path) -> str:
        roots = (root for root in self._roots if path.is_relative_to(root))
        return min((path.relative_to(root).as_posix() for root in roots), key=len)

    def _record(self, name: str, path: Path, *, is_allowed: bool) -> None:
        """The user's files stay as they are, so they need no backup."""

    def _kind(self, path: Path) -> EntryKind | None:
        if path in self._overlay:
            content = self._overlay[path]
            return "file" if isinstance(content, bytearray) else content
        if self._folder is None:
            return "folder" if path in self._roots else None
        return super()._kind(path)

    def _names(self, folder: Path) -> list[str]:
        made = (path.name for path in self._overlay if path.parent == folder)
        users = super()._names(folder) if self._folder else []
        return [
            name for name in {*users, *made} if self._overlay.get(folder / name, "") is not None
        ]

    def _entry(self, path: Path) -> Entry:
        content = self._overlay.get(path)
        if content is None:
            return super()._entry(path)
        if isinstance(content, bytearray):
            return Entry(path.name, len(content), _WRITTEN_AT, ARCHIVE)
        return Entry(path.name, 0, _WRITTEN_AT, DIRECTORY)

    def _set_writable(self, path: Path, is_writable: bool) -> None:
        pass

    def _open(self, path: Path, mode: OpenMode) -> BinaryIO:
        if mode == "w+b":
            self._overlay[path] = bytearray()
        else:
            self._note_reading(path)
        if mode != "rb":
            return cast(BinaryIO, io.BufferedRandom(_MemoryFile(self._copy_of(path))))
        if path in self._overlay:
            return cast(BinaryIO, io.BufferedReader(_MemoryFile(self._copy_of(path))))
        return super()._open(path, mode)

    def _note_reading(self, path: Path) -> None:
        content = self._originals.get(path)
        if path not in self._overlay and path.stat().st_size <= LARGEST_KEPT:
            content = path.read_bytes()
        if content is not None and content == self._overlay.get(path, content):
            self.read[self._shortest_name(path)] = content

    def _copy_of(self, path: Path) -> bytearray:
        content = self._overlay.get(path)
        if not isinstance(content, bytearray):
            self.spend(path.stat().st_size)
            self._originals[path] = path.read_bytes()
            content = self._overlay[path] = bytearray(self._originals[path])
        return content

    def _remove(self, path: Path) -> None:
        self._overlay[path] = None

    def _rename(self, path: Path, new_path: Path) -> None:
        self._overlay[new_path] = self._copy_of(path)
        self._overlay[path] = None

    def _make_folder(self, path: Path) -> None:
        self._overlay[path] = "folder"


class _MemoryFile(io.RawIOBase):
    """An open file in memory. Unlike BytesIO, it shares its bytes with other openings of it."""

    def __init__(self, content: bytearray) -> None:
        self._content = content
        self._position = 0

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, len(self._content))[whence]
        return self._position

    def readinto(self, buffer: WriteableBuffer) -> int:
        room = memoryview(buffer)
        data = self._content[self._position : self._position + len(room)]
        room[: len(data)] = data
        self._position += len(data)
        return len(data)

    def write(self, buffer: ReadableBuffer) -> int:
        data = memoryview(buffer)
        self._grow_to(self._position)
        self._content[self._position : self._position + len(data)] = data
        self._position += len(data)
        return len(data)

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._grow_to(size)
        del self._content[size:]
        return size

    def _grow_to(self, size: int) -> None:
        self._content += bytes(max(size - len(self._content), 0))
