"""The unit Turbo3, which gives later programs what Turbo Pascal 3 did differently."""

from tornei.runtime.files import BinaryFile, TextFile
from tornei.runtime.files.streams import TextSource, Wanted
from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.units import crt
from tornei.runtime.units.system import files, memory

unit = Unit("Turbo3")

_ESCAPE = "\x1b"
_YELLOW, _LIGHT_GRAY = 14, 7
_PARAGRAPH, _MAX_INT = 16, 32767
# Turbo Pascal 3's number for each error of the later versions.
_IO_RESULTS = {2: 0x01, 3: 0x01, 4: 0xF3, 5: 0xF1, 6: 0xFF, 100: 0x99, 101: 0xF0}
_IO_RESULTS |= {102: 0x04, 103: 0x04, 104: 0x02, 105: 0x03, 106: 0x10}


@unit.routine("function ReadKey: Char", reads_key=True, hidden=True)
def read_key(host: Host) -> str:
    """Serve `Read(Kbd, c)`. A special key is Esc, with its scan code waiting."""
    if (key := crt.read_key(host)) != "\0":
        return key
    code = crt.read_key(host)
    host.keys_ahead = code + host.keys_ahead
    return _ESCAPE


class _Keys(TextSource):
    """Gives the keys with no echo: one for a character, and otherwise all up to Enter."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

    def more(self, wanted: Wanted) -> str:
        keys = read_key(self._host)
        while wanted != "char" and keys[-1] not in "\r\x1a":
            keys += read_key(self._host)
        return keys


def _keyboard(host: Host) -> tuple[object, str]:
    if "kbd" not in host.settings:
        host.settings["kbd"] = TextFile.reading(_Keys(host), host.dialect)
    return host.settings, "kbd"


unit.variable("Kbd: Text", _keyboard)
unit.setting("CBreak: Boolean", True)


@unit.routine("function IOResult: Integer")
def io_result(host: Host) -> int:
    code = files.io_result(host)
    return _IO_RESULTS.get(code, code)


@unit.routine("function MemAvail: Integer", "function MaxAvail: Integer")
def paragraphs_available(host: Host) -> int:
    return min(memory.memory_available(host) // _PARAGRAPH, _MAX_INT)


@unit.routine("function LongFileSize(var f: file): Real", io=True)
def long_file_size(file: BinaryFile) -> float:
    return float(file.size())


@unit.routine("function LongFilePos(var f: file): Real", io=True)
def long_file_position(file: BinaryFile) -> float:
    return float(file.position())


@unit.routine("procedure LongSeek(var f: file; position: Real)", io=True)
def long_seek(file: BinaryFile, position: float) -> None:
    file.seek(int(position))


@unit.routine("procedure NormVideo", "procedure HighVideo")
def normal_video(host: Host) -> None:
    host.console.screen.display().attribute = _YELLOW


@unit.routine("procedure LowVideo")
def low_video(host: Host) -> None:
    host.console.screen.display().attribute = _LIGHT_GRAY
