"""The pytest file that `verify -o` writes."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from tornei.cli import main
from tornei.porting.literals import Speller

UNIT = """unit Shop;
interface
type Size = (Small, Large); Item = record cost: Byte; kind: Size end; Row = array[1..9] of Byte;
var sold: Word;
function Price(const it: Item): Integer;
procedure Grow(var it: Item);
procedure Sell(n: Byte);
procedure Clip(var a: Row; n: Byte);
procedure Split(x: Byte; var whole: Byte; var part: Real);
procedure Greet(c: Char);
implementation
function Price(const it: Item): Integer;
begin if it.kind = Large then Price := 2 * it.cost
  else if it.cost > 77 then Price := 77 else Price := 0 end;
procedure Grow(var it: Item); begin it.kind := Large; it.cost := it.cost div 2 end;
procedure Sell(n: Byte); begin sold := sold + n end;
procedure Clip(var a: Row; n: Byte);
var i: Byte; begin for i := 1 to n do if a[i] > 200 then a[i] := 200 end;
procedure Split(x: Byte; var whole: Byte; var part: Real);
begin whole := x div 3; part := x / 3 end;
procedure Greet(c: Char); begin Writeln('"', c, '\\') end;
end."""
PORT = """
from dataclasses import dataclass
from enum import Enum

Size = Enum("Size", "SMALL LARGE")
sold = 0

@dataclass
class Item:
    cost: int
    kind: Size

def price(it: Item): return 2 * it.cost if it.kind is Size.LARGE else 77 * (it.cost > 77)
def grow(it): it.kind, it.cost = Size.LARGE, it.cost // 2
def clip(a): return (min(x, 200) for x in a)
def split(x): return x // 3, x / 3
def greet(c): print('"' + c + "\\\\")
def sell(n):
    global sold
    sold = (sold + n) % 65536
