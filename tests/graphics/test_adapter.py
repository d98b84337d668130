import pytest

from tornei.runtime.codepage import CodePage
from tornei.runtime.console import captured_console
from tornei.runtime.dialect import TP7
from tornei.runtime.host import Host
from tornei.runtime.video.modes import MODES
from tornei.runtime.video.monitor import Monitor


def host_in(mode, stdin=""):
    host = Host(TP7, CodePage(), captured_console(stdin))
    host.video.set_mode(MODES[mode])
    return host


def test_mode_13h_shows_its_segment_through_the_dac():
    host = host_in(0x13)
    host.video.memory[320 * 2 + 5] = 40
    host.video.memory[0] = 1
    host.video.dac[3:6] = 63, 0, 21
    image = host.picture.image().convert("RGB")
    assert image.size == (320, 200)
    assert (image.getpixel((5, 2)), image.getpixel((0, 0))) == ((255, 0, 0), (255, 0, 85))


def test_write_is_drawn_and_printed_while_the_mode_lasts():
    host = host_in(0x12)
    host.output.write("\n \xdb")
    host.video.set_mode(None)
    host.output.write("!")
    lit = {(x, y) for x in range(40) for y in range(40) if host.picture.pixel(x, y)}
    assert lit == {(x, y) for x in range(8, 16) for y in range(16, 32)}
    assert host.captured_output().endswith("!")


def test_input_goes_on_across_modes():
    host = host_in(0x12, "1 2\n3")
    first = host.input.read_integer()
    host.video.set_mode(None)
    assert (first, host.input.read_integer(), host.input.read_integer()) == (1, 2, 3)


@pytest.mark.parametrize(
    ("has_window", "is_terminal", "passed_on"),
    [(True, True, ""), (True, False, "score"), (False, True, "score")],
)
def test_what_a_window_shows_stays_off_the_terminal(has_window, is_terminal, passed_on):
    console, monitor = captured_console(), Monitor()
    console.screen.is_terminal, monitor.has_keys = is_terminal, has_window
    host = Host(TP7, CodePage(), console, monitor=lambda: monitor)
    host.video.set_mode(MODES[0x13])
    host.console.screen.write("score")
    assert (host.captured_output(), host.picture.is_blank) == (passed_on, False)
