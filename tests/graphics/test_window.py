import subprocess
import sys
import time
from array import array
from contextlib import contextmanager
from itertools import cycle, pairwise

import pytest
from PIL import ImageGrab

from tornei.runtime.video.viewer import square_wave

RED, GREEN = (170, 0, 0), (0, 170, 0)


def eventually(look):
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def window(display, reference_tool, source, tmp_path):
    """Runs a program in the real window, and gives its process and a way to call xdotool."""

    def xdotool(*words):
        command = [reference_tool("xdotool"), *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def under_the_pointer():
        """The pointer and the window both start in the middle of the screen."""
        name = xdotool("getmouselocation").rpartition(":")[2]
        return xdotool("getwindowname", name) == "shown.pas" and name

    @contextmanager
    def opened(body, declarations="", *options):
        (tmp_path / "shown.pas").write_text(source(body, declarations))
        command = [sys.executable, "-m", "tornei", "run", "shown.pas", *options]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=tmp_path, **streams) as run:
            try:
                name = eventually(under_the_pointer)
                xdotool("windowmove", name, 0, 0, "mousemove", 5, 5, "windowfocus", "--sync", name)
                yield run, name, xdotool
            finally:
                run.kill()

    return opened


def shows(colour, x, y):
    return eventually(lambda: ImageGrab.grab().getpixel((x, y)) == colour)


def test_the_window_shows_scales_and_takes_keys(window):
    body = """Readln(I); SetFillStyle(SolidFill, I); Bar(300, 200, 309, 209); Sound(440);
        Readln(Line); Key := ReadKey; Write(Line, Ord(Key), ' ', Ord(ReadKey));
        SetFillStyle(SolidFill, Green); Bar(300, 200, 309, 209)"""
    with window(body, "var Line: string;", "--input", "4") as (run, name, xdotool):
        shows(RED, 305, 205)
        xdotool("windowsize", name, 1280, 960)
        shows(RED, 610, 410)
        xdotool("key", "shift+a", "x", "BackSpace", "b", "Return", "Up")
        shows(GREEN, 610, 410)  # The program has ended, and its picture waits for a key.
        xdotool("key", "space")
        assert (run.communicate(timeout=60)[0], run.returncode) == ("Ab0 72", 0)


def test_closing_the_window_ends_a_run_that_only_computes(window):
    body = "Write('begun'); SetBkColor(Red); repeat until False"
    with window(body) as (run, name, xdotool):
        shows(RED, 300, 300)
        xdotool("windowkill", name)
        assert (run.communicate(timeout=60)[0], run.returncode) == ("begun", 0)


@pytest.mark.parametrize("hertz", [37, 440, 5000])
def test_a_tone_has_its_pitch(hertz):
    samples = array("h", square_wave(hertz))
    periods = sum(earlier > later for earlier, later in pairwise(samples))
    assert periods * 44_100 / len(samples) == pytest.approx(hertz, rel=0.001)


def test_port_60h_gives_the_scan_code_of_each_kind_of_key(window):
    body = """SetBkColor(Red); J := 0;
        repeat
          I := Port[$60] and 127;
          if I <> J then begin Write(I, ' '); SetBkColor(Red - GetBkColor + Green) end;
          J := I
        until I = 1;
        CloseGraph"""
    with window(body) as (run, _, xdotool):
        for key, colour in zip(["q", "space", "Shift_L", "KP_8", "Escape"], cycle([RED, GREEN])):
            shows(colour, 300, 300)
            xdotool("key", 80 if key == "KP_8" else key)  # By its code, which brings no modifier.
        assert run.communicate(timeout=60)[0] == "16 57 42 72 1 "


def test_asm_that_waits_for_a_key_sees_even_a_short_tap(window):
    body = "SetBkColor(Red); asm @wait: in al, 60h; cmp al, 1; jne @wait end; CloseGraph; Write(1)"
    with window(body) as (run, _, xdotool):
        shows(RED, 300, 300)
        xdotool("key", "--delay", 0, "Escape")
        assert run.communicate(timeout=60)[0] == "1"
