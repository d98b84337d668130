"""Interrupt 21h: the services of DOS. Those on files go through the Host's disk, and its rules."""

from collections.abc import Iterator
from contextlib import contextmanager

from tornei.runtime.errors import Halt, InOutError, needs_a_pc
from tornei.runtime.pc import rom
from tornei.runtime.pc.interrupts.services import Services
from tornei.runtime.pc.machine import PC
from tornei.runtime.pc.registers import CARRY, ZERO, Registers
from tornei.runtime.units import crt, dos
from tornei.runtime.units.system.files import current_folder
from tornei.runtime.units.system.machine import PREFIX_SEGMENT

services = Services(0x21)
services.ignore(0x0D, 0x2E)  # Flushing the disk's buffers, and checking what is written.

_DRIVE_C = 2
_CLUSTER_SECTORS, _SECTOR_SIZE = 64, 512
_SCREEN_HANDLES = (1, 2)
_LONGEST_FOLDER = 63


# The console


@services.service(0x01, 0x07, 0x08)
def _read_key(pc: PC, r: Registers) -> None:
    key = crt.read_key(pc.host)
    if r.ah == 0x01:
        pc.host.console.screen.echo(key)
    r.al = key.encode("latin-1", "replace")[0]


@services.service(0x02)
def _write_character(pc: PC, r: Registers) -> None:
    pc.host.console.screen.write(chr(r.dl))


def write_quickly(pc: PC, r: Registers) -> None:
    """Serve interrupt 29h."""
    pc.host.console.screen.write(chr(r.al))


@services.service(0x06)
def _read_or_write(pc: PC, r: Registers) -> None:
    if r.dl != 0xFF:
        _write_character(pc, r)
        return
    r.al = 0
    if pressed := crt.key_pressed(pc.host):
        _read_key(pc, r)
    r.set_flag(ZERO, not pressed)


@services.service(0x09)
def _write_string(pc: PC, r: Registers) -> None:
    pc.host.console.screen.write(_text_at(pc, r.ds, r.dx, b"$"))


@services.service(0x0A)
def _read_line(pc: PC, r: Registers) -> None:
    """Fill a buffer that starts with its size: first the line's length, then it and a #13."""
    buffer = pc.address(r.ds, r.dx)
    if size := buffer.read(1)[0]:
        line = pc.host.input.read_string_line(size - 1).encode("latin-1", "replace")
        buffer.moved(1).write(bytes([len(line)]) + line + b"\r")


@services.service(0x0B)
def _key_pressed(pc: PC, r: Registers) -> None:
    r.al = 0xFF * crt.key_pressed(pc.host)


@services.service(0x0C)
def _drop_keys(pc: PC, r: Registers) -> None:
    """Drop the keys that wait, and then do the reading that AL asks for, if any."""
    crt.drop_keys(pc.host)
    if r.al in (0x01, 0x06, 0x07, 0x08, 0x0A):
        r.ah = r.al
        services(pc, r)


@services.service(0x40)
def _write_to_handle(pc: PC, r: Registers) -> None:
    if r.bx not in _SCREEN_HANDLES:
        raise needs_a_pc("function 40h of interrupt 21h on a file")
    pc.host.console.screen.write(pc.address(r.ds, r.dx).read(r.cx).decode("latin-1"))
    r.ax = r.cx
    r.set_flag(CARRY, False)


def _text_at(pc: PC, segment: int, offset: int, end: bytes) -> str:
    start, text = pc.address(segment, offset), bytearray()
    while (byte := start.moved(len(text)).read(1)) != end:
        text += byte
    return text.decode("latin-1")


# The date, the time and the system


@services.service(0x2A)
def _date(pc: PC, r: Registers) -> None:
    r.cx, r.dh, r.dl, r.al = dos.get_date(pc.host)


@services.service(0x2C)
def _time(pc: PC, r: Registers) -> None:
    r.ch, r.cl, r.dh, r.dl = dos.get_time(pc.host)


