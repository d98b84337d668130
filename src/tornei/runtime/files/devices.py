"""What the name of a text file opens: the console, the printer, nothing, or a file on the disk."""

from __future__ import annotations

from itertools import filterfalse
from typing import TYPE_CHECKING

from tornei.runtime.codepage import UTF16_MARKS, decode, encode
from tornei.runtime.files.file import in_out_errors
from tornei.runtime.files.streams import (
    LONGEST_TEXT,
    Nowhere,
    TextInPieces,
    TextSink,
    TextSource,
    Wanted,
    check_length,
)
from tornei.runtime.files.text_formats import BYTE_ORDER_MARK, TextFormat

if TYPE_CHECKING:
    from tornei.runtime.host import Host

PRINTER_FILE = "printer.txt"
_CONSOLE = {"", "con", "con:", "trm:", "usr:", "/dev/stdin", "/dev/stdout", "/dev/tty"}
_NOTHING = {"nul", "nul:", "aux:", "/dev/null"}
_PRINTER = {"prn", "prn:", "lpt1", "lpt1:", "lst:"}
_BLOCK_SIZE = 8192
_DOS_SECTOR = 128  # DOS editors padded the last one with Ctrl-Z.


def open_source(host: Host, name: str) -> TextSource:
    if name.lower() in _CONSOLE:
        return host.console.keyboard
    if name.lower() in _NOTHING:
        return TextSource()
    return _DiskSource(host, name)


def open_sink(host: Host, name: str, *, append: bool) -> TextSink:
    if name.lower() in _CONSOLE:
        return host.console.screen
    if name.lower() in _NOTHING:
        return Nowhere()
    if name.lower() in _PRINTER:
        return _Printer(host)
    return _DiskSink(host, name, append=append)


class _DiskSource(TextSource):
    def __init__(self, host: Host, name: str) -> None:
        super().__init__()
        with in_out_errors(name), host.disk.open(name, "rb") as stream:
            check_length(stream.seek(0, 2), f"the text file '{name}'")
            stream.seek(0)
            data = stream.read(LONGEST_TEXT)
        self._host, self._path = host, host.disk.locate(name)
        self._encoding = host.code_page.encoding_of(data)
        text = decode(data, self._encoding)
        self._format, self._pieces = TextFormat.of(text, self._encoding), TextInPieces(text)

    def more(self, wanted: Wanted) -> str:
        if piece := self._pieces.take():
            formats = self._host.text_formats
            formats.by_path[self._path] = formats.latest = self._format
            formats.note_characters(piece, self._encoding)
        elif self._format.encoding:  # What was copied is saved before another encoding is read.
            for file in self._host.open_files:
                file.spill()
        return self._host.code_page.to_program(piece)

    def gave_return(self, *, is_invented: bool) -> None:
        self._format.is_read_by_character = True
        self._host.console.keyboard.gave_return(is_invented=is_invented)


class _DiskSink(TextSink):
    def __init__(self, host: Host, name: str, *, append: bool) -> None:
        super().__init__()
        self._host, self._name, self._path = host, name, host.disk.locate(name)
        self._format: TextFormat | None = None
        self._own_encoding: str | None = None  # Of the accents that the file holds or held.
        self._is_empty, self._is_unsearched = True, append
        with in_out_errors(name):
            self._stream = host.disk.open(name, "r+b" if append else "w+b", as_text=True)
            if append and (head := self._block()):
                self._go_to_end(head)

    def _block(self) -> bytes:
        return self._stream.read(_BLOCK_SIZE) + self._stream.readline(_BLOCK_SIZE)

    def _go_to_end(self, head: bytes) -> None:
        """Carry on in the file's own format, and over the Ctrl-Z that DOS editors left."""
        stream, is_utf16 = self._stream, head.startswith(UTF16_MARKS)
        encoding = self._host.code_page.encoding_of(head)
        self._format = TextFormat.of(decode(head, encoding), encoding)
        self._own_encoding, self._is_empty = self._format.encoding, False
        tail_start = stream.seek(max(stream.seek(0, 2) - _DOS_SECTOR, 0))
        if (mark := stream.read().find(b"\x1a")) >= 0 and not is_utf16:
            stream.truncate(stream.seek(tail_start + mark))

    def _encoding_further_on(self) -> str | None:
        """Find the file's first accents. Only a program that adds an accent pays for the search."""
        self._is_unsearched = False
        self._stream.seek(0)
        accented = next(filterfalse(bytes.isascii, iter(self._block, b"")), None)
        self._stream.seek(0, 2)
        return self._host.code_page.encoding_of(accented) if accented else None

    def deliver(self, text: str) -> None:
        with in_out_errors(self._name):
            data = self._encoded(self._host.code_page.to_user(text))
            self._host.disk.spend(len(data))
            self._stream.write(data)
            self._stream.flush()

    def _encoded(self, text: str) -> bytes:
        host = self._host
        if self._is_empty:
            self._is_empty = False
            text = self._start() + text
        if not self._format:
            text = host.console.screen.without_invented_returns(text)
        elif host.dialect.reads_cr_lf:
            text = self._format.with_line_ends(text)
        if self._is_unsearched and not text.isascii():
            self._own_encoding = self._own_encoding or self._encoding_further_on()
        if self._own_encoding:
            return encode(text, self._own_encoding)
        usual = host.console.keyboard.old_encoding or host.code_page.file_encoding
        return host.text_formats.encode(text, usual)

    def _start(self) -> str:
        """Choose the format as late as possible, and return what the file must begin with."""
        formats = self._host.text_formats
        chosen = self._format = formats.by_path.get(self._path, formats.latest)
        if chosen and (chosen.has_mark or self._path in formats.by_path):
            self._own_encoding = chosen.encoding
        return BYTE_ORDER_MARK if chosen and chosen.has_mark else ""

    def release(self) -> None:
        with in_out_errors(self._name), self._stream:
            self.spill()


class Nameless(TextSink):
    """Holds the text of a file that has no name, and so lasts only as long as its variable."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._disk, self._pieces = host.disk, list[str]()

    def deliver(self, text: str) -> None:
        self._disk.spend(len(text))
        self._pieces.append(text)

    def source(self) -> TextSource:
        self.spill()
        self._pieces = ["".join(self._pieces)]  # The next Reset then copies nothing.
        return TextSource(self._pieces[0])


class _Printer(TextSink):
    """Prints to a file in the current folder, which grows from run to run."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

    def deliver(self, text: str) -> None:
        paper = _DiskSink(self._host, PRINTER_FILE, append=self._host.disk.is_file(PRINTER_FILE))
        paper.write(text)
        paper.release()
