import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tornei
from tornei.program import load_text
from tornei.runtime.video.canvas import Canvas
from tornei.runtime.video.modes import Mode
from tornei.runtime.video.packing import Packing
from tornei.runtime.video.shapes import Box

HERE = Path(__file__).parent


@pytest.fixture
def pixels_program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(HERE / "pixels.pas", tmp_path))


def test_get_pixel_reads_back_what_is_drawn(pixels_program):
    tornei.load(pixels_program).run()
    assert Path("pixels.out").read_text() == (HERE / "pixels.txt").read_text()


def test_ptcgraph_draws_the_same(pixels_program, reference_tool, display):
    compiler = [reference_tool("fpc"), "-Mtp", "-dSECOND_OPINION", pixels_program]
    built = subprocess.run(compiler, capture_output=True, text=True)
    assert built.returncode == 0, f"It needs the packages in .ci/run.\n{built.stdout}"
    subprocess.run(["./pixels"], check=True, timeout=60)
    assert Path("pixels.out").read_text() == (HERE / "pixels.txt").read_text()


# These five are as in screenshots of Turbo Pascal.


def test_a_circle_of_radius_15_has_84_pixels(draw, lit):
    pixels = lit(draw("Circle(20, 20, 15)"))
    assert len(pixels) == 84
    assert sorted(x for x, y in pixels if y == 5) == [*range(17, 24)]


def test_a_circle_of_radius_0_has_four_pixels(draw, lit):
    assert lit(draw("Circle(5, 5, 0)")) == {(4, 5), (6, 5), (5, 4), (5, 6)}


@pytest.mark.parametrize("ends", ["0, 0, 2, 1", "2, 1, 0, 0"])
def test_a_line_turns_early_on_its_way_down(draw, lit, ends):
    assert lit(draw(f"Line({ends})")) == {(0, 0), (1, 1), (2, 1)}


def test_a_dashed_line_starts_with_its_gap(draw, lit):
    pixels = lit(draw("SetLineStyle(DashedLn, 0, NormWidth); Line(0, 0, 0, 11)"))
    assert sorted(y for _, y in pixels) == [3, 4, 5, 6, 7, 11]


def test_triplex_has_the_size_of_borlands(draw, lit):
    pixels = lit(draw("SetTextStyle(TriplexFont, HorizDir, 4); OutTextXY(470, 40, 'ATTACKS')"))
    columns, rows = zip(*pixels, strict=True)
    assert (min(columns), min(rows), max(columns), max(rows)) == (470, 50, 596, 71)


@pytest.mark.parametrize(
    ("driver", "mode", "size"),
    [
        ("Detect", 0, "639 479 15"),
        ("VGA", "VGALo", "639 199 15"),
        ("EGA", "EGAHi", "639 349 15"),
        ("CGA", "CGAC1", "319 199 3"),
        ("CGA", "CGAHi", "639 199 1"),
        ("HercMono", 0, "719 347 1"),
        ("InstallUserDriver('svga256', nil)", 2, "639 479 255"),
    ],
)
def test_modes(draw, driver, mode, size):
    run = draw("Write(GetMaxX, ' ', GetMaxY, ' ', GetMaxColor)", driver=driver, mode=mode)
    assert run.output == size


@pytest.mark.parametrize(("driver", "mode", "code"), [("VGA", 7, -10), (77, 0, -4)])
def test_a_wrong_driver_or_mode_is_left_for_graph_result(draw, driver, mode, code):
    run = draw("Write(GraphResult, ' ', Driver)", driver=driver, mode=mode)
    assert (run.output, run.picture) == (f"{code} {code}", None)


@pytest.mark.parametrize("call", ["PutPixel(0, 0, 1)", "Line(0, 0, 5, 5)"])
def test_drawing_needs_init_graph(source, call):
    for text in (f"uses Graph; begin {call} end.", source(f"CloseGraph; {call}")):
        assert "call InitGraph first" in str(load_text(text).run().error)


def test_a_circle_is_round_on_the_tube(draw, lit):
    rows = [y for _, y in lit(draw("Circle(100, 100, 40)", driver="EGA", mode="EGAHi"))]
    assert (min(rows), max(rows)) == (69, 131)


def test_an_arc_runs_anticlockwise_and_tells_its_ends(draw, lit):
    run = draw(
        "Arc(50, 50, 270, 90, 20); GetArcCoords(A); CloseGraph; Write(A.YStart, ' ', A.YEnd)",
        "var A: ArcCoordsType;",
    )
    assert run.output == "70 30"
    assert lit(run) == {(x, y) for x, y in lit(draw("Circle(50, 50, 20)")) if x >= 50}


