"""Declares what System knows of the PC. Mem, Port and `asm` become calls of these."""

import struct

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.files import BinaryFile, File, TextFile
from tornei.runtime.host import Host
from tornei.runtime.library import Inline, Unit
from tornei.runtime.memory import Address, Layout
from tornei.runtime.memory.references import address_at

unit = Unit("System")

PREFIX_SEGMENT = 0x80  # It lies between the BIOS's data and the segments of variables.

for _segment in ("0040", "A000", "B000", "B800"):
    unit.setting(f"Seg{_segment}: Word", int(_segment, 16))
unit.setting("PrefixSeg: Word", PREFIX_SEGMENT)
unit.setting("StackLimit: Word", 0)
unit.setting("SelectorInc: Word", 0x1000)
for _name in ("CSeg", "DSeg", "SSeg", "SPtr"):
    unit.refuse(f"function {_name}: Word")


_SEGMENT = Inline(lambda host: host.segments, "state[segment]")  # What the offset indexes.


@unit.routine("function MemoryAt(segment, offset: Int64): Pointer", hidden=True, inline=_SEGMENT)
def memory_at(host: Host, segment: int, offset: int) -> Address:
    return address_at(host, segment & 0xFFFF, offset & 0xFFFF)


@unit.routine("function PortAt(number: Int64): Pointer", hidden=True)
def port_at(host: Host, number: int) -> Address:
    from tornei.runtime.pc.ports import PORTS

    return Address(host.pc.ports, PORTS, number & 0xFFFF)


@unit.routine("procedure RunAssembly(code: AnsiString)", hidden=True)
def run_assembly(host: Host, code: str, *variables: Address) -> None:
    from tornei.runtime.pc.processor import Processor

    Processor(host.pc, variables).run(code)


class _FileRecord(Layout):
    """This shows a file variable as a TextRec or a FileRec, which cannot be changed."""

    _START = struct.Struct("<3H42x80s128x")  # Handle, Mode, the size of a record, and Name.
    _CLOSED, _INPUT, _OUTPUT, _BOTH = range(0xD7B0, 0xD7B4)
    _FIRST_DISK_HANDLE, _TEXT_BUFFER = 5, 128
    size = _START.size

    def read(self, value: tuple[Host, File], start: int, end: int) -> bytes:
        host, file = value
        name = host.code_page.to_program(file.name or "").encode("latin-1", "replace")[:79]
        size = file.record_size if isinstance(file, BinaryFile) else self._TEXT_BUFFER
        mode = self._mode(file)
        handle = int(mode == self._OUTPUT)
        if file.name and file in host.open_files:
            handle = self._FIRST_DISK_HANDLE + list(host.open_files).index(file)
        return self._START.pack(handle, mode, size & 0xFFFF, name)[start:end]

    def _mode(self, file: File) -> int:
        if not file.is_open:
            return 0 if file.name is None else self._CLOSED
        if isinstance(file, TextFile):
            return self._OUTPUT if file.writes else self._INPUT
        return self._BOTH

    def write(self, value: object, start: int, data: bytes) -> object:
        raise needs_a_pc("a store into a file variable")


@unit.routine(
    "function FileRecord(var f: Text): Pointer",
    "function FileRecord(var f: file): Pointer",
    hidden=True,
)
def file_record(host: Host, file: File) -> Address:
    return Address((host, file), _FileRecord())
