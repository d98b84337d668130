"""Times translations beside `run`, on the work that Python's values are least suited to."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from types import ModuleType
from unittest import mock

import tornei
from benchmarks.measuring import Ratio, time_ratio
from tornei.translate import translate

FLAT = "type Item = record key, a, b: Longint; name: string[20] end;"
NESTED = """type Point = record x, y: Longint end;
Item = record key: Longint; from, onto: Point; marks: array[1..8] of Integer end;"""
INSERTION_SORT = """var items: array[1..900] of Item; held: Item; i, j: Integer;
begin
  for i := 1 to 900 do items[i].key := Longint(i) * 7919 mod 1009;
  for i := 2 to 900 do
  begin
    held := items[i]; j := i;
    while (j > 1) and (items[j - 1].key > held.key) do begin items[j] := items[j - 1]; Dec(j) end;
    items[j] := held
  end;
  Writeln(items[450].key)
end."""
BY_VALUE = """var one: Item; i, total: Longint;
function Next(it: Item): Longint; begin it.key := it.key mod 7 + 1; Next := it.key end;
begin
  for i := 1 to 100000 do begin one.key := i; total := total + Next(one) end;
  Writeln(total)
end."""
EDITS = """{{$mode objfpc}}{{$H+}} var s: string; i: Longint;
begin
  s := StringOfChar('a', {0});
  for i := 2 to Length(s) do if s[i - 1] = 'a' then s[i] := 'b';
  Writeln(s[{0}])
end."""
GLOBAL_EDITS = """{{$mode objfpc}}{{$H+}} var s: string; i: Longint;
procedure Put(at: Longint; c: Char); begin s[at] := c end;
begin
  s := StringOfChar('a', {0});
  for i := 1 to Length(s) do Put(i, Chr(97 + i mod 26));
  Writeln(s[{0}])
end."""
GLOBAL_APPENDS = """{{$mode objfpc}}{{$H+}} var s: string; i: Longint;
procedure Add(c: Char); begin s := s + c end;
begin
  for i := 1 to {0} do Add(Chr(97 + i mod 26));
  Writeln(s[{0}])
end."""
LONG_STRINGS = {
    "edits of a long string": (EDITS, 500_000),
    "edits of a global by a routine": (GLOBAL_EDITS, 100_000),
    "appends to a global by a routine": (GLOBAL_APPENDS, 500_000),
}


def measure() -> Iterator[Ratio]:
    for kind, types in {"flat": FLAT, "nested": NESTED}.items():
        yield _beside_run(f"sorting {kind} records", types + INSERTION_SORT)
        yield _beside_run(f"{kind} records by value", types + BY_VALUE)
    for work, (pascal, length) in LONG_STRINGS.items():
        yield _beside_run(work, pascal.format(length))
        large, small = (_translated(pascal.format(count)) for count in (500_000, 50_000))
        yield Ratio(f"500,000 {work}", "a tenth of it", time_ratio(large, small), 15)


def _beside_run(work: str, pascal: str) -> Ratio:
    program, translation = tornei.load_text(pascal), _translated(pascal)
    assert translation() == program.run().output
    return Ratio(f"a translation of {work}", "run", time_ratio(translation, program.run), 2)


def _translated(pascal: str) -> Callable[[], str]:
    module = ModuleType("translated")
    with mock.patch.dict("sys.modules", translated=module):  # `dataclass` looks its module up.
        exec(translate(tornei.load_text(pascal).tree).text, vars(module))

    def output() -> str:
        with redirect_stdout(io.StringIO()) as printed:
            module.main()
        return printed.getvalue()

    return output
