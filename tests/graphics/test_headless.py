from collections import Counter

import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

import tornei
from tornei.cli import main
from tornei.program import load_text
from tornei.runtime.video import film
from tornei.runtime.video.picture import Picture


@pytest.fixture
def command(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(body, *options):
        (tmp_path / "p.pas").write_text(body if body.endswith("end.") else source(body))
        return CliRunner().invoke(main, ["run", "p.pas", *options])

    return run


def test_the_png_is_the_last_picture_that_was_drawn(command):
    body = "Key := ReadKey; PutPixel(Ord(Key), 0, Red); Readln; ClearDevice; CloseGraph"
    assert command(body, "-o", "p.png", "--input", "A").exit_code == 0
    with Image.open("p.png") as image:
        assert (image.size, image.convert("RGB").getpixel((65, 0))) == ((640, 480), (170, 0, 0))


def test_the_gif_has_a_frame_for_each_delay(command):
    command("for I := 1 to 3 do begin PutPixel(I, 0, White); Delay(100 * I) end", "-o", "p.gif")
    with Image.open("p.gif") as gif:
        frames = [
            (frame.info["duration"], frame.convert("L").histogram()[255])
            for frame in ImageSequence.Iterator(gif)
        ]
    assert frames == [(100, 1), (200, 2), (2000, 3)]


def test_a_long_film_is_thinned_evenly(monkeypatch, tmp_path):
    monkeypatch.setattr(film, "MOST_FRAMES", 10)
    reel, grey = film.Film(), bytes(level for level in range(256) for _ in "rgb")
    for tick in range(1, 200):
        reel.expose(tick / 10, last := Picture(2, 1, bytes([0, tick]), grey))
    reel.end(20, last)
    (tmp_path / "p.gif").write_bytes(reel.gif(last))
    with Image.open(tmp_path / "p.gif") as gif:
        ticks = [frame.convert("L").getpixel((1, 0)) for frame in ImageSequence.Iterator(gif)]
    assert 5 <= len(ticks) <= 10 and ticks[-1] == 199
    assert max(later - earlier for earlier, later in zip([0, *ticks], ticks, strict=False)) < 70


def test_the_picture_is_saved_when_the_input_runs_out(command):
    result = command("PutPixel(0, 0, 1); Read(I); Write(I)", "-o", "p.png", "--input", "")
    assert (result.exit_code, "no value number 1" in result.stderr) == (2, True)
    with Image.open("p.png") as image:
        assert image.getpixel((0, 0)) == 1


@pytest.mark.parametrize(
    ("body", "output", "message"),
    [
        ("Write('ran')", "p.jpg", "a .png or a .gif"),
        ("Write('ran')", "gone/p.png", "there is no folder gone"),
        ("begin end.", "p.png", "no picture to save"),
    ],
)
def test_what_cannot_be_saved(command, body, output, message):
    result = command(body, "-o", output)
    assert (result.exit_code, result.stdout, message in result.stderr) == (2, "", True)


@pytest.mark.parametrize("display_name", [None, ":0"])
def test_with_no_display_it_runs_and_says_how_to_see_it(command, monkeypatch, display_name):
    if display_name:  # SDL is still held to its dummy driver.
        monkeypatch.setenv("DISPLAY", display_name)
    result = command("Key := ReadKey; Write(Key)", "--input", "x")
    assert (result.exit_code, result.stdout, "-o FILE.png" in result.stderr) == (0, "x", True)


@pytest.mark.parametrize(("stdin", "passes"), [(["x"], "10"), ("", "50")])
def test_a_key_takes_time_to_come(draw, stdin, passes):
    run = draw("repeat Inc(I); Delay(100) until KeyPressed; Write(I)", stdin=stdin)
    assert run.output == passes


def test_an_effect_that_never_waits_is_ended_by_its_own_work(draw):
    body = (
        "repeat Inc(I); for J := 0 to 19199 do PutPixel(J mod 640, J div 640, I) until KeyPressed"
    )
    assert int(draw(body + "; Write(I)", stdin=["x"]).output) in range(30, 80)


def test_what_is_read_is_drawn_as_if_typed(draw):
    typed = draw("Write('N? '); Readln(I); Write(I + 1)", stdin=[41])
    assert (typed.output, typed.picture) == ("N? 42", draw("Writeln('N? 41'); Write(42)").picture)


def test_a_notebook_shows_the_picture(draw, pascal):
    assert draw("Circle(9, 9, 5)")._repr_png_().startswith(b"\x89PNG")
    assert tornei.load(pascal / "max.pas").run(range(8))._repr_png_() is None


def test_the_life_that_draws_follows_the_rules(pascal):
    def board(generations):
        life = tornei.load(pascal / "life_graph.pas", constants={"Generations": generations})
        picture = life.run(seed=3).picture
        return {
            (x, y) for x in range(78) for y in range(54) if picture.pixel(8 + 8 * x, 40 + 8 * y)
        }

    cells = board(0)
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter(((x + dx) % 78, (y + dy) % 54) for x, y in cells for dx, dy in around)
    assert board(1) == {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    assert len(cells) > 1000


def test_only_a_run_that_counts_steps_limits_the_jumps_of_asm(monkeypatch):
    monkeypatch.setattr("tornei.runtime.pc.processor.MOST_JUMPS", 100)
    program = load_text("begin asm mov cx, 200; @wait: in al, 61h; loop @wait end; Write(1) end.")
    assert program.run().output == "1"
    with pytest.raises(tornei.TorneiError, match="at most 100 times"):
        tornei.trace(program, [])
