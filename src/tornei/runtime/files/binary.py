"""Typed and untyped files: records of one size, as raw bytes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, BinaryIO

from tornei.runtime.errors import InOutError
from tornei.runtime.files.file import File, as_in_out_error, in_out_errors

if TYPE_CHECKING:
    from tornei.runtime.files.disk import Disk, Mode
    from tornei.runtime.host import Host
    from tornei.runtime.memory import Layout

UNTYPED_RECORD_SIZE = 128


class BinaryFile(File):
    _disk: Disk

    def __init__(self, layout: Layout | None) -> None:
        self._layout: Any = layout  # Only a typed file is asked for elements.
        self._stream: BinaryIO | None = None
        self.record_size = layout.size if layout else UNTYPED_RECORD_SIZE
        # In bytes. Asking the stream would cost a system call for each Eof.
        self._offset = self._length = 0

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def open(self, host: Host, mode: Mode, record_size: int = UNTYPED_RECORD_SIZE) -> None:
        self._close_if_open(host)
        name = self.assigned_name()
        if self._layout is None:
            self.record_size = record_size
        if self.record_size <= 0:
            raise InOutError(2, "a record must have at least one byte")
        with in_out_errors(name):
            stream = host.disk.open(name, mode)
            self._length, self._offset = stream.seek(0, 2), stream.seek(0)
        self._stream, self._disk = stream, host.disk
        host.open_files[self] = None

    def _release(self) -> None:
        stream, self._stream = self._opened(), None
        with in_out_errors(self.assigned_name()):
            stream.close()

    def read_element(self) -> Any:
        data = self.read_bytes(self.record_size)
        if len(data) < self.record_size:
            raise self.past_the_end()
        return self._layout.unpack(data)

    def write_element(self, value: Any) -> None:
        self.write_bytes(self._layout.pack(value))

    def read_bytes(self, count: int) -> bytes:
        stream = self._stream or self._opened()
        try:
            data = stream.read(count)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None
        self._offset += len(data)
        return data

    def write_bytes(self, data: bytes) -> None:
        stream = self._stream or self._opened()
        end = self._offset + len(data)
        if end > self._length:
            self._disk.spend(end - self._length)
        try:
            stream.write(data)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None
        self._offset = end
        if end > self._length:
            self._length = end

    def at_end(self) -> bool:
        if not self._stream:
            raise self._not_open()
        return self._offset + self.record_size > self._length

    def position(self) -> int:
        self._opened()
        return self._offset // self.record_size

    def size(self) -> int:
        self._opened()
        return self._length // self.record_size

    def seek(self, record: int) -> None:
        stream = self._opened()
        if not 0 <= record * self.record_size < 1 << 40:
            raise InOutError(100, f"'{self.name}' can have no record {record}")
        try:
            self._offset = stream.seek(record * self.record_size)
        except OSError as error:
            raise as_in_out_error(error, self.assigned_name()) from None

    def truncate(self) -> None:
        stream = self._opened()
        self._disk.spend(max(self._offset - self._length, 0))
        with in_out_errors(self.assigned_name()):
            self._length = stream.truncate(self._offset)

    def past_the_end(self) -> InOutError:
        return InOutError(100, f"read past the end of '{self.name}'")

    def _opened(self) -> BinaryIO:
        if self._stream is None:
            raise self._not_open()
        return self._stream
