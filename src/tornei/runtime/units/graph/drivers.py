"""Declares Graph's routines that start and end a mode, and those that report errors."""

from pathlib import PureWindowsPath

from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address
from tornei.runtime.units.graph.state import (
    INVALID_DRIVER,
    INVALID_MODE,
    NO_INIT_GRAPH,
    Driver,
    Graphics,
    GraphMode,
    Style,
    graphics,
)
from tornei.runtime.video.modes import CGA_PALETTES, EGA_REGISTERS, MODES, Mode
from tornei.runtime.video.shapes import Box

unit = Unit(
    "Graph",
    """
    const
      grOk = 0; grNoInitGraph = -1; grNotDetected = -2; grFileNotFound = -3; grInvalidDriver = -4;
      grNoLoadMem = -5; grNoScanMem = -6; grNoFloodMem = -7; grFontNotFound = -8; grNoFontMem = -9;
      grInvalidMode = -10; grError = -11; grIOerror = -12; grInvalidFont = -13;
      grInvalidFontNum = -14; grInvalidVersion = -18;
      CurrentDriver = -128; Detect = 0; CGA = 1; MCGA = 2; EGA = 3; EGA64 = 4; EGAMono = 5;
      IBM8514 = 6; HercMono = 7; ATT400 = 8; VGA = 9; PC3270 = 10;
      CGAC0 = 0; CGAC1 = 1; CGAC2 = 2; CGAC3 = 3; CGAHi = 4;
      MCGAC0 = 0; MCGAC1 = 1; MCGAC2 = 2; MCGAC3 = 3; MCGAMed = 4; MCGAHi = 5;
      EGALo = 0; EGAHi = 1; EGA64Lo = 0; EGA64Hi = 1; EGAMonoHi = 3; HercMonoHi = 0;
      ATT400C0 = 0; ATT400C1 = 1; ATT400C2 = 2; ATT400C3 = 3; ATT400Med = 4; ATT400Hi = 5;
      VGALo = 0; VGAMed = 1; VGAHi = 2; PC3270Hi = 0; IBM8514Lo = 0; IBM8514Hi = 1;
    """,
)

_DETECT, _VGA, _FIRST_USER_DRIVER, _CURRENT_DRIVER = 0, 9, 11, -128
_VGA_HI = 2


def _named(mode: Mode, adapter: str, x_aspect: int = 0, palette: int | None = None) -> GraphMode:
    x_aspect = x_aspect or round(10_000 * 4 * mode.height / (3 * mode.width))
    return GraphMode(f"{mode.width} x {mode.height} {adapter}", mode, x_aspect, palette)


def _driver(name: str, *modes: GraphMode) -> Driver:
    return Driver(name, dict(enumerate(modes)))


def _other(width: int, height: int, colors: int, pages: int = 1) -> Mode:
    """Make a mode that the VGA's BIOS has no number for."""
    return Mode(0xFF, width, height, colors, pages, character_height=16)


def _super_vga(name: str, colors: int, *modes: Mode | tuple[int, int]) -> Driver:
    made = (mode if isinstance(mode, Mode) else _other(*mode, colors) for mode in modes)
    return _driver(name, *(_named(mode, "SVGA") for mode in made))


_CGA = (*(_named(MODES[4], f"CGA C{n}", palette=n) for n in range(4)), _named(MODES[6], "CGA"))
_EGA = _named(MODES[0x0E], "EGA", 4500), _named(MODES[0x10], "EGA", 7750)
_DRIVERS = {
    1: _driver("CGA", *_CGA),
    2: _driver("CGA", *_CGA, _named(MODES[0x11], "MCGA")),
    3: _driver("EGAVGA", *_EGA),
    4: _driver("EGAVGA", _EGA[0], _named(MODES[0x10]._replace(colors=4), "EGA", 7750)),
    5: Driver("EGAVGA", {3: _named(MODES[0x0F], "EGA MONO", 7750)}),
    6: _super_vga("IBM8514", 256, (640, 480), (1024, 768)),
    7: _driver("HERC", _named(_other(720, 348, 2, pages=2), "HERCULES", 7500)),
    8: _driver("ATT", *_CGA, _named(_other(640, 400, 2), "ATT")),
    9: _driver("EGAVGA", *_EGA, _named(MODES[0x12], "VGA")),
    10: _driver("PC3270", _named(_other(720, 350, 2), "PC3270", 7500)),
}
_LARGE = (800, 600), (1024, 768)
# The drivers that InstallUserDriver knows, by a part of their names.
_USER_DRIVERS = {
    "256": _super_vga("SVGA256", 256, MODES[0x13], (640, 400), (640, 480), *_LARGE),
    "VESA16": _super_vga("VESA16", 16, *_LARGE, (1280, 1024)),
    "16": _super_vga("SVGA16", 16, *(MODES[n] for n in (0x0D, 0x0E, 0x10, 0x12)), *_LARGE),
    "EGAVGA": _DRIVERS[_VGA],
}
_MESSAGES = {
    0: "No error",
    -1: "(BGI) graphics not installed",
    -2: "Graphics hardware not detected",
    -3: "Device driver file not found",
    -4: "Invalid device driver file",
    -5: "Not enough memory to load driver",
    -6: "Out of memory in scan fill",
    -7: "Out of memory in flood fill",
    -8: "Font file not found",
    -9: "Not enough memory to load font",
    -10: "Invalid graphics mode for selected driver",
    -11: "Graphics error",
    -12: "Graphics I/O error",
    -13: "Invalid font file",
    -14: "Invalid font number",
}

