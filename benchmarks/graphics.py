"""Times programs that draw pixel by pixel, beside Python that stores into a bytearray."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Ratio, time_ratio
from tornei.program import load_text

PASSES = 8
LOOP = """uses Graph; var Driver, Mode: Integer; Pass, X, Y: Word;
begin
  {start};
  for Pass := 1 to {passes} do
    for Y := 0 to {height} - 1 do
      for X := 0 to {width} - 1 do {store}
end."""
# What a row is called, the size of the screen, how its mode is set, and how a pixel is stored.
WAYS = [
    ("PutPixel", 640, 480, "InitGraph(Driver, Mode, '')", "PutPixel(X, Y, (X + Y + Pass) and 15)"),
    (
        "Mem",
        320,
        200,
        "asm mov ax, 13h; int 10h end",
        "Mem[$A000:Y * 320 + X] := (X + Y + Pass) and 15",
    ),
]


def measure() -> Iterator[Ratio]:
    for name, width, height, start, store in WAYS:
        text = LOOP.format(start=start, passes=PASSES, width=width, height=height, store=store)
        run, plain = load_text(text).run, partial(_painted, width, height)
        picture = run().picture
        if not picture or picture.pixels != plain():
            raise AssertionError(f"the loop of {name} and its Python do not draw the same")
        yield Ratio(f"run a loop of {name}", "a bytearray", time_ratio(run, plain), at_most=2)


def _painted(width: int, height: int) -> bytearray:
    page = bytearray(width * height)
    for number in range(1, PASSES + 1):
        for y in range(height):
            for x in range(width):
                page[y * width + x] = (x + y + number) & 15
    return page
