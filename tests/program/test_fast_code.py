"""Inlining, hoisting and the other ways to quick code must change nothing that a user can see."""

from itertools import count
from random import Random

import pytest
from program.comparing import runs_that_finish

import tornei
from tornei.analysis import ranges
from tornei.emit import modules, variables

PROGRAM = """
type Matrix = array[1..4, 0..3] of Integer; Pair = record x, y: Integer end;
var g, n, i, j, fuel: Integer; s, t: string[9]; grid: Matrix; pairs: array[-1..2] of Pair;
    list: array[0..4] of Integer;
function Least(a, b: Integer): Integer; begin if a < b then Least := a else Least := b end;
function F(a: Integer; b: Word): Integer;
var own: Integer;
begin {f} end;
procedure P(var a: Integer; b: Integer; var m: Matrix);
var own: Integer;
begin {p} end;
function R(a, b: Integer): Integer;
var own: Integer;
begin own := {own}; if a > 0 then R := R(a - 1, own) + {rest} else R := b end;
procedure Deep(a, b: Integer; var m: Matrix);
var own, i, j: Integer; scratch: array[-2..600] of Integer;
begin
  scratch[{at}] := a;
  {deep};
  if a > 0 then Deep(a - 1, scratch[{at}] + b, m);
  Write(scratch[0], own, ' ')
end;
begin
  s := 'abcde'; n := {n}; g := {g};
  for i := 1 to 4 do for j := 0 to 3 do grid[i, j] := 7 * i - j;
  {main};
  Deep(2, n, grid);
  Writeln(g, ' ', n, ' ', i, ' ', j, ' ', s, t, grid[1, 1], grid[3, 2], pairs[0].x, pairs[2].y)
end."""
GLOBALS = ["g", "n"]


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def program(self):
        parts = {"n": self.pick([0, 1, 2, 3]), "g": self.pick([1, 2, -1, 32760])}
        self.see(["a", "b", "own"], "grid", ["Least"])
        assignments = [f"{self.pick([*self.names, 'F'])} := {self.value(1)}" for _ in range(3)]
        parts["f"] = "{}; if {} then {} else {}".format(
            assignments[0], self.test(), *assignments[1:]
        )
        self.see(["a", "b", "own"], "m", ["Least", "F"])
        parts |= {"p": self.block(0), "own": self.value(0), "rest": self.value(0), "at": "b mod 4"}
        self.see(["a", "b", "own", "i", "j"], "m", ["Least", "F", "P"], stored=["b", "own"])
        parts["deep"] = self.loop(2)
        self.see(["i", "j"], "grid", ["Least", "F", "R", "P"], stored=[])
        return PROGRAM.format(main="; ".join(self.loop(2) for _ in range(2)), **parts)

    def see(self, names, grid, callees, stored=None):
        self.names, self.grid, self.callees = names + GLOBALS, grid, callees
        self.stored = self.names if stored is None else stored + GLOBALS

    def value(self, depth=2):
        if not depth or self.random.random() < 0.3:
            return str(self.pick([*self.names, *self.names, 1, 2, 300, "Length(s)"]))
        a, b = self.value(depth - 1), self.value(depth - 1)
        calls = [f"{name}({a} mod 3, {b})" for name in self.callees if name != "P"]
        calls += [f"Least({a}, {b})", f"Ord(UpCase(s[{self.pick(self.names)} and 7]))"]
        sums = [f"({a} {operator} {b})" for operator in "+-*"] + [f"(({a} + {b}) div 2)"]
        return self.pick([*sums, *calls, self.part(), self.part()])

    def index(self, low):
        name = self.pick(self.names)
        return self.pick(
            [f"{name} and 3 + {low}", f"({name} + n) and 1 + 1"] * 12 + [name, "n + 1"]
        )

    def part(self):
        cell = f"{self.grid}[{self.index(1)}, {self.index(0)}]"
        field = f"pairs[{self.index(-1)}].{self.pick('xy')}"
        return self.pick([cell, field, f"list[{self.index(0)}]"])

    def test(self):
        return f"{self.value(1)} {self.pick(['<', '>=', '<>'])} {self.value(1)}"

    def block(self, depth):
        return f"begin {'; '.join(self.statement(depth) for _ in range(2))} end"

    def statement(self, depth):
        if depth and self.random.random() < 0.6:
            return self.pick([self.loop(depth), f"if {self.test()} then {self.block(depth - 1)}"])
        place, name = self.pick([self.pick(self.stored), self.part()]), self.pick(self.names)
        simple = [f"{place} := {self.value()}", f"Inc({place}, {self.value(1)})"]
        simple += [f"Write({self.value(1)}, ' ')", f"with pairs[{name} and 1] do x := y + {name}"]
        simple += [
            self.pick([f"Delete(s, {name} and 3 + 1, 1)", "Insert('q', s, 2)", "s[2] := 'z'"])
        ]
        passed = self.pick([self.part(), self.part(), "g"])
        calls = [f"P({passed}, {self.value(0)}, {self.grid})"] * 2 * ("P" in self.callees)
        return self.pick(simple + calls)

    def loop(self, depth):
        counter, body = "ji"[depth - 1], self.block(depth - 1)
        walking = (
            f"begin t := s[{counter}] + t; {self.pick([body, 'Inc(g)', 'if g > 2 then Break'])} end"
        )
        ends = self.pick(["1 to Length(s)", "Length(s) downto 1"])
        fuel = "Inc(fuel); if fuel > 40 then Break"
        return self.pick(
            [
                f"for {counter} := 1 to {self.pick(['4', 'n and 3', 'F(n, 1) and 3'])} do {body}",
                f"for {counter} := {ends} do {walking}",
                f"while {self.test()} do begin {fuel}; {body} end",
            ]
        )


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_a_run_is_the_same_without_them(first):
    assert runs_that_finish(Writer, range(first, first + 20)) > 5


