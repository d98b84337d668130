"""Python functions that stand in for Pascal routines."""

from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main
from tornei.subjects.python.importing import module_at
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
    assert program.remarks == ["port.py stands in for Post, Balance, Show, Sort, Twice, Ask, Bump."]


def run_on_its_translation(pascal, *names):
    """Return what the program prints, which is the same on its translation or on some of it."""
    written(pascal)
    Path("port.py").write_text(translate(tornei.load("p.pas").tree).text)
    expected, port = tornei.load("p.pas").run(), module_at(Path("port.py"))
    whole = tornei.load("p.pas", replace="port.py")
    assert "stays" not in "".join(whole.remarks)
    some = [tornei.load("p.pas", replace={name: getattr(port, name)}) for name in names]
    for program in (whole, whole, *some):
        run = program.run()
        assert (run.output, run.exit_code) == (expected.output, expected.exit_code)
    return expected.output


def test_lists_trees_and_rings_keep_their_shape():
    pascal = """
        type Link = ^Node; Node = record key: Integer; name: ^string; left, right: Link end;
          Table = array[1..3] of Link;
        var root, ring: Link; held: ^Node; all: ^Table; i: Integer;
        function Made(key: Integer): Link; var p: Link;
        begin
          New(p); p^.key := key; p^.left := nil; p^.right := nil; New(p^.name); p^.name^ := 'n';
          Made := p
        end;
        procedure Plant(var t: Link; key: Integer);
        begin
          if t = nil then t := Made(key)
          else if key < t^.key then Plant(t^.left, key) else Plant(t^.right, key)
        end;
        procedure Show(t: Link);
        begin if t <> nil then begin Show(t^.left); Write(t^.key, t^.name^); Show(t^.right) end end;
        procedure Turn; begin Inc(ring^.key); ring := ring^.right; all^[2] := ring end;
        procedure Chop(var t: Link); begin Dispose(t); t := nil end;
        procedure Both(var n: Node); begin n.key := 5; Write(root^.key); n.name^ := 'm' end;
        begin
          New(all);
          for i := 1 to 5 do Plant(root, i * 3 mod 5);
          held := root^.right; Plant(root^.right, 9); Show(held); Chop(held^.right);
          Both(root^); Show(root); Dispose(held^.name); Dispose(held); root^.right := nil;
          ring := Made(1); ring^.right := Made(7); ring^.right^.right := ring; held := ring;
          for i := 1 to 4 do begin Turn; Write(' ', held^.key, all^[2] = held) end
        end."""
    printed = run_on_its_translation(pascal, "made", "plant", "turn")
    assert printed == "4n9n50n1n2n5m4n 2FALSE 2TRUE 3FALSE 3TRUE"


def test_a_long_list_is_turned_by_a_port_with_no_types():
    def reverse(p):
        done = None
        while p:
            p.next, done, p = done, p, p.next
        return {"key": 0, "next": done}

    written("""type Link = ^Node; Node = record key: Integer; next: Link end;
        var head, p: Link; i: Integer;
        function Reverse(p: Link): Link; begin Reverse := nil end;
        begin
          for i := 1 to 3000 do begin New(p); p^.key := i; p^.next := head; head := p end;
          head := Reverse(head); Write(head^.key, head^.next^.key, p^.next = nil)
        end.""")
    assert tornei.load("p.pas", replace={"Reverse": reverse}).run().output == "01TRUE"


def test_a_pointer_to_a_variable_stays_in_pascal():
    written(
        "type P = ^Byte; var n: Byte; procedure Up(q: P); begin Inc(q^) end; begin Up(@n) end.",
        "def up(q): q.value += 1",
    )
    assert tornei.load("p.pas", replace="port.py").remarks == [
        "Up stays in Pascal: q is of type P, which Python cannot be given."
    ]


def test_typed_and_untyped_files_are_shared():
    pascal = """type Item = record len: Byte; name: string[4] end; Items = file of Item;
        var f: Items; raw: file; it: Item;
        procedure Save(var g: Items; n: Byte); var it: Item;
        begin it.len := n; it.name := 'a'#130; Write(g, it) end;
        procedure Load(n: Byte); var all: array[0..0] of Item;
        begin Seek(f, n); Read(f, all[0]); it := all[0]; Inc(all[0].len) end;
        function First: Byte; var b: Byte; begin BlockRead(raw, b, 1); First := b end;
        begin
          Assign(f, 'items.dat'); Rewrite(f); Save(f, 3); Save(f, 4); Load(1); Close(f);
          Assign(raw, 'items.dat'); Reset(raw, 1); Write(it.len, it.name, First); Close(raw)
        end."""
    assert run_on_its_translation(pascal, "save", "load") == "4a\xe93"


def test_an_array_with_two_names_is_one_list():
    pascal = """type Row = array[1..2] of Integer; var g: Row;
        procedure Shift(var a, b: Row); begin a[1] := 4; a[2] := b[1] + g[1] end;
        begin Shift(g, g); Write(g[2]) end."""
    assert run_on_its_translation(pascal) == "8"


def test_a_goto_out_of_the_port_lands_in_the_pascal():
    pascal = """{$mode iso} program P(Output); label 8, 9; var n: Integer;
        procedure Step; begin n := n + 1; if n = 2 then goto 9; goto 8 end;
        begin n := 0; 8: Write(n:1); Step; Write('no'); 9: Write(n:1) end."""
    assert run_on_its_translation(pascal) == "012"


def test_what_a_port_changed_before_it_failed_is_kept():
    pascal = """{$mode objfpc} uses SysUtils; var calls: Integer;
        function Share(n: Integer): Integer; begin Inc(calls); Share := 6 div n end;
        begin try Write(Share(0)) except on EDivByZero do Write(calls) end end."""
    assert run_on_its_translation(pascal) == "1"


COUNTER = """unit Counter; interface var Total: Integer;
    procedure Init(Start: Integer); procedure Add(N: Integer); function Mean: Integer;
    implementation var Count: Integer;
    procedure Init(Start: Integer); begin Total := Start; Count := 0 end;
    procedure Add(N: Integer); begin Inc(Total, N); Inc(Count) end;
    function Mean: Integer; begin Mean := Total div Count end;
    end."""


@pytest.mark.parametrize(
    "constructor",
    [
        "def __init__(self, start): self.total, self.count, self.n = start, 0, 0",
        "def __init__(self): self.total = self.count = self.n = 0\n"
        "    def init(self, start): self.total = start",
    ],
)
def test_a_port_may_keep_the_state_in_a_class(constructor):
    Path("counter.pas").write_text(COUNTER)
    written(
        "uses Counter; var n: Integer; procedure Create; begin n := 7 end;\n"
        "begin Create; Init(2); Add(4); Inc(Total, 2); Add(6); Write(Total, Mean, n) end.",
        f"class Tally:\n    {constructor}\n"
        "    def add(self, n): self.total += n; self._step()\n"
        "    def _step(self): self.count += 1; self.n += 1",
    )
    program = tornei.load("p.pas", replace="port.py")
    assert program.remarks == ["port.py stands in for Init, Add."]
    assert [program.run().output for _ in range(2)] == ["1477"] * 2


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
