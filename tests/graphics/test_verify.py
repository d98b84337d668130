import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main

PROGRAM = """uses Graph;
const Dots: FillPatternType = (1, 2, 3, 4, 5, 6, 7, 8);
var Driver, Mode: Integer; Side: 1..3; P: Pointer; Copied: FillPatternType;
  Corners: array[1..3] of PointType;
begin
  Readln(Side);
  Driver := Detect; InitGraph(Driver, Mode, '');
  SetFillPattern(Dots, Red); GetFillPattern(Copied);
  Corners[2].X := 20 * Side; Corners[3].Y := 10 * Copied[8];
  FillPoly(3, Corners);
  GetMem(P, ImageSize(0, 0, 9, 9)); GetImage(0, 0, 9, 9, P^); PutImage(100, 100, P^, XORPut);
  Bar3D(200, 200, 220, 220, 5, TopOn); SetRGBPalette(1, 2, 3, 4);
  PutPixel(300, 300, Side);
  CloseGraph
end."""
INPUT = "?1..3"


@pytest.fixture
def pair(tmp_path):
    """Gives the program, and its translation with one change."""

    def write(old="", new=""):
        (original := tmp_path / "p.pas").write_text(PROGRAM)
        text = CliRunner().invoke(main, ["translate", str(original)]).stdout
        assert old in text
        (port := tmp_path / "p.py").write_text(text.replace(old, new))
        return original, port

    return write


def test_a_translation_draws_the_same(pair):
    verdict = tornei.verify(*pair(), input=INPUT)
    assert verdict.verdict == "proved"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("300, 300, side", "300, 300, min(side, 2)", "the pixel at 300, 300 has colour 3"),
        ("set_rgb_palette(1, 2,", "set_rgb_palette(1, 63,", "colour 1 is #ff0c10"),
    ],
)
def test_one_pixel_or_colour_is_a_difference(pair, old, new, told):
    verdict = tornei.verify(*pair(old, new), input=INPUT)
    assert verdict.verdict == "differs" and told in str(verdict)


def test_a_port_that_draws_nothing_differs(pair):
    original, port = pair()
    port.write_text("input()\n")
    assert "no picture" in str(tornei.verify(original, port, input=INPUT))


def test_an_animation_that_a_key_ends_is_not_proved(tmp_path, source):
    path = tmp_path / "p.pas"
    path.write_text(source("Readln(I); repeat Inc(J); PutPixel(J, 0, I) until KeyPressed"))
    verdict = tornei.verify(path, path, input=INPUT)
    assert verdict.verdict == "tested" and "the moment of a key" in str(verdict)
