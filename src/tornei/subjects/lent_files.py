"""Lends a routine and its port an open file that is kept in memory."""

import io
from typing import BinaryIO, cast

from tornei import turbo
from tornei.inputs.plan import Data
from tornei.ir import types
from tornei.program import Program, values
from tornei.program.calling import Instance
from tornei.runtime import files
from tornei.runtime.files.disk import OpenMode
from tornei.runtime.files.streams import TextSink, TextSource
from tornei.runtime.host import Host
from tornei.runtime.memory import Layout, Value
from tornei.subjects.data import Holder
from tornei.subjects.lent import Lent, Wish

_BLANKS = dict.fromkeys(range(32), " ")  # A control character would end the line or the file.


class _Stream(io.StringIO, Holder):
    @property
    def content(self) -> Data:
        return self.getvalue().replace("\r\n", "\n")

    def close(self) -> None:
        """Stay readable, since the text is a result."""


class _Sink(TextSink):
    def __init__(self, stream: _Stream, program: Program) -> None:
        super().__init__()
        self._stream, self._page = stream, program.code_page

    def deliver(self, text: str) -> None:
        self._stream.write(self._page.to_user(text))


class Lines(files.TextFile, Lent):
    """A Text that is open to read these lines, or else to be written."""

    def __init__(self, program: Program, lines: list[Data] | None) -> None:
        self._program, self._is_read = program, lines is not None
        self._stream = _Stream("".join(f"{str(line).translate(_BLANKS)}\n" for line in lines or ()))
        self._open(to_read=self._is_read)

    def _open(self, *, to_read: bool) -> None:
        if to_read:
            text = self._program.code_page.to_program(self._stream.getvalue())
            opened = files.TextFile.reading(TextSource(text), self._program.dialect)
        else:
            self._stream.seek(0, io.SEEK_END)
            opened = files.TextFile.writing(_Sink(self._stream, self._program))
        vars(self).update(vars(opened), name=None)

    def reset(self, host: Host) -> None:
        if self.name is not None:
            return super().reset(host)
        self._release()
        return self._open(to_read=True)

    def rewrite(self, host: Host, *, append: bool = False) -> None:
        if self.name is not None:
            return super().rewrite(host, append=append)
        self._release()
        self._stream.truncate(len(self._stream.getvalue()) * append)
        return self._open(to_read=False)

    def for_pascal(self, instance: Instance) -> Value:
        return self

    def for_port(self, wish: Wish) -> Data:
        return turbo.TextFile(self) if wish.names(turbo.TextFile) else self._stream

    @property
    def content(self) -> Data:
        self.spill()
        return self._stream.content


class _Blocks(io.BytesIO):
    def close(self) -> None:
        """Stay readable, since the bytes are a result."""


class _InPython(Layout):
    """Lays out the values that a port has, as the Pascal's own are laid out."""

    def __init__(self, type_: types.Type, program: Program) -> None:
        self._type, self._program, self._own = type_, program, program.tree.layouts[type_]
        self.size = self._own.size

    def pack(self, value: Data) -> bytes:
        return self._own.pack(values.to_pascal(value, self._type, self._program))

    def unpack(self, data: bytes) -> Data:
        return values.to_python(self._own.unpack(data), self._type, self._program)


class Elements(files.BinaryFile, Lent):
    """A typed file that is open at its first element. An untyped one has records of one byte."""

    def __init__(self, type_: types.File, program: Program, elements: list[Data]) -> None:
        element = type_.element or types.BYTE
        super().__init__(program.tree.layouts[element])
        self._is_typed, self._in_python = bool(type_.element), _InPython(element, program)
        self._blocks = _Blocks(b"".join(map(self._in_python.pack, elements)))
        self._rewind()

    def _rewind(self) -> None:
        self._stream, self._disk = cast(BinaryIO, self._blocks), files.ScratchDisk(None)
        self._length, self._offset = self._blocks.seek(0, io.SEEK_END), self._blocks.seek(0)

    def open(self, host: Host, mode: OpenMode, record_size: int = 128) -> None:
        if self.name is not None:
            return super().open(host, mode, record_size)
        self._close_if_open(host)
        if mode == "w+b":
            self._blocks.truncate(0)
        self.record_size = self.record_size if self._is_typed else record_size
        return self._rewind()

    def for_pascal(self, instance: Instance) -> Value:
        return self

    def for_port(self, wish: Wish) -> Data:
        if not wish.names(turbo.BinaryFile):
            return wish.convert(self.content)
        file, self._layout = turbo.BinaryFile(), self._in_python
        file.raw = self
        return file

    @property
    def content(self) -> Data:
        self.spill()
        data, size = self._blocks.getvalue(), self._in_python.size or 1
        starts = range(0, len(data) - size + 1, size)
        return [self._in_python.unpack(data[start : start + size]) for start in starts]
