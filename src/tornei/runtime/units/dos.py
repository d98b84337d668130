"""The unit Dos, with dates, times, file searches and interrupts."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from fnmatch import fnmatchcase
from time import mktime

from tornei.runtime.errors import InOutError, needs_a_pc
from tornei.runtime.files import File
from tornei.runtime.files.disk import Entry
from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address, Value
from tornei.runtime.memory.references import PointerLayout
from tornei.runtime.randomness import as_longint
from tornei.runtime.units.system.files import for_any_file
from tornei.runtime.units.system.memory import reaching

unit = Unit(
    "Dos",
    """
    const
      ReadOnly = 1; Hidden = 2; SysFile = 4; VolumeID = 8; Directory = 16; Archive = 32;
      AnyFile = 63;
      FCarry = 1; FParity = 4; FAuxiliary = 16; FZero = 64; FSign = 128; FOverflow = 2048;
      fmClosed = $D7B0; fmInput = $D7B1; fmOutput = $D7B2; fmInOut = $D7B3;
    type
      ComStr = string; PathStr = string; DirStr = string; NameStr = string; ExtStr = string;
      DateTime = record Year, Month, Day, Hour, Min, Sec: Word end;
      SearchRec = record
        Fill: array[1..21] of Byte; Attr: Byte; Time, Size: Longint; Name: string[12]
      end;
      FileRec = record
        Handle, Mode, RecSize: Word; Reserved: array[1..26] of Byte;
        UserData: array[1..16] of Byte; Name: array[0..79] of Char
      end;
      TextBuf = array[0..127] of Char;
      TextRec = record
        Handle, Mode, BufSize, Reserved, BufPos, BufEnd: Word; BufPtr: ^TextBuf;
        OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer;
        UserData: array[1..16] of Byte; Name: array[0..79] of Char; Buffer: TextBuf
      end;
      Registers = record
        case Integer of
          0: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
          1: (AL, AH, BL, BH, CL, CH, DL, DH: Byte)
      end;
    """,
)

SearchRec = list[Value]
_SEARCH_STATE = struct.Struct("<II")  # The search and the position in it, at the end of Fill.

_FOUND_ON_REQUEST = 2 | 4 | 16  # Hidden, SysFile and Directory.
_NOT_FOUND, _NO_PATH, _NO_MORE_FILES = 2, 3, 18
_FIRST_YEAR, _LAST_YEAR = 1980, 2099
_PATH = re.compile(r"(.*[\\/:]|)(.*?)(\.[^.]*|)", re.DOTALL)

unit.setting("DosError: Integer", 0)
unit.ignore(
    "procedure SwapVectors",
    "procedure SetCBreak(on: Boolean)",
    "procedure SetVerify(on: Boolean)",
)
unit.ignore("procedure FindClose(var search: SearchRec)", free_pascal=True)
unit.refuse("procedure Exec(path, command: string)", "a program may not start another")
unit.refuse("procedure Keep(code: Word)")

# Nothing here raises these, so a handler is rightly never called: Print Screen, Ctrl-Break, Ctrl-C
# and a critical error.
_NEVER_RAISED = (0x05, 0x1B, 0x23, 0x24)


# The registers are untyped, since Turbo Pascal 3 left the record for the program to declare.
@unit.routine("procedure Intr(number: Byte; var regs)")
def call_interrupt(host: Host, number: int, record: Address | None) -> None:
    from tornei.runtime.pc.interrupts import interrupt
    from tornei.runtime.pc.registers import RECORD_SIZE, Registers

    registers, place = Registers(), reaching(record, RECORD_SIZE)
    registers.load(place.read(RECORD_SIZE))
    interrupt(host.pc, number, registers)
    place.write(registers.as_record())


@unit.routine("procedure MsDos(var regs)")
def call_dos(host: Host, record: Address | None) -> None:
    call_interrupt(host, 0x21, record)


@unit.routine("procedure GetIntVec(number: Byte; out vector)")
def get_vector(host: Host, number: int, vector: Address | None) -> None:
    reaching(vector, 4).write(host.pc.read(4 * number, 4))


@unit.routine("procedure SetIntVec(number: Byte; vector: Pointer)")
def set_vector(host: Host, number: int, vector: object) -> None:
    is_address = vector is None or isinstance(vector, Address)
    pointer = PointerLayout(4, lambda: None).pack(vector) if is_address else None
    if number not in _NEVER_RAISED and pointer != host.pc.read(4 * number, 4):
        raise needs_a_pc(f"a handler for interrupt {number:02X}h")


@unit.routine("procedure GetDate(out year, month, day, weekday: Word)")
def get_date(host: Host) -> tuple[int, int, int, int]:
    now = host.now()
    return now.year, now.month, now.day, now.isoweekday() % 7


@unit.routine("procedure GetTime(out hour, minute, second, hundredths: Word)")
def get_time(host: Host) -> tuple[int, int, int, int]:
    now = host.now()
    return now.hour, now.minute, now.second, now.microsecond // 10_000


@unit.routine("procedure SetDate(year, month, day: Word)")
def set_date(host: Host, year: int, month: int, day: int) -> None:
    if _FIRST_YEAR <= year <= _LAST_YEAR:
        host.set_clock(year=year, month=month, day=day)


@unit.routine("procedure SetTime(hour, minute, second, hundredths: Word)")
def set_time(host: Host, hour: int, minute: int, second: int, hundredths: int) -> None:
    """Programs set it to midnight, and so have a stopwatch."""
    host.set_clock(hour=hour, minute=minute, second=second, microsecond=10_000 * hundredths)


@unit.routine("procedure PackTime(var time: DateTime; out bits: Longint)")
def pack_time(time: list[int]) -> int:
    year, month, day, hour, minute, second = time
    date = year - _FIRST_YEAR << 9 | month << 5 | day
    return as_longint(date << 16 | hour << 11 | minute << 5 | second // 2)


@unit.routine("procedure UnpackTime(bits: Longint; var time: DateTime)")
def unpack_time(bits: int, time: list[int]) -> None:
    date = [(bits >> 25 & 127) + _FIRST_YEAR, bits >> 21 & 15, bits >> 16 & 31]
    time[:] = [*date, bits >> 11 & 31, bits >> 5 & 63, (bits & 31) * 2]


def _stamp(entry: Entry) -> int:
    moment = max(datetime.fromtimestamp(entry.modified), datetime(_FIRST_YEAR, 1, 1))
    return pack_time(list(moment.timetuple()[:6]))


def _entry_of(host: Host, file: File) -> Entry | None:
    entry = host.disk.entry(file.name or "")
    host.settings["doserror"] = 0 if entry else _NOT_FOUND
    return entry


@unit.routine(*for_any_file("procedure GetFTime({}; out time: Longint)"))
def file_time(host: Host, file: File) -> int:
    entry = _entry_of(host, file)
    return _stamp(entry) if entry else 0


@unit.routine(*for_any_file("procedure GetFAttr({}; out attributes: Word)"))
def file_attributes(host: Host, file: File) -> int:
    entry = _entry_of(host, file)
    return entry.attributes if entry else 0


@contextmanager
def _setting_dos_error(host: Host) -> Iterator[None]:
    host.settings["doserror"] = 0
    try:
        yield
    except InOutError as error:
        host.settings["doserror"] = error.code


@unit.routine(*for_any_file("procedure SetFTime({}; time: Longint)"))
def set_file_time(host: Host, file: File, bits: int) -> None:
    fields: list[int] = []
    unpack_time(bits, fields)
    year, month, day, hour, minute, second = fields
    # DOS stored even a thirteenth month, which `mktime` carries into the next year.
    modified = mktime((year, month, day, hour, minute, second, 0, 0, -1))
    with _setting_dos_error(host):
        host.disk.set_time(file.name or "", modified)


@unit.routine(*for_any_file("procedure SetFAttr({}; attributes: Word)"))
def set_file_attributes(host: Host, file: File, attributes: int) -> None:
    with _setting_dos_error(host):
        host.disk.set_attributes(file.name or "", attributes & 0xFF)


@unit.routine("procedure FindFirst(path: string; attributes: Word; var search: SearchRec)")
def find_first(host: Host, path: str, attributes: int, search: SearchRec) -> None:
    folder, name, extension = split_path(host.code_page.to_user(path))
    try:
        entries = host.disk.entries(folder)
    except InOutError:
        host.settings["doserror"] = _NO_PATH
        return
    wanted = (entry for entry in entries if not entry.attributes & _FOUND_ON_REQUEST & ~attributes)
    found = tuple(entry for entry in wanted if _matches(entry.name, name + extension))
    # The record holds only a number, so that it can be copied. Equal searches share theirs.
    searches = host.settings.setdefault("searches", [])
    if found not in searches:
        searches.append(found)
    search[0][-_SEARCH_STATE.size :] = [*_SEARCH_STATE.pack(searches.index(found) + 1, 0)]
    find_next(host, search)


def _matches(name: str, pattern: str) -> bool:
    """Match a name as DOS does, to which every name has a dot, so that *.* matches them all."""
    pattern = pattern.lower().replace("[", "[[]")
    return any(fnmatchcase(name.lower() + dot, pattern) for dot in ("", "." * ("." not in name)))


@unit.routine("procedure FindNext(var search: SearchRec)")
def find_next(host: Host, search: SearchRec) -> None:
    number, position = _SEARCH_STATE.unpack(bytes(search[0][-_SEARCH_STATE.size :]))
    searches = host.settings.get("searches", [])
    found = searches[number - 1] if 0 < number <= len(searches) else ()
    host.settings["doserror"] = 0 if 0 <= position < len(found) else _NO_MORE_FILES
    if not host.settings["doserror"]:
        entry = found[position]
        size, name = as_longint(entry.size), host.code_page.to_program(entry.name)[:255]
        search[0][-_SEARCH_STATE.size :] = [*_SEARCH_STATE.pack(number, position + 1)]
        # A name that is longer than DOS's stays whole, or the program could not open the file.
        search[1:] = [entry.attributes, _stamp(entry), size, name]


@unit.routine("procedure FSplit(path: string; out folder, name, extension: string)", pure=True)
def split_path(path: str) -> tuple[str, str, str]:
    match = _PATH.fullmatch(path)
    assert match
    return match[1], match[2], match[3]


@unit.routine("function FExpand(path: string): string")
def expand_path(host: Host, path: str) -> str:
    try:
        place = host.disk.locate(host.code_page.to_user(path) or ".")
    except InOutError:
        return path
    return host.code_page.to_program(str(place))[:255]


@unit.routine("function FSearch(name, folders: string): string")
def search_path(host: Host, name: str, folders: str) -> str:
    prefixes = (folder.rstrip("\\") + "\\" for folder in folders.split(";") if folder)
    paths = (prefix + name for prefix in ("", *prefixes))
    return next((path for path in paths if host.disk.is_file(host.code_page.to_user(path))), "")


_DRIVES = (0, 3)  # The current one, and C.


@unit.routine("function DiskSize(drive: Byte): Longint")
def disk_size(host: Host, drive: int) -> int:
    return host.disk.CAPACITY if drive in _DRIVES else -1


@unit.routine("function DiskFree(drive: Byte): Longint")
def disk_free(host: Host, drive: int) -> int:
    return host.disk.CAPACITY - host.disk.spent if drive in _DRIVES else -1


@unit.routine("function DosVersion: Word")
def dos_version() -> int:
    return 22 << 8 | 6


@unit.routine("procedure GetCBreak(out on: Boolean)", "procedure GetVerify(out on: Boolean)")
def switch_is_off() -> bool:
    return False


# The environment is empty: the user's own may hold secrets.


@unit.routine("function GetEnv(name: string): string", "function EnvStr(index: Integer): string")
def environment_text(_: object) -> str:
    return ""


@unit.routine("function EnvCount: Integer", "function DosExitCode: Word")
def zero() -> int:
    return 0
