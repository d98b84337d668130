"""Declares Graph's routines for colours and the palette."""

from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address
from tornei.runtime.memory.scalars import Value
from tornei.runtime.units.graph.state import graphics
from tornei.runtime.units.system.memory import reaching
from tornei.runtime.video.modes import EGA_REGISTERS, MODES

unit = Unit(
    "Graph",
    """
    const
      Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
      DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12;
      LightMagenta = 13; Yellow = 14; White = 15;
      EGABlack = 0; EGABlue = 1; EGAGreen = 2; EGACyan = 3; EGARed = 4; EGAMagenta = 5;
      EGABrown = 20; EGALightGray = 7; EGADarkGray = 56; EGALightBlue = 57; EGALightGreen = 58;
      EGALightCyan = 59; EGALightRed = 60; EGALightMagenta = 61; EGAYellow = 62; EGAWhite = 63;
      MaxColors = 15;
    type PaletteType = record Size: Byte; Colors: array[0..MaxColors] of Shortint end;
    """,
)

_UNCHANGED = 0xFF  # An entry of -1.


@unit.routine("procedure SetColor(color: Word)")
def set_color(host: Host, color: int) -> None:
    graphics(host).style.color = color


@unit.routine("function GetColor: Word")
def get_color(host: Host) -> int:
    return graphics(host).style.color


@unit.routine("function GetMaxColor: Word")
def get_max_color(host: Host) -> int:
    return graphics(host).canvas.max_color


@unit.routine("procedure SetBkColor(color: Word)")
def set_background(host: Host, color: int) -> None:
    """Recolour all the pixels of colour 0. In its finest mode the CGA recolours the others."""
    state, registers = graphics(host), host.video.registers
    mode, state.style.background = state.canvas.mode, color
    shades = registers if mode.colors == 16 else EGA_REGISTERS
    registers[mode == MODES[6]] = shades[color & 15] if color & 15 else 0


@unit.routine("function GetBkColor: Word")
def get_background(host: Host) -> int:
    return graphics(host).style.background


@unit.routine("function GetPaletteSize: Integer")
def get_palette_size(host: Host) -> int:
    return graphics(host).canvas.mode.colors


@unit.routine("procedure SetPalette(number: Word; color: Shortint)")
def set_palette(host: Host, number: int, color: int) -> None:
    if graphics(host).check(number < min(get_palette_size(host), 16)):
        host.video.registers[number] = color & 63


@unit.routine("procedure SetAllPalette(var palette)")
def set_all_palette(host: Host, palette: Address | None) -> None:
    size = min(reaching(palette, 1).read(1)[0], 16)
    for number, color in enumerate(reaching(palette, 1 + size).read(1 + size)[1:]):
        if color != _UNCHANGED:
            set_palette(host, number, color)


@unit.routine("procedure GetPalette(var palette: PaletteType)")
def get_palette(host: Host, palette: list[Value]) -> None:
    palette[0], palette[1][:] = min(get_palette_size(host), 16), host.video.registers


@unit.routine("procedure GetDefaultPalette(var palette: PaletteType)")
def get_default_palette(host: Host, palette: list[Value]) -> None:
    mode = graphics(host).canvas.mode
    palette[0], palette[1][:] = min(mode.colors, 16), mode.first_registers


@unit.routine("procedure SetRGBPalette(number, red, green, blue: Integer)")
def set_rgb_palette(host: Host, number: int, red: int, green: int, blue: int) -> None:
    start = 3 * (number & 0xFF)
    host.video.dac[start : start + 3] = red & 63, green & 63, blue & 63
