"""The unit Crt, which reads keys and draws text on the screen."""

from tornei.runtime.console.display import COLUMNS, NORMAL, ROWS
from tornei.runtime.files import TextFile
from tornei.runtime.host import Host
from tornei.runtime.library import Place, Unit

unit = Unit(
    "Crt",
    """
    const
      Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
      DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12;
      LightMagenta = 13; Yellow = 14; White = 15; Blink = 128;
      BW40 = 0; CO40 = 1; C40 = 1; BW80 = 2; CO80 = 3; C80 = 3; Mono = 7; Font8x8 = 256;
    """,
)

_BRIGHT, _FOREGROUND, _BACKGROUND, _BLINK = 0x08, 0x0F, 0x70, 0x80
_WIDE_LETTERS, _SMALL_FONT = (0, 1), 256  # BW40 and CO40; Font8x8.


class _DisplayState:
    """Holds Crt's variables. A store comes after the text that was written before it."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def __getitem__(self, name: str) -> int:
        value: int = getattr(self._host.console.screen.display(), name)
        return value

    def __setitem__(self, name: str, value: int) -> None:
        setattr(self._host.console.screen.display(), name, value)


def _on_display(attribute: str) -> Place:
    def place(host: Host) -> tuple[object, str]:
        host.console.screen.display()  # A program that names one of these draws from its start.
        return _DisplayState(host), attribute

    return place


unit.variable("TextAttr: Byte", _on_display("attribute"))
unit.variable("WindMin: Word", _on_display("window_min"))
unit.variable("WindMax: Word", _on_display("window_max"))
unit.setting("LastMode: Word", 3)
unit.setting("CheckBreak: Boolean", True)
unit.setting("CheckEof: Boolean", False)
unit.setting("CheckSnow: Boolean", False)
unit.setting("DirectVideo: Boolean", True)
unit.setting("ScreenWidth: Longint", COLUMNS, free_pascal=True)
unit.setting("ScreenHeight: Longint", ROWS, free_pascal=True)
unit.setting("WindMinX: Longint", 1, free_pascal=True)
unit.setting("WindMinY: Longint", 1, free_pascal=True)
unit.setting("WindMaxX: Longint", COLUMNS, free_pascal=True)
unit.setting("WindMaxY: Longint", ROWS, free_pascal=True)


@unit.routine("procedure Sound(hertz: Word)")
def sound(host: Host, hertz: int) -> None:
    host.video.monitor.sound(hertz)


@unit.routine("procedure NoSound")
def no_sound(host: Host) -> None:
    sound(host, 0)


@unit.routine("function ReadKey: Char", reads_key=True)
def read_key(host: Host) -> str:
    if ahead := host.keys_ahead:
        host.keys_ahead = ahead[1:]
        return ahead[0]
    return host.console.keyboard.read_key()


def wait_for_key(host: Host) -> None:
    """Serve a ReadKey whose value is never used."""
    if host.keys_ahead:
        read_key(host)
    else:
        host.console.keyboard.wait_for_key()


def drop_keys(host: Host) -> None:
    host.keys_ahead = ""
    host.console.keyboard.drop_keys()


@unit.routine("function KeyPressed: Boolean")
def key_pressed(host: Host) -> bool:
    return bool(host.keys_ahead) or host.console.keyboard.key_pressed()


@unit.routine("procedure Delay(milliseconds: Word)")
def delay(host: Host, milliseconds: int) -> None:
    host.console.screen.wait(milliseconds / 1000)


@unit.routine("procedure AssignCrt(var f: Text)")
def assign_crt(host: Host, file: TextFile) -> None:
    file.assign(host, "")


@unit.routine("procedure ClrScr")
def clear_screen(host: Host) -> None:
    host.console.screen.display().clear()


@unit.routine("procedure ClrEol")
def clear_to_line_end(host: Host) -> None:
    host.console.screen.display().clear_to_line_end()


@unit.routine("procedure InsLine")
def insert_line(host: Host) -> None:
    display = host.console.screen.display()
    display.insert_line(display.y)


@unit.routine("procedure DelLine")
def delete_line(host: Host) -> None:
    display = host.console.screen.display()
    display.delete_line(display.y)


@unit.routine("procedure GotoXY(x, y: Byte)")
def go_to(host: Host, x: int, y: int) -> None:
    host.console.screen.display().go_to(x - 1, y - 1)


@unit.routine("function WhereX: Byte")
def where_x(host: Host) -> int:
    display = host.console.screen.display()
    return max(display.x - display.window[0], 0) + 1


@unit.routine("function WhereY: Byte")
def where_y(host: Host) -> int:
    display = host.console.screen.display()
    return max(display.y - display.window[1], 0) + 1


@unit.routine("procedure Window(left, top, right, bottom: Byte)")
def window(host: Host, left: int, top: int, right: int, bottom: int) -> None:
    host.console.screen.display().set_window(left - 1, top - 1, right - 1, bottom - 1)


@unit.routine("procedure TextMode(mode: Word)")
def text_mode(host: Host, mode: int) -> None:
    if host.has_video and host.video.mode:
        host.video.set_mode(None)
    host.settings["lastmode"] = mode
    columns = COLUMNS // 2 if mode & 0xFF in _WIDE_LETTERS else COLUMNS
    host.console.screen.display().set_mode(columns, ROWS * 2 if mode & _SMALL_FONT else ROWS)


def _set_bits(host: Host, mask: int, bits: int) -> None:
    display = host.console.screen.display()
    display.attribute = display.attribute & ~mask | bits & mask


@unit.routine("procedure TextColor(color: Byte)")
def text_color(host: Host, color: int) -> None:
    _set_bits(host, _FOREGROUND | _BLINK, color | _BLINK if color > _FOREGROUND else color)


@unit.routine("procedure TextBackground(color: Byte)")
def text_background(host: Host, color: int) -> None:
    _set_bits(host, _BACKGROUND, color << 4)


@unit.routine("procedure HighVideo")
def high_video(host: Host) -> None:
    _set_bits(host, _BRIGHT, _BRIGHT)


@unit.routine("procedure LowVideo")
def low_video(host: Host) -> None:
    _set_bits(host, _BRIGHT, 0)


@unit.routine("procedure NormVideo")
def normal_video(host: Host) -> None:
    host.console.screen.display().attribute = NORMAL


@unit.routine("procedure CursorOn", "procedure CursorBig", free_pascal=True)
def cursor_on(host: Host) -> None:
    host.console.screen.display().show_cursor(True)


@unit.routine("procedure CursorOff", free_pascal=True)
def cursor_off(host: Host) -> None:
    host.console.screen.display().show_cursor(False)
