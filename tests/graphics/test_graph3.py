import pytest

from tornei.program import load_text


def run(body, mode="GraphColorMode"):
    text = f"""uses Crt, Graph3; const Corner: array[0..7] of Byte = (1, 0, 0, 0, 0, 0, 0, 0);
        var B: array[1..40] of Byte; I: Integer; begin {mode}; {body} end."""
    ended = load_text(text).run()
    assert ended.error is None
    return ended


@pytest.mark.parametrize(
    ("mode", "colours", "width", "shown"),
    [
        ("GraphColorMode", "GraphBackground(Blue)", 320, [(0, 0, 170), (0, 170, 0)]),
        ("GraphColorMode", "Palette(3)", 320, [(0, 0, 0), (85, 255, 255)]),
        ("HiRes", "HiResColor(Red)", 640, [(0, 0, 0), (170, 0, 0)]),
    ],
)
def test_modes_and_their_colours(mode, colours, width, shown):
    image = run(f"{colours}; Plot(1, 0, 1)", mode).picture.image().convert("RGB")
    assert (image.size, [image.getpixel((x, 0)) for x in (0, 1)]) == ((width, 200), shown)


def test_a_window_moves_and_clips(lit):
    drawn = run("GraphWindow(100, 100, 102, 102); Draw(-5, 1, 50, 1, 2); I := GetDotColor(3, 1)")
    assert lit(drawn) == {(100, 101), (101, 101), (102, 101)}
    assert run("GraphWindow(100, 100, 102, 102); Write(GetDotColor(3, 1))").output == "-1"


def test_colour_minus_one_goes_by_the_table():
    picture = run("Plot(1, 0, 1); ColorTable(3, 2, 1, 0); Draw(0, 0, 2, 0, -1)").picture
    assert [picture.pixel(x, 0) for x in range(4)] == [3, 2, 3, 0]


def test_a_picture_is_put_by_its_lower_left_corner(lit):
    drawn = run("Plot(0, 0, 1); Plot(4, 2, 2); GetPic(B, 0, 0, 4, 2); PutPic(B, 10, 20)")
    assert lit(drawn) == {(0, 0), (4, 2), (10, 18), (14, 20)}


def test_fills(lit):
    disc = lit(run("Circle(20, 20, 5, 1); FillShape(20, 20, 2, 1)"))
    assert {(20, 20), (25, 20), (23, 23)} <= disc and (25, 25) not in disc
    assert lit(run("Pattern(Corner); FillPattern(3, 3, 12, 12, 1)")) == {
        (x, y) for x in (3, 11) for y in (4, 12)
    }


def test_the_turtle_draws_a_square(lit):
    square = run("ShowTurtle; for I := 1 to 4 do begin Forwd(10); TurnRight(90) end; HideTurtle")
    sides = {(x, y) for x in range(159, 170) for y in range(89, 100)}
    assert lit(square) == {(x, y) for x, y in sides if x in (159, 169) or y in (89, 99)}


def test_the_turtle_wraps_round():
    drawn = run("Wrap; SetHeading(East); Forwd(200); Write(XCor, ' ', YCor, ' ', Heading)")
    assert drawn.output == "-120 0 90"
    assert [drawn.picture.pixel(x, 99) for x in (319, 0, 39, 40)] == [3, 3, 3, 0]