def test_an_error_in_an_inlined_routine_gives_the_chain_of_calls():
    source = """{$R+} var a: array[1..3] of Integer; i: Integer;
    function At(k: Integer): Integer; begin At := a[k] end;
    procedure Show(k: Integer); begin Write(At(k + 1)) end;
    begin for i := 1 to 3 do Show(i) end."""
    run = tornei.load_text(source).run()
    assert (run.output, run.error.line) == ("00", 2)
    assert run.error.calls == ["in At, called at line 3", "in Show, called at line 4"]


@pytest.mark.parametrize("use", ["n := Next(i)", "Write(a[Next(i)])", "Write(Next(i) div 2)"])
def test_a_failed_check_of_an_inlined_result_is_blamed_on_the_function(use):
    source = f"""{{$Q+}} var a: array[1..3] of Integer; i, n: Integer;
    function Next(k: Integer): Integer; begin Next := k + 30000 end;
    begin for i := 3000 to 3001 do {use} end."""
    error = tornei.load_text(source).run().error
    assert (error.code, error.line, error.calls) == (215, 2, ["in Next, called at line 3"])


def test_the_search_for_bounds_does_not_multiply_with_the_depth_of_loops(monkeypatch):
    passes, go_round = count(), ranges._RangeAnalysis._pass
    monkeypatch.setattr(
        ranges._RangeAnalysis, "_pass", lambda *of: (next(passes), go_round(*of))[1]
    )
    source = "var n: Integer; begin {} Write(n) end."
    loops = "repeat n := n mod 7 + 1; " * 70 + "until True; " * 70
    assert tornei.load_text(source.format(loops)).run().output == "7"
    assert next(passes) < 20_000


def test_a_large_local_array_takes_no_more_of_the_limit_than_its_elements(monkeypatch):
    for module in (modules, variables):
        monkeypatch.setattr(module, "MOST_CELLS", 100_000)
    source = """procedure Go(k: Integer);
    var a: array[-5..994] of Integer;
    begin a[k] := k; if k > 0 then Go(k - 1); if k mod 45 = 0 then Write(a[k] + a[k + 1], ' ') end;
    var depth: Integer;
    begin Read(depth); Go(depth) end."""
    program = tornei.load_text(source)
    assert (program.run("90").output, program.run("110").exit_code) == ("0 45 90 ", 202)


def test_a_row_out_of_bounds_is_an_error_only_where_it_is_used():
    source = """{$R+} var m: array[1..2, 1..2] of Integer; i, j: Integer;
    begin
      for i := 1 to 2 do for j := 1 to 2 do if i > 1 then Write(m[i - 1, j]);
      for j := 1 to 2 do Write('x', m[i + 1, j])
    end."""
    run = tornei.load_text(source).run()
    assert (run.output, run.error.line) == ("00x", 4)
    assert "the index 3 of m is outside 1..2" in str(run.error)


def test_a_large_local_array_starts_at_zero_in_each_call_and_keeps_its_bounds():
    source = """{$R+} procedure Go(k: Integer);
    var a: array[1..9000] of Integer;
    begin Write(a[k + 1], a[k]); a[k] := 7; Write(a[k], ' '); Go(k - 1) end;
    begin Go(2) end."""
    run = tornei.load_text(source).run()
    assert run.output == "007 007 0"
    assert "the index 0 of a is outside 1..9000" in str(run.error)


def test_no_name_of_the_program_is_one_of_an_inlined_routine():
    source = """var i, t1, t2: Integer; a: array[0..1] of Integer;
    procedure Step; begin t1 := 7; t2 := 7; a[i] := a[i] + 1 end;
    begin for i := 0 to 1 do Step; Write(t1, t2, a[1]) end."""
    assert tornei.load_text(source).run().output == "771"


def test_a_program_of_many_routines_is_compiled_in_batches():
    routine = """var Calls{n}: Integer;
    procedure P{n}(k: Integer);
    var i: Integer; p: ^Integer;
      procedure Inner; begin New(p); Inc(Calls{n}); if k > 0 then P{m}(k - 1) end;
    begin for i := 1 to 1 do Inner; if k = 0 then Write(Calls{n}, 1 div last) end;
    """
    routines = "".join(routine.format(n=n, m=max(n - 1, 0)) for n in range(250))
    program = tornei.load_text(f"var last: Integer; {routines} begin Read(last); P249(251) end.")
    assert (program.run("1").output, program.run("1", count=True).comparisons) == ("31", 504)
    assert tornei.trace(program, [1]).comparisons == 504
    assert program.run("0").error.calls[:2] == [
        "in P0, called at line 4",
        "in Inner, called at line 5",
    ]
    with pytest.raises(tornei.PascalError):
        program.routine("P120")(3)