unit.setting("GraphGetMemPtr: Pointer", None)
unit.setting("GraphFreeMemPtr: Pointer", None)
unit.ignore("procedure SetGraphBufSize(size: Word)")


def _find_driver(state: Graphics, number: int) -> Driver | None:
    return (_DRIVERS | dict(enumerate(state.user_drivers, _FIRST_USER_DRIVER))).get(number)


@unit.routine("procedure DetectGraph(out driver: Integer; out mode: Integer)")
def detect_graph() -> tuple[int, int]:
    return _VGA, _VGA_HI


@unit.routine("procedure InitGraph(var driver: Integer; var mode: Integer; path: string)")
def init_graph(host: Host, number: int, mode: int, path: str) -> tuple[int, int]:
    state = graphics(host)
    if number == _DETECT:
        number, mode = (state.detected_driver, 0) if state.detected_driver else detect_graph()
    driver = _find_driver(state, number)
    if not (driver and mode in driver.modes):
        state.result = INVALID_MODE if driver else INVALID_DRIVER
        return state.result, mode
    state.driver, state.result = driver, 0
    set_graph_mode(host, mode)
    return number, mode


@unit.routine("procedure SetGraphMode(mode: Integer)")
def set_graph_mode(host: Host, number: int) -> None:
    state = graphics(host)
    if not state.driver:
        state.result = NO_INIT_GRAPH
    elif state.check(number in state.driver.modes, INVALID_MODE):
        chosen = state.driver.modes[number]
        host.video.set_mode(chosen.mode)
        state.mode_number, state.aspect = number, (chosen.x_aspect, 10_000)
        state.canvas.attach(chosen.mode, host.video.pages[0])
        graph_defaults(host)


@unit.routine("procedure GraphDefaults")
def graph_defaults(host: Host) -> None:
    state = graphics(host)
    canvas = state.canvas
    white = min(canvas.max_color, 15)
    state.style = Style(white, white)
    canvas.set_viewport(canvas.screen)
    if state.driver:
        host.video.registers[:] = canvas.mode.first_registers
        if (palette := state.driver.modes[state.mode_number].cga_palette) is not None:
            host.video.registers[:4] = (EGA_REGISTERS[color] for color in CGA_PALETTES[palette])


@unit.routine("procedure RestoreCrtMode")
def restore_crt_mode(host: Host) -> None:
    if graphics(host).driver:
        host.video.set_mode(None)


@unit.routine("procedure CloseGraph")
def close_graph(host: Host) -> None:
    state = graphics(host)
    state.check(state.driver, NO_INIT_GRAPH)
    restore_crt_mode(host)
    state.driver = None
    state.canvas.set_viewport(Box(0, 0, -1, -1))  # So that PutPixel is called, and fails.


@unit.routine("function GetGraphMode: Integer")
def get_graph_mode(host: Host) -> int:
    return graphics(host).mode_number


@unit.routine("function GetMaxMode: Integer")
def get_max_mode(host: Host) -> int:
    driver = graphics(host).driver
    return max(driver.modes) if driver else 0


@unit.routine("procedure GetModeRange(driver: Integer; out low: Integer; out high: Integer)")
def get_mode_range(host: Host, number: int) -> tuple[int, int]:
    state = graphics(host)
    driver = state.driver if number == _CURRENT_DRIVER else _find_driver(state, number)
    return (min(driver.modes), max(driver.modes)) if driver else (-1, -1)


@unit.routine("function GetDriverName: string")
def get_driver_name(host: Host) -> str:
    driver = graphics(host).driver
    return driver.name if driver else ""


@unit.routine("function GetModeName(mode: Integer): string")
def get_mode_name(host: Host, number: int) -> str:
    driver = graphics(host).driver
    return driver.modes[number].name if driver and number in driver.modes else ""


@unit.routine("function InstallUserDriver(name: string; detect: Pointer): Integer")
def install_user_driver(host: Host, name: str, detect: Address | None) -> int:
    state, stem = graphics(host), PureWindowsPath(name).stem.upper()
    driver = next((driver for part, driver in _USER_DRIVERS.items() if part in stem), None)
    if not driver:
        state.result = INVALID_DRIVER
        return INVALID_DRIVER
    number = _FIRST_USER_DRIVER + len(state.user_drivers)
    state.user_drivers.append(driver)
    if detect is not None:
        state.detected_driver = number
    return number


@unit.routine(
    "function RegisterBGIDriver(driver: Pointer): Integer",
    "function RegisterBGIFont(font: Pointer): Integer",
)
def register(code: Address | None) -> int:
    return 1


@unit.routine("function GraphResult: Integer")
def graph_result(host: Host) -> int:
    state = graphics(host)
    result, state.result = state.result, 0
    return result


@unit.routine("function GraphErrorMsg(code: Integer): string", pure=True)
def graph_error_message(code: int) -> str:
    return _MESSAGES.get(code, f"Graphics error ({code})")