@services.service(0x2B)
def _set_date(pc: PC, r: Registers) -> None:
    """A date that cannot be is refused, which is how programs look for DESQview."""
    dos.set_date(pc.host, r.cx, r.dh, r.dl)
    r.al = 0xFF * (dos.get_date(pc.host)[:3] != (r.cx, r.dh, r.dl))


@services.service(0x2D)
def _set_time(pc: PC, r: Registers) -> None:
    dos.set_time(pc.host, r.ch, r.cl, r.dh, r.dl)
    r.al = 0


@services.service(0x30)
def _version(pc: PC, r: Registers) -> None:
    r.ax, r.bx, r.cx = dos.dos_version(), 0, 0


@services.service(0x3300, 0x3301)
def _break_checking(pc: PC, r: Registers) -> None:
    r.dl = 0


@services.service(0x35)
def _get_vector(pc: PC, r: Registers) -> None:
    r.es, r.bx = divmod(rom.vector(r.al), 0x10000)


@services.service(0x51, 0x62)
def _find_prefix(pc: PC, r: Registers) -> None:
    r.bx = PREFIX_SEGMENT


@services.service(0x4C)
def _exit(pc: PC, r: Registers) -> None:
    raise Halt(r.al)


# The disk, which is drive C


@services.service(0x19)
def _current_drive(pc: PC, r: Registers) -> None:
    r.al = _DRIVE_C


@services.service(0x0E)
def _choose_drive(pc: PC, r: Registers) -> None:
    r.al = _DRIVE_C + 1  # How many letters there are.


@services.service(0x36)
def _free_space(pc: PC, r: Registers) -> None:
    free, size = dos.disk_free(pc.host, r.dl), dos.disk_size(pc.host, r.dl)
    r.ax = 0xFFFF if size < 0 else _CLUSTER_SECTORS
    if size >= 0:
        cluster = _CLUSTER_SECTORS * _SECTOR_SIZE
        r.bx, r.cx, r.dx = free // cluster, _SECTOR_SIZE, size // cluster


@services.service(0x47)
def _current_folder(pc: PC, r: Registers) -> None:
    """Give what GetDir does, without its root, and as much of it as DOS had room for."""
    name = current_folder(pc.host).removeprefix(pc.host.disk.current.anchor)
    pc.address(r.ds, r.si).write(name.encode("latin-1", "replace")[:_LONGEST_FOLDER] + b"\0")
    r.set_flag(CARRY, False)


@contextmanager
def _named_file(pc: PC, r: Registers) -> Iterator[str]:
    """Give the name at DS:DX, and report a failure as DOS does: by the carry, and a code in AX."""
    r.set_flag(CARRY, False)
    try:
        yield _name_at(pc, r.ds, r.dx)
    except InOutError as error:
        r.ax = error.code
        r.set_flag(CARRY, True)


def _name_at(pc: PC, segment: int, offset: int) -> str:
    return pc.host.code_page.to_user(_text_at(pc, segment, offset, b"\0"))


@services.service(0x39, 0x3A, 0x3B, 0x41)
def _change_by_name(pc: PC, r: Registers) -> None:
    disk = pc.host.disk
    changes = {0x39: disk.make_folder, 0x3A: disk.remove_folder, 0x3B: disk.change_folder}
    with _named_file(pc, r) as name:
        changes.get(r.ah, disk.erase)(name)


@services.service(0x4300)
def _get_attributes(pc: PC, r: Registers) -> None:
    with _named_file(pc, r) as name:
        if not (entry := pc.host.disk.entry(name)):
            raise InOutError(2)
        r.cx = entry.attributes


@services.service(0x4301)
def _set_attributes(pc: PC, r: Registers) -> None:
    with _named_file(pc, r) as name:
        pc.host.disk.set_attributes(name, r.cl)


@services.service(0x56)
def _rename(pc: PC, r: Registers) -> None:
    with _named_file(pc, r) as name:
        pc.host.disk.rename(name, _name_at(pc, r.es, r.di))
