"""Typed and untyped files, which hold records of one size as raw bytes."""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO, NoReturn, cast

from tornei.errors import TorneiError
from tornei.runtime.errors import InOutError
from tornei.runtime.files.file import File, as_in_out_error, in_out_errors, never_written
from tornei.runtime.files.streams import BUFFER_SIZE
from tornei.runtime.memory.aggregates import Aggregate
from tornei.runtime.memory.scalars import Number

if TYPE_CHECKING:
    from tornei.runtime.files.disk import Disk, OpenMode
    from tornei.runtime.host import Host
    from tornei.runtime.memory import Layout

UNTYPED_RECORD_SIZE = 128


def _refuse_writing() -> NoReturn:
    raise InOutError(105)


class BinaryFile(File):
    """A file of records. `other_sizes` maps the record's other sizes to their dialects."""

    _disk: Disk
    _is_inspected = False  # ISO's Reset has opened it, so it cannot be written.
    _is_ahead = False  # The element in the buffer has been taken from the stream, but not read.

    def __init__(self, layout: Layout | None, other_sizes: Mapping[int, str] | None = None) -> None:
        self._layout = cast("Layout", layout)  # Only a typed file is asked for elements.
        self._is_typed = layout is not None
        self._number = layout.format if type(layout) is Number else None  # It saves a call.
        self._numbers: list[object] = []  # Those of the block that follow `_offset`, backwards.
        self._other_sizes = other_sizes or {}
        self._stream: BinaryIO | None = None
        # Bytes move in blocks, since a run may record each use of the stream for a replay.
        self._block, self._block_start = b"", 0  # What was last read from it.
        self._pending = bytearray()  # What has been written up to `_offset`, but not passed on.
        self._is_writing = False  # The checks have passed, and nothing is read ahead.
        self._before_writing: Callable[[], None] | None = None
        self._misfit = ""
        self.record_size = layout.size if layout else UNTYPED_RECORD_SIZE
        # In bytes. Asking the stream would cost a system call for each Eof.
        self._offset = self._length = 0

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def open(self, host: Host, mode: OpenMode, record_size: int = UNTYPED_RECORD_SIZE) -> None:
        self._is_inspected = host.dialect.has_standard_files and mode != "w+b"
        self._is_ahead = False
        if self.is_nameless(host):
            self._open_in_memory(host)
        else:
            self._open_on_disk(host, "rb" if self._is_inspected else mode, record_size)
        if self._is_inspected:
            self._before_writing = _refuse_writing

    def _open_in_memory(self, host: Host) -> None:
        self.spill()
        if not self._is_inspected:
            self._stream, self._length = BytesIO(), 0
        if self._stream is None:
            raise never_written()
        self._drop_block(0)
        self._is_writing, self._before_writing = False, None
        self._offset, self._disk = self._stream.seek(0), host.disk

    def _open_on_disk(self, host: Host, mode: OpenMode, record_size: int) -> None:
        self._close_if_open(host)
        name = self.assigned_name()
        if not self._is_typed:
            self.record_size = record_size
        if self.record_size <= 0:
            raise InOutError(2, "a record must have at least one byte")
        with in_out_errors(name):
            if mode == "r+b":
                stream, self._before_writing = host.disk.open_for_update(name)
            else:
                stream, self._before_writing = host.disk.open(name, mode), None
            self._length, self._offset = stream.seek(0, 2), stream.seek(0)
        self._stream, self._disk = stream, host.disk
        self._misfit = self._wrong_dialect(host.dialect.name)
        host.open_files[self] = None

    def _wrong_dialect(self, dialect: str) -> str:
        """Describe a file whose length fits only another dialect's records, or return ""."""
        length, own_size = self._length, self.record_size
        for size, other in self._other_sizes.items():
            if length % own_size and not length % size:
                return (
                    f"'{self.name}' seems to have been written in the dialect {other}: its "
                    f"{length:,} bytes hold records of {size} bytes, and this {dialect} program's "
                    f"have {own_size}: run both programs in one dialect, with --dialect"
                )
        return ""

    def _release(self) -> None:
        assert self._stream
        try:
            with in_out_errors(self.name or ""), self._stream:
                self.spill()
        finally:
            self._stream, self._is_writing = None, False
            self._drop_block(0)

    def _drop_block(self, start: int) -> None:
        self._block, self._block_start, self._numbers = b"", start, []

    @cached_property
    def _buffer(self) -> list[object]:
        return [self._layout.new()]

    def buffer(self) -> list[object]:
        """Return a box with `f^` in it."""
        if self._is_inspected and not self._is_ahead and not self.at_end():
            self._buffer[0], self._is_ahead = self.read_element(), True
        return self._buffer

    @property
    def holds_aggregates(self) -> bool:
        return isinstance(self._layout, Aggregate)

    def put(self) -> None:
        self.write_element(self._buffer[0])

    def read_element(self) -> object:
        if self._is_ahead:
            element, self._buffer[0], self._is_ahead = self._buffer[0], self._layout.new(), False
            return element
        if self._numbers:
            self._offset += self.record_size
            return self._numbers.pop()
        block, start = self._block, self._offset - self._block_start
        if block and start + (size := self.record_size) <= len(block):
            if self._number:
                end = len(block) - (len(block) - start) % size
                self._numbers = self._layout.unpack_many(block[start:end])[::-1]
                return self.read_element()
            self._offset += size
            return self._layout.unpack(block[start : start + size])
        if len(data := self.read_bytes(self.record_size)) < self.record_size:
            raise self.past_the_end()
        return self._layout.unpack(data)

    def write_element(self, value: object) -> None:
        if not self._is_writing:
            self._start_writing()
        pending, number = self._pending, self._number
        try:
            pending += self._layout.pack(value) if number is None else number.pack(value)
        except struct.error:  # It is an item or too wide, and the layout deals with both.
            pending += self._layout.pack(value)
        self._offset += self.record_size
        if len(pending) > BUFFER_SIZE:
            self.spill()

    def read_bytes(self, count: int) -> bytes:
        self._numbers.clear()
        if not count or self._offset + count > self._block_start + len(self._block):
            self._read_block(count)
        start = self._offset - self._block_start
        data = self._block[start : start + count]
        self._offset += len(data)
        return data

    def _read_block(self, count: int) -> None:
        """Read ahead, and further each time, so that a file read in order costs few calls."""
        stream, wanted = self._checked(), max(count, min(2 * len(self._block), BUFFER_SIZE))
        self._move_to(self._offset)
        try:
            self._block = stream.read(wanted)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None

    def write_bytes(self, data: bytes) -> None:
        if not self._is_writing:
            self._start_writing()
        self._pending += data
        self._offset += len(data)
        self.spill()

    def spill(self) -> None:
        if not self._pending:
            return
        assert self._stream
        data, end = bytes(self._pending), self._offset
        self._pending.clear()
        self._offset -= len(data)  # It stays there if they cannot be written.
        self._disk.spend(max(end - self._length, 0))
        try:
            self._stream.write(data)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None
        self._offset, self._length = end, max(end, self._length)

    def _move_to(self, offset: int) -> None:
        """Bring the stream to an offset, with nothing pending and nothing read ahead."""
        stream = self._checked()
        self.spill()
        stands_at = self._block_start + len(self._block) if self._block else self._offset
        try:
            if offset != stands_at:
                stream.seek(offset)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None
        self._offset, self._is_writing = offset, False
        self._drop_block(offset)

    def at_end(self) -> bool:
        if not self._block:
            self._checked()
        return self._offset + self.record_size > self._length and not self._is_ahead

    def position(self) -> int:
        self._checked()
        return self._offset // self.record_size

    def size(self) -> int:
        self._checked()
        return max(self._length, self._offset if self._pending else 0) // self.record_size

    def seek(self, record: int) -> None:
        self._checked()
        if not 0 <= record * self.record_size < 1 << 40:
            raise InOutError(100, f"'{self.name}' can have no record {record}")
        self._move_to(record * self.record_size)

    def truncate(self) -> None:
        self._start_writing()
        self._disk.spend(max(self._offset - self._length, 0))
        with in_out_errors(self.assigned_name()):
            self._length = self._checked().truncate(self._offset)

    def past_the_end(self) -> InOutError:
        name = "a file" if self.name is None else f"'{self.name}'"
        return InOutError(100, f"read past the end of {name}")

    def _checked(self) -> BinaryIO:
        if self._stream is None:
            raise self._not_open()
        if self._misfit:
            # IOResult must not see this, or the program might start the file afresh.
            raise TorneiError(self._misfit)
        return self._stream

    def _start_writing(self) -> None:
        self._move_to(self._offset)
        if self._before_writing:
            self._before_writing()
        self._is_writing, self._before_writing = True, None
