"""Times each feature on a job, beside the same feature on a tenth of that job."""

import shutil
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tornei
from benchmarks.compiling import program_of
from benchmarks.measuring import Ratio, seconds, time_ratio
from tornei.games.life.patterns import soup
from tornei.games.life.reading import load_pattern
from tornei.games.life.rle import write_rle
from tornei.games.life.rules import Size
from tornei.ports import hanoi
from tornei.ports.life import CONWAY
from tornei.translate import translate

Work = Callable[[], object]
PASCAL = Path(__file__).resolve().parent.parent / "pascal"
VARIABLES = "var n, i, x: Longint; s: string; f: file of Longint;"
GCD = """function Gcd(a, b: Longint): Longint;
begin if b = 0 then Gcd := a else Gcd := Gcd(b, a mod b) end; begin end."""


def measure() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder, chdir(folder):
        rows = [_row(*feature) for feature in FEATURES]
    yield from rows


def _row(name: str, size: int, prepare: Callable[[int], Work]) -> Ratio:
    large, small = prepare(size), prepare(size // 10)
    ratio = time_ratio(large, small, rounds=3)
    return Ratio(f"{name.format(size)}, in {seconds(large):.2f} s", "a tenth of it", ratio, 15)


def _running(body: str, heading: str = VARIABLES) -> Callable[[int], Work]:
    program = tornei.load_text(f"{heading} begin Readln(n); {body} end.")
    return lambda size: partial(program.run, f"{size}\n" + "7\n" * size)


def _calling(size: int) -> Work:
    gcd = tornei.load_text(GCD).routine("Gcd")
    return lambda: [gcd(number, 360) for number in range(size)]


def _sampling(size: int) -> Work:
    gcd = tornei.load_text(GCD).routine("Gcd")
    return partial(tornei.verify, gcd, gcd, "a=?1..1000000 b=?1..1000000", samples=size)


def _translating(lines: int) -> Work:
    return partial(translate, tornei.load_text(program_of(lines)).tree)


def _translating_gotos(count: int) -> Work:
    labels = ", ".join(f"L{number}" for number in range(count))
    steps = (f"L{n}: Inc(x); if x = {n} then goto L{n * 7919 % count};" for n in range(count))
    program = tornei.load_text(f"label {labels}; {VARIABLES} begin {' '.join(steps)} end.")
    return partial(translate, program.tree)


def _growing_a_translated_array(size: int) -> Work:
    body = f"for i := 1 to {size} do begin SetLength(a, i); a[i - 1] := i end"
    program = tornei.load_text(f"var a: array of Longint; i: Longint; begin {body} end.")
    return partial(exec, translate(program.tree).text, {"__name__": "__main__"})


def _listing(files: int) -> Work:
    (folder := Path(f"{files} files")).mkdir()
    for number in range(files):
        shutil.copy(PASCAL / "heap_sort.pas", folder / f"{number}.pas")
    return partial(tornei.check, folder)


def _drawing(file: str, view: str | None = None) -> Callable[[int], Work]:
    program = tornei.load(PASCAL / "selection_sort.pas", constants={"Capacity": 1500})

    def prepare(matches: int) -> Work:
        count = round((2 * matches) ** 0.5)
        values = [count, *Random(1).sample(range(30_000), count)]
        return lambda: tornei.trace(program, values).save(file, view=view)

    return prepare


def _reading_life(cells: int) -> Work:
    side, file = round(cells**0.5), Path(f"{cells}.rle")
    file.write_text(write_rle(soup(Size(side, side), density=0.5, seed=1), CONWAY))
    return partial(load_pattern, str(file))


def _solving(moves: int) -> Work:
    return lambda: deque(zip(range(moves), hanoi.solve(hanoi.tower(30)), strict=False), maxlen=0)


_WRITE_AND_READ = """Assign(f, 'f.dat'); Rewrite(f); for i := 1 to n do Write(f, i);
Reset(f); while not Eof(f) do Read(f, x); Close(f)"""
_RESETS = """Rewrite(t); for i := 1 to n do Writeln(t, i);
for i := 1 to n do begin Reset(t); x := Ord(t^); Get(t) end"""
_STANDARD = "{$mode iso} program p(input); var n, i, x: Integer; t: Text;"
_DESCENT = "procedure Down(n: Longint); begin if n > 0 then Down(n - 1) end;"
FEATURES = [
    ("read {:,} numbers", 100_000, _running("for i := 1 to n do Readln(x)")),
    ("write {:,} lines", 100_000, _running("for i := 1 to n do Writeln(i, i / 7:9:2)")),
    ("a typed file of {:,}", 100_000, _running(_WRITE_AND_READ)),
    (
        "build a string of {:,}",
        1_000_000,
        _running("for i := 1 to n do s := s + 'x'", "{$mode delphi}" + VARIABLES),
    ),
    ("reset ISO's local file {:,} times", 100_000, _running(_RESETS, _STANDARD)),
    ("recurse {:,} deep", 100_000, _running("Down(n)", VARIABLES + _DESCENT)),
    ("call a routine {:,} times", 20_000, _calling),
    ("sample {:,} inputs", 30_000, _sampling),
    ("translate {:,} lines", 10_000, _translating),
    ("translate {:,} tangled gotos", 2_000, _translating_gotos),
    ("grow a translated array to {:,}", 200_000, _growing_a_translated_array),
    ("list {:,} files", 200, _listing),
    ("tournament of {:,} matches", 1_000_000, _drawing("run.png")),
    ("order of {:,} matches", 1_000_000, _drawing("run.svg", "order")),
    ("replay of {:,} matches", 1_000_000, _drawing("run.html")),
    ("read an RLE of {:,} cells", 4_000_000, _reading_life),
    ("{:,} moves of Hanoi", 1_000_000, _solving),
]
