"""Interrupt 10h: the BIOS's services for the screen. There is one page of text."""

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.pc import rom
from tornei.runtime.pc.bios_data import USUAL_CURSOR
from tornei.runtime.pc.interrupts.services import Services
from tornei.runtime.pc.machine import PC
from tornei.runtime.pc.registers import Registers
from tornei.runtime.units.crt import text_mode
from tornei.runtime.video.modes import CGA_PALETTES, EGA_REGISTERS, MODES

services = Services(0x10)
services.ignore(0x1001, 0x1003)  # The colour of the border, and whether text may blink.

_TEXT_MODES = (0, 1, 2, 3, 7)
_SMALL_FONT = 0x100
_FONT_HEIGHTS = {2: 14, 3: 8, 4: 8, 5: 14, 6: 16, 7: 16}  # By the number that asks for one.
_COLOR_VGA = 8
# Print Screen, the scan lines of text, the emulation of old cursors, and whether the screen is on.
_UNSEEN_SETTINGS = (0x20, 0x30, 0x34, 0x36)
_LOADING_OF_COLORS = 0x31


@services.service(0x00)
def _set_mode(pc: PC, r: Registers) -> None:
    number = r.al & 0x7F
    if number in _TEXT_MODES:
        text_mode(pc.host, number)
        pc.bios.cursor_shape = USUAL_CURSOR
    elif number in MODES:
        pc.host.video.set_mode(MODES[number])
    else:
        raise needs_a_pc(f"video mode {number:02X}h")


@services.service(0x0F)
def _get_mode(pc: PC, r: Registers) -> None:
    r.al, r.ah, r.bh = pc.bios.mode, pc.bios.columns, 0


@services.service(0x05)
def _show_page(pc: PC, r: Registers) -> None:
    if pc.graphics_mode:
        pc.host.video.visual_page = r.al % pc.graphics_mode.pages
    elif r.al:
        raise needs_a_pc(f"a switch to page {r.al} of the text screen")


@services.service(0x12)
def _describe_ega(pc: PC, r: Registers) -> None:
    if r.bl == 0x10:
        r.bx, r.cx = 3, 9  # A colour screen and 256 KiB; the switches of a VGA.
    elif r.bl == _LOADING_OF_COLORS:
        pc.host.video.keeps_colors, r.al = bool(r.al), 0x12
    elif r.bl in _UNSEEN_SETTINGS:
        r.al = 0x12
    else:
        raise needs_a_pc(f"function 12h of interrupt 10h with BL = {r.bl:02X}h")


@services.service(0x1A00)
def _describe_vga(pc: PC, r: Registers) -> None:
    r.al, r.bx = 0x1A, _COLOR_VGA


# Text


@services.service(0x01)
def _set_cursor_shape(pc: PC, r: Registers) -> None:
    pc.bios.cursor_shape = r.cx


@services.service(0x02)
def _move_cursor(pc: PC, r: Registers) -> None:
    pc.bios.cursor = r.dx


@services.service(0x03)
def _get_cursor(pc: PC, r: Registers) -> None:
    r.cx, r.dx = pc.bios.cursor_shape, pc.bios.cursor


@services.service(0x06, 0x07)
def _scroll(pc: PC, r: Registers) -> None:
    lines = r.al if r.ah == 0x06 else -r.al
    pc.host.console.screen.display().scroll((r.cl, r.ch, r.dl, r.dh), lines, r.bh)


@services.service(0x08)
def _read_cell(pc: PC, r: Registers) -> None:
    r.al, r.ah = pc.address(0xB800, 2 * _cell_at_cursor(pc)).read(2)


@services.service(0x09, 0x0A)
def _repeat_character(pc: PC, r: Registers) -> None:
    keeps_colors = r.ah == 0x0A and not pc.graphics_mode
    cell = pc.host.code_page.to_user(chr(r.al)), None if keeps_colors else r.bl
    pc.host.console.screen.display().store(_cell_at_cursor(pc), [cell] * r.cx)


def _cell_at_cursor(pc: PC) -> int:
    row, column = divmod(pc.bios.cursor, 0x100)
    return row * pc.bios.columns + column


@services.service(0x0E)
def _teletype(pc: PC, r: Registers) -> None:
    _write(pc, chr(r.al), r.bl if pc.graphics_mode else None)


