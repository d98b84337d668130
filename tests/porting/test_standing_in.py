"""Python functions that stand in for Pascal routines."""

from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main
from tornei.translate import translate

LEDGER = """
type
  Kind = (Debit, Credit);
  Entry = record who: string[8]; what: Kind; amount: 1..500 end;
  Row = array[0..6] of Integer;
  Link = ^Integer;
var
  book: array[1..4] of Entry; used, n, i: Integer; seen: set of Char;
  list: Row; three: array[5..7] of Integer; p: Link;
procedure Post(who: string; what: Kind; amount: Integer);
begin
  Inc(used); book[used].who := who; book[used].what := what; book[used].amount := amount;
  seen := seen + [who[1]]
end;
function Balance: Longint;
var i: Integer; sum: Longint;
begin
  sum := 0;
  for i := 1 to used do
    if book[i].what = Credit then Inc(sum, book[i].amount) else Dec(sum, book[i].amount);
  Balance := sum
end;
procedure Show(var f: Text; const e: Entry); begin Writeln(f, e.who, ' ', e.amount) end;
procedure Sort(var a: Row; n: Integer);
var i, j, t: Integer;
begin
  for i := 1 to n do for j := i + 1 to n do
    if a[j] < a[i] then begin t := a[i]; a[i] := a[j]; a[j] := t end
end;
procedure Twice(var a: array of Integer);
var i: Integer;
begin for i := 0 to High(a) do a[i] := 2 * a[i] end;
procedure Ask(var n: Integer); begin Write('n? '); Readln(n) end;
procedure Bump(p: Link); begin Inc(p^) end;
begin
  Post('Åsa', Credit, 70); Post('Bo', Debit, 20); book[2].amount := 25;
  Show(Output, book[1]); Writeln(Balance, 'B' in seen);
  Ask(n); list[0] := 99; list[n + 1] := -1;
  for i := 1 to n do list[i] := 10 - i;
  Sort(list, n); for i := 0 to n + 1 do Write(list[i], ' ');
  three[7] := 4; Twice(three); New(p); p^ := three[7]; Bump(p); Writeln(p^)
end."""
PRINTED = "Åsa 70\n45TRUE\nn? 99 7 8 9 -1 9\n"


def written(pascal, python=""):
    Path("p.pas").write_text(pascal, encoding="utf-8")
    Path("port.py").write_text(dedent(python), encoding="utf-8")


def test_a_program_runs_on_its_own_translation():
    written(LEDGER)
    Path("port.py").write_text(translate(tornei.load("p.pas").tree).text, encoding="utf-8")
    program = tornei.load("p.pas", replace="port.py")
    assert tornei.load("p.pas").run("3").output == PRINTED
    assert [program.run("3").output for _ in range(2)] == [PRINTED] * 2
    assert program.remarks == [
        "Bump stays in Pascal: p is of type Link, which Python cannot be given.",
        "port.py stands in for Post, Balance, Show, Sort, Twice, Ask.",
    ]


@pytest.mark.parametrize(
    "sort",
    [lambda a: sorted(a), lambda a: a.sort(), lambda a, n: a.sort(key=lambda x: x % (n * 9))],
)
def test_a_function_is_called_as_verify_calls_it(sort):
    written(LEDGER)
    assert tornei.verify("p.pas:Sort", sort, "a=3 1 2 n=3").verdict != "differs"
    replace = {"Sort": sort, "ask": lambda: int(input("n? "))}
    assert tornei.load("p.pas", replace=replace).run("3").output == PRINTED


def test_a_routine_that_needs_dos_is_stubbed():
    written(
        """procedure Beep(var buffer); begin asm int 21h end end;
        function Ticks: Word; external;
        begin Beep(Output); Write(Ticks, Ticks) end.""",
        """
        calls = 0
        def beep(buffer): print("beep", end=" ")
        def ticks():
            global calls
            calls += 1
            return calls
        """,
    )
    ran = CliRunner().invoke(main, ["run", "p.pas", "--with", "port.py"])
    assert (ran.exit_code, ran.stdout) == (0, "beep 12")
    program = tornei.load("p.pas", replace="port.py")
    assert [program.run().output for _ in range(2)] == ["beep 12"] * 2


HALF = "function Half(n: Integer): Byte; begin Half := n end;\nvar n: Byte;\n"
HALF += "begin Read(n); Write(Half(n)) end."


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("return 300", 201, "port.py:half, 300 does not fit Byte"),
        ("return 1 // 0", 217, "port.py:1: ZeroDivisionError"),
        ("raise SystemExit(4)", 4, "None"),
    ],
)
def test_a_failure_in_python_is_placed(body, code, words):
    written(HALF, f"def half(n): {body}")
    run = tornei.load("p.pas", replace="port.py").run("8")
    assert run.exit_code == code
    assert words in str(run.error)


def test_a_port_that_fits_nothing_is_refused():
    written(HALF, "def whole(n): return n")
    with pytest.raises(tornei.TorneiError, match="no function with the name of a routine"):
        tornei.load("p.pas", replace="port.py")


def test_verify_and_trace_take_stand_ins_and_prove_nothing_of_them():
    written(HALF, "def half(n): return n // 2")
    Path("whole.py").write_text("print(int(input()) // 2, end='')")
    assert tornei.verify("p.pas", "whole.py", replace="port.py").verdict == "tested"
    traced = tornei.trace("p.pas", "8", replace="port.py")
    assert traced.output == "4"
    assert "not counted" in traced.remarks[-1]


def test_a_routine_that_was_not_wholly_translated_stays_in_pascal():
    Path("a.pas").write_text("""procedure Far; external;
        procedure Rarely(n: Integer); begin if n > 9 then Far end;
        function One: Integer; begin One := 1 end;
        begin Rarely(1); Write(One) end.""")
    Path("a.py").write_text(translate(tornei.load("a.pas").tree).text)
    done = CliRunner().invoke(main, ["run", "a.pas", "--with", "a.py"])
    assert "Rarely stays in Pascal" in done.stderr
    assert "a.py stands in for One." in done.stderr