def test_four_slices_make_a_whole_pie(draw, lit):
    slices = draw("for I := 0 to 3 do PieSlice(50, 50, 90 * I, 90 * I + 90, 30)")
    assert lit(slices) == lit(draw("FillEllipse(50, 50, 30, 30)"))
    assert {x >= 50 >= y for x, y in lit(draw("PieSlice(50, 50, 0, 90, 30)"))} == {True}


def test_the_palette_recolours_what_is_drawn(draw):
    run = draw(
        """PutPixel(0, 0, 1); PutPixel(1, 0, 2); PutPixel(2, 0, Brown);
        SetPalette(1, EGAYellow); SetRGBPalette(2, 63, 0, 63); SetBkColor(Red)"""
    )
    image = run.picture.image().convert("RGB")
    expected = [(255, 255, 85), (255, 0, 255), (170, 85, 0), (170, 0, 0)]
    assert [image.getpixel((x, 0)) for x in range(4)] == expected


def test_only_the_visual_page_is_seen(draw, lit):
    hidden = "PutPixel(1, 1, 1); SetActivePage(1); PutPixel(2, 2, 1);"
    assert lit(draw(hidden, driver="EGA", mode=1)) == {(1, 1)}
    assert lit(draw(hidden + "SetVisualPage(1)", driver="EGA", mode=1)) == {(2, 2)}


def test_an_image_has_the_bytes_of_the_adapter(draw):
    run = draw(
        """PutPixel(0, 0, 9); PutPixel(8, 0, 4); GetImage(0, 0, 8, 0, B); CloseGraph;
        for I := 1 to ImageSize(0, 0, 8, 0) do Write(B[I], ' ')""",
        "var B: array[1..20] of Byte;",
    )
    assert run.output == "8 0 0 0 128 0 0 128 0 0 128 0 0 0 "


@settings(max_examples=30)
@given(st.sampled_from([2, 4, 16, 256]), st.integers(1, 19), st.binary(min_size=38, max_size=38))
def test_packing_loses_nothing(colors, width, noise):
    rows = [bytes(byte % colors for byte in noise[at : at + width]) for at in (0, 19)]
    packing = Packing.of(colors)
    assert len(packed := packing.pack(rows)) == packing.size(width, 2)
    assert [*packing.unpack(packed, width)] == rows


@settings(max_examples=150)
@given(st.lists(st.integers(-30, 50) | st.integers(-32768, 32767), min_size=4, max_size=4))
def test_nothing_is_drawn_outside_the_viewport(ends):
    canvas, viewport = Canvas(Mode(0, 32, 24, 16), bytearray(32 * 24)), Box(3, 2, 20, 15)
    canvas.set_viewport(viewport)
    canvas.line(ends[:2], ends[2:], 1)
    canvas.fill(canvas.region(*ends[:2], 1), canvas.brush(2))
    canvas.fill_box(Box.between(*ends), canvas.brush(3))
    assert len(canvas.page) == 32 * 24
    assert all(viewport.holds(at % 32, at // 32) for at, color in enumerate(canvas.page) if color)


@pytest.mark.parametrize("font", range(11))
@pytest.mark.parametrize("direction", ["HorizDir", "VertDir"])
def test_centred_text_stays_in_its_box(draw, lit, font, direction):
    run = draw(
        f"""SetTextStyle({font}, {direction}, 4); SetTextJustify(CenterText, CenterText);
        OutTextXY(200, 200, 'HÖHE ß'); CloseGraph;
        Write(TextWidth('HÖHE ß'), ' ', TextHeight(''))"""
    )
    width, height = map(int, run.output.split()[:: 1 if direction == "HorizDir" else -1])
    pixels = lit(run)
    assert len(pixels) > 50
    assert all(abs(x - 200) <= width / 2 + 4 and abs(y - 200) <= height / 2 + 4 for x, y in pixels)


def test_put_pixel_takes_its_arguments_in_order_without_a_call(source, lit):
    program = load_text(
        source(
            "I := 3; PutPixel(I, Next, Next + 16)",
            "function Next: Integer; forward;",
        ).replace("begin Driver", "function Next; begin Inc(I); Next := I end; begin Driver")
    )
    run = program.run()
    assert (lit(run), run.picture.pixel(3, 4)) == ({(3, 4)}, 5)
    assert run.picture == program.unoptimized().run().picture


def test_a_bad_index_loses_none_of_the_picture(draw, lit):
    run = draw(
        """PutPixel(1, 1, 1); Key := ReadKey; I := 3; A[I] := 7; PutPixel(B, Ord(Key), 1)""",
        "var A: array[1..2] of Integer; B: Integer;",
        stdin="A",
    )
    assert lit(run) == {(1, 1), (7, 65)}
