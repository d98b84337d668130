import subprocess

import pytest

from tornei.program import load_text


@pytest.fixture(autouse=True)
def _no_desktop(monkeypatch):
    """No test opens a window on the desktop of whoever runs it."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def display(reference_tool, monkeypatch, _no_desktop):
    """An X server of the test's own."""
    command = [reference_tool("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1300x970x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        name = f":{server.stdout.readline().strip()}"
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        yield name
        server.terminate()


def in_graph(body, declarations="", driver="Detect", mode=0):
    return f"""uses Crt, Graph; {declarations}
        var Driver, Mode, I, J: Integer; Key: Char; P: Pointer;
        begin Driver := {driver}; Mode := {mode}; InitGraph(Driver, Mode, ''); {body} end."""


@pytest.fixture
def source():
    """Puts statements in a program that has called InitGraph."""
    return in_graph


@pytest.fixture
def draw():
    def run(body, *parts, stdin="", **named):
        ended = load_text(in_graph(body, *parts, **named)).run(stdin)
        assert ended.error is None
        return ended

    return run


@pytest.fixture
def lit():
    """Gives the pixels of a run's picture that are not of colour 0."""

    def pixels(run):
        picture, found = run.picture, set()
        for y in range(picture.height):
            row = picture.pixels[y * picture.width : (y + 1) * picture.width]
            found |= {(x, y) for x, color in enumerate(row.rstrip(b"\0")) if color}
        return found

    return pixels
