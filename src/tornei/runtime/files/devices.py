"""What the name of a text file opens: the console, the printer, nothing, or a file on the disk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.files.file import in_out_errors
from tornei.runtime.files.streams import (
    LONGEST_TEXT,
    Nowhere,
    Sink,
    Source,
    as_lines,
    check_length,
)

if TYPE_CHECKING:
    from tornei.runtime.host import Host

PRINTER_FILE = "printer.txt"
_CONSOLE = {"", "con", "con:", "/dev/stdin", "/dev/stdout", "/dev/tty"}
_NOTHING = {"nul", "nul:", "/dev/null"}
_PRINTER = {"prn", "prn:", "lpt1", "lpt1:", "lst:"}
_SAMPLE_SIZE = 4096


def open_source(host: Host, name: str) -> Source:
    if name.lower() in _CONSOLE:
        return host.console.keyboard
    if name.lower() in _NOTHING:
        return Source()
    with in_out_errors(name), host.disk.open(name, "rb") as stream:
        check_length(stream.seek(0, 2), f"the text file '{name}'")
        stream.seek(0)
        text = host.code_page.decode(stream.read(LONGEST_TEXT))
    return Source(host.code_page.to_program(as_lines(text)))


def open_sink(host: Host, name: str, *, append: bool) -> Sink:
    if name.lower() in _CONSOLE:
        return host.console.screen
    if name.lower() in _NOTHING:
        return Nowhere()
    if name.lower() in _PRINTER:
        return _Printer(host)
    return _DiskSink(host, name, append=append)


class _DiskSink(Sink):
    def __init__(self, host: Host, name: str, *, append: bool) -> None:
        super().__init__()
        self._host, self._name = host, name
        self._encoding = host.code_page.file_encoding
        with in_out_errors(name):
            self._stream = host.disk.open(name, "r+b" if append else "w+b")
            if append:
                self._go_to_end()

    def _go_to_end(self) -> None:
        """Carry on in the file's own encoding, and over the Ctrl-Z that DOS editors left."""
        stream = self._stream
        sample = stream.read(_SAMPLE_SIZE) + stream.readline(_SAMPLE_SIZE)
        self._encoding = self._host.code_page.encoding_of(sample)
        tail_start = stream.seek(max(stream.seek(0, 2) - 128, 0))
        mark = stream.read().find(b"\x1a")
        if mark >= 0 and not self._encoding.startswith("utf-16"):
            stream.truncate(stream.seek(tail_start + mark))

    def deliver(self, text: str) -> None:
        data = self._host.code_page.to_user(text).encode(self._encoding, errors="replace")
        self._host.disk.spend(len(data))
        with in_out_errors(self._name):
            self._stream.write(data)
            self._stream.flush()

    def release(self) -> None:
        with in_out_errors(self._name), self._stream:
            self.spill()


class _Printer(Sink):
    """Paper is a file in the current folder, which grows from run to run."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

    def deliver(self, text: str) -> None:
        paper = _DiskSink(self._host, PRINTER_FILE, append=self._host.disk.is_file(PRINTER_FILE))
        paper.write(text)
        paper.release()