"""
# With this in place of the package, a test that imported tornei would fail.
NO_TORNEI = "import sys, pytest; sys.modules['tornei'] = None; sys.exit(pytest.main(sys.argv[1:]))"


def verify(*words):
    return CliRunner().invoke(main, ["verify", *words, "--samples", "200"], catch_exceptions=False)


def failures(path, with_tornei=False):
    options = ["-q", "--tb=no", "-p", "no:cacheprovider", "-p", "no:hypothesispytest"]
    start = ["-m", "pytest"] if with_tornei else ["-c", NO_TORNEI]
    done = subprocess.run(
        [sys.executable, "-B", *start, *options, path], capture_output=True, text=True
    )
    assert done.returncode in (0, 1), done.stdout
    lines = (line for line in done.stdout.splitlines() if line.startswith(("FAILED", "ERROR")))
    return {line.partition("::")[2].partition("[")[0].split()[0] for line in lines}


def test_the_tests_outlive_the_pascal_and_catch_a_slip_in_each_function():
    Path("shop.pas").write_text(UNIT)
    Path("shop.py").write_text(PORT)
    assert verify("shop.pas", "shop.py", "-o", "tests/test_shop.py").exit_code == 0
    Path("shop.pas").unlink()
    assert failures("tests/test_shop.py") == set()
    slips = {"> 77": ">= 77", "// 2": "// 3", "x, 200": "x, 201", "x / 3": "x / 3.01", "+ n": "- n"}
    text = PORT.replace("+ c +", "+ c * 2 +")
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    Path("shop.py").write_text(text)
    names = ("price", "grow", "clip", "split", "sell", "sell_in_series", "greet")
    assert failures("tests/test_shop.py") == {f"test_{name}" for name in names}


@pytest.mark.parametrize(
    ("port", "text"),
    [
        ("top.py", "print(max({}int(input()), int(input())))"),
        ("top.py:top", "def top(a, b): return max({}a, b)"),
    ],
)
def test_a_difference_fails_until_it_is_mended(port, text):
    Path("top.pas").write_text(
        "var a, b: Integer; begin Readln(a); Readln(b); if b > a then a := b; Writeln(a) end."
    )
    Path("top.py").write_text(text.format("-9999, "))
    assert verify("top.pas", port, "-o", "test_top.py").exit_code == 1
    assert "# a difference that was found" in Path("test_top.py").read_text()
    assert failures("test_top.py") == {"test_top"}
    Path("top.py").write_text(text.format(""))
    assert failures("test_top.py") == set()


@pytest.mark.parametrize(
    ("output", "words"), [("mine.py", "--force"), ("shop.py", "being verified")]
)
def test_no_file_is_replaced_unasked(output, words):
    Path(output).write_text("mine")
    done = verify("shop.pas", "shop.py", "-o", output)
    assert (done.exit_code, words in done.stderr, Path(output).read_text()) == (2, True, "mine")


def test_a_queue_keeps_its_tail_and_a_pointer_its_box():
    Path("line.pas").write_text("""unit Line; interface implementation
        type P = ^Node; Node = record Next: P end; Queue = record Head, Tail: P end; PB = ^Byte;
        procedure Add(var Q: Queue);
        begin if Q.Head <> nil then begin New(Q.Tail^.Next); Q.Tail^.Next^.Next := nil end end;
        function Same(B: PB): PB; begin Same := B end; end.""")
    CliRunner().invoke(main, ["translate", "line.pas", "-o", "line.py"])
    assert verify("line.pas", "line.py", "-o", "test_line.py").exit_code == 0
    assert '"same", "head", "next"' in Path("test_line.py").read_text()
    assert failures("test_line.py", with_tornei=True) == set()


def test_an_exception_handler_is_a_branch_to_record():
    Path("safe.pas").write_text("""{$mode objfpc} unit Safe; interface uses SysUtils; implementation
        const Limits: array[1..2] of Integer = (7, 77);
        function Share(n: Integer): Integer;
        begin try Share := Limits[2] div (n - 40) except on EDivByZero do Share := -5 end end;
        end.""")
    Path("safe.py").write_text(
        "LIMITS = [7, 77]\ndef share(n): return -5 if n == 40 else int(LIMITS[1] / (n - 40))"
    )
    assert verify("safe.pas", "safe.py", "-o", "test_safe.py").exit_code == 0
    recorded = Path("test_safe.py").read_text()
    assert "(40, -5)" in recorded and "fresh_state" not in recorded


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("", "''"),
        ("b" + " " * 99, "'b' + ' ' * 99"),
        (b"\xff" * 255, r"b'\xff' * 255"),
        ("abc" * 40 + "ab\n", r"'abc' * 40 + 'ab\n'"),
    ],
)
def test_a_long_text_is_spelled_shortly(text, spelling):
    assert Speller("port", {})(text) == spelling


def test_lent_arguments_lists_and_records_of_state_are_recorded():
    Path("kit.pas").write_text("""unit Kit; interface implementation
        type Link = ^Node; Node = record v: 1..3; prev, next: Link end;
          Fn = function(x: Byte): ShortInt;
        var Last: record a: Byte end;
        function Twice(f: Fn; x: Byte): Integer; begin Twice := f(x) + f(x div 2) end;
        procedure Put(var f: Text; n: Byte); begin Writeln(f, n:4) end;
        procedure Clear(var p: Link); begin if p <> nil then Dispose(p); p := nil end;
        function Head(p: Link): Integer; begin Head := -1; if p <> nil then Head := p^.v end;
        procedure Mark(p: Link);
        begin if (p <> nil) and (p^.next <> nil) then p^.next^.prev^.v := 2 end;
        procedure Keep(n: Byte); begin Last.a := n end;
        end.""")
    port = dedent("""
        from dataclasses import dataclass
        @dataclass
        class Last: a: int = 0
        last = Last()
        def twice(f, x): return f(x) + f(x // 2)
        def put(f, n): print(f"{n:4}", file=f)
        def clear(p) -> object | None: return None
        def head(p): return p.v if p else -1
        def mark(p):
            if p and p.next: p.next.prev.v = 2
        def keep(n): last.a = n""")
    Path("kit.py").write_text(port)
    done = verify("kit.pas", "kit.py", "-o", "test_kit.py")
    assert done.exit_code == 0 and "not recorded" not in done.output, done.output
    assert failures("test_kit.py") == set()
    slips = {"// 2": "// 3", "n:4": "n:5", "return None": "return p", "-1": "0", "= n": "= 1"}
    for right, wrong in (slips | {".prev.v": ".v"}).items():
        port = port.replace(right, wrong)
    Path("kit.py").write_text(port)
    names = {"twice", "put", "clear", "head", "mark", "keep"}
    assert failures("test_kit.py") >= {f"test_{name}" for name in names}


def test_a_routine_that_only_takes_long_arrays_gets_a_short_file():
    Path("wide.pas").write_text("""unit Wide; interface implementation
        type Row = array[1..200] of Integer;
        function Ends(const a: Row): Longint; begin Ends := Longint(a[1]) + a[200] end;
        end.""")
    Path("wide.py").write_text("def ends(a): return a[0] + a[199]")
    assert verify("wide.pas", "wide.py", "-o", "test_wide.py").exit_code == 0
    recorded = Path("test_wide.py").read_text()
    assert "wide.ends(a) == expected" in recorded and len(recorded.splitlines()) < 50


def test_a_table_that_the_unit_never_changes_is_left_as_it_is():
    Path("hexes.pas").write_text("""unit Hexes; interface
        const Digits: array[0..3] of Char = '0123';
        function Digit(n: Byte): Char;
        implementation function Digit(n: Byte): Char; begin Digit := Digits[n and 3] end;
        end.""")
    Path("hexes.py").write_text("DIGITS = [*'0123']\ndef digit(n): return DIGITS[n & 3]")
    assert verify("hexes.pas", "hexes.py", "-o", "test_hexes.py").exit_code == 0
    recorded = Path("test_hexes.py").read_text()
    assert '(255, "3")' in recorded and "DIGITS" not in recorded