@services.service(0x1300, 0x1301, 0x1302, 0x1303)
def _write_string(pc: PC, r: Registers) -> None:
    moves_cursor, has_attributes = r.al & 1, r.al & 2
    data = pc.address(r.es, r.bp).read(2 * r.cx if has_attributes else r.cx)
    codes, attributes = (data[::2], data[1::2]) if has_attributes else (data, bytes([r.bl]) * r.cx)
    before, pc.bios.cursor = pc.bios.cursor, r.dx
    for code, attribute in zip(codes, attributes, strict=True):
        _write(pc, chr(code), attribute)
    if not moves_cursor:
        pc.bios.cursor = before


def _write(pc: PC, text: str, attribute: int | None) -> None:
    screen = pc.host.console.screen
    if attribute is None:
        screen.write(text)
        return
    usual, screen.display().attribute = screen.display().attribute, attribute
    screen.write(text)
    screen.display().attribute = usual


@services.service(0x1102, 0x1112, 0x1104, 0x1114, 0x1101, 0x1111)
def _load_font(pc: PC, r: Registers) -> None:
    """Choose a font of the ROM's. With bit 4 the screen gets as many rows as then fit."""
    if r.al & 0x10 and not pc.graphics_mode:
        text_mode(pc.host, pc.bios.mode | _SMALL_FONT * (r.al == 0x12))


@services.service(0x1130)
def _find_font(pc: PC, r: Registers) -> None:
    upper_half = 128 * 8 if r.bh in (0, 4) else 0
    r.es, r.bp = rom.SEGMENT, rom.FONTS[_FONT_HEIGHTS.get(r.bh, 8)] + upper_half
    r.cx, r.dl = pc.bios.character_height, pc.bios.last_row


# Pixels and colours


@services.service(0x0C, 0x0D)
def _put_or_get_pixel(pc: PC, r: Registers) -> None:
    mode = pc.graphics_mode
    if not mode or r.cx >= mode.width or r.dx >= mode.height:
        return
    page, at = pc.host.video.pages[r.bh % mode.pages], r.dx * mode.width + r.cx
    if r.ah == 0x0D:
        r.al = page[at]
    else:
        is_xor = r.al & 0x80 and mode.colors < 256
        page[at] = (r.al ^ page[at] if is_xor else r.al) & mode.colors - 1


@services.service(0x0B)
def _set_cga_colors(pc: PC, r: Registers) -> None:
    if not (mode := pc.graphics_mode):
        return  # In text it colours only the border.
    registers = pc.host.video.registers
    if r.bh == 0:
        registers[1 if mode.colors == 2 else 0] = EGA_REGISTERS[r.bl & 15]
    elif mode.colors == 4:
        registers[1:4] = bytes(EGA_REGISTERS[color] for color in CGA_PALETTES[r.bl & 1][1:])


@services.service(0x1000)
def _set_register(pc: PC, r: Registers) -> None:
    if r.bl < 16:
        pc.host.video.registers[r.bl] = r.bh & 63


@services.service(0x1002)
def _set_registers(pc: PC, r: Registers) -> None:
    pc.host.video.registers[:] = bytes(entry & 63 for entry in pc.address(r.es, r.dx).read(16))


@services.service(0x1007)
def _get_register(pc: PC, r: Registers) -> None:
    r.bh = pc.host.video.registers[r.bl & 15]


@services.service(0x1009)
def _get_registers(pc: PC, r: Registers) -> None:
    pc.address(r.es, r.dx).write(bytes(pc.host.video.registers) + b"\0")  # The border is black.


@services.service(0x1010)
def _set_color(pc: PC, r: Registers) -> None:
    _store_colors(pc, r.bl, bytes([r.dh, r.ch, r.cl]))


@services.service(0x1012)
def _set_colors(pc: PC, r: Registers) -> None:
    _store_colors(pc, r.bl, pc.address(r.es, r.dx).read(3 * min(r.cx, 256 - r.bl)))


def _store_colors(pc: PC, first: int, levels: bytes) -> None:
    pc.host.video.dac[3 * first : 3 * first + len(levels)] = bytes(level & 63 for level in levels)


@services.service(0x1015)
def _get_color(pc: PC, r: Registers) -> None:
    r.dh, r.ch, r.cl = pc.host.video.dac[3 * r.bl : 3 * r.bl + 3]


@services.service(0x1017)
def _get_colors(pc: PC, r: Registers) -> None:
    pc.address(r.es, r.dx).write(bytes(pc.host.video.dac[3 * r.bl : 3 * (r.bl + r.cx)]))
