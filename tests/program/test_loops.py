"""What is moved out of a loop, or into it from a routine, must change nothing that a user sees."""

from random import Random

import pytest
from program.comparing import runs_that_finish, seen

import tornei
from tornei.ir import tree

PROGRAM = """
const steps: array[0..3] of Integer = ({steps});
var sum, g, i, j: Integer; b: Byte; w: Word; l: Longint; s: string; t: string[7];
    a: array[0..7] of Integer; m: array[0..1, 0..3] of Shortint;
function Letters(s: string; n: Integer): Integer;
var k, own: Integer;
begin
  own := n;
  for k := {through} do if s[k] > 'b' then own := own + {in_letters} else {letters};
  Letters := own
end;
function Gcd(x, y: Integer): Longint;
var rest: Integer;
begin
  while y > 0 do begin rest := x mod y; x := y; y := rest end;
  Gcd := x + {gcd}
end;
procedure Fill(n: Integer);
var k: Integer;
begin for k := 0 to n and 3 do {fill} end;
function Down(n: Integer): Integer;
begin if n > 0 then Down := Gcd(n, 6) + Down(n - 1) else Down := {down} end;
begin
  s := 'abcabd'; g := {g}; sum := {sum};
  {main};
  Writeln(sum, ' ', g, ' ', b, ' ', w, ' ', l, ' ', s, ' ', t, ' ', a[1], ' ', m[1, 1], {shown})
end."""
GLOBALS = ["sum", "g", "b", "w", "l"]


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice
        self.calls = False

    def program(self):
        parts = {name: self.pick([0, 1, 3, -2, 32760, -32760]) for name in ("g", "sum")}
        parts["steps"] = ", ".join(str(self.pick([0, 1, 2, 3, -5, 20000])) for _ in range(4))
        parts |= {"through": self.through(), "shown": self.pick(["i", "j", "''", "''"])}
        self.names = ["n", "k", "Ord(s[k])"]
        parts |= {"in_letters": self.value(1), "letters": self.simple(["own", "g"])}
        self.names = ["x"]
        parts["gcd"] = self.value(1)
        self.names = ["n", "k"]
        parts["fill"] = self.simple(GLOBALS)
        self.names = ["n"]
        parts["down"] = self.value(1)
        self.names, self.calls = [], True
        return PROGRAM.format(main="; ".join(self.statement("ij") for _ in range(4)), **parts)

    def through(self):
        return self.pick(["1 to Length(s)"] * 3 + ["Length(s) downto 1", "2 to Length(s)"])

    def element(self):
        index = self.pick([*self.names, "g", "w", "1"])
        cell = f"m[{index} and 1, {self.pick(['b and 3', '1'])}]"
        return self.pick([f"a[{index} and 7]", cell, f"steps[{index} and 3]"])

    def value(self, depth):
        if not depth or self.random.random() < 0.3:
            leaves = [*self.names, *self.names, self.pick(GLOBALS), self.element(), "3", "9000"]
            return self.pick(leaves)
        x, y = self.value(depth - 1), self.value(depth - 1)
        forms = [f"({x} + {y})", f"({x} - {y})", f"({x} * {y})", f"({x} mod 4)", f"({x} div 3)"]
        calls = [f"Letters(s, {x})", f"Gcd({x}, {y})", f"Down({x} and 3)"]
        return self.pick(forms + calls * self.calls)

    def simple(self, stored):
        name, element, value = self.pick(stored), self.element(), self.value(self.pick([1, 2]))
        forms = [f"{name} := {name} + {value}", f"{name} := {name} - {value} + 20000"]
        forms += [f"Inc({name}, {self.value(0)})", f"Dec({name})", f"{name} := {value}"]
        forms += [f"{element} := {value}", f"{element} := {value} mod 5", f"Dec({element})"]
        forms += ["t := t + 'xyz'", f"t := t + Chr(97 + {value} and 3)", "Write(t)"]
        return self.pick(forms)

    def statement(self, counters):
        if not counters or self.random.random() < 0.25:
            test = f"{self.value(0)} < {self.value(1)}"
            rare = [f"Fill({self.value(0)})", f"if {test} then Write('y') else Write('n')"]
            rare += [f"Write({self.element()} div 2, ' ')", f"if {self.value(1)} = 1 then Inc(b)"]
            rare += [f"if {test} then {self.pick(['Break', 'Continue'])}"] * (counters != "ij")
            return self.simple(GLOBALS) if self.random.random() < 0.6 else self.pick(rare)
        counter, outer, through = counters[0], self.names, self.through()
        limit = self.pick(["0 to g and 7", "1 to g mod 5", "b and 3 downto 1", through, through])
        self.names = [*outer, *self.pick([[counter], []])]
        self.names += [f"Ord(s[{counter}])"] * (limit == through)
        body = "; ".join(self.statement(counters[1:]) for _ in range(self.random.randint(1, 3)))
        self.names = outer
        if self.random.random() < 0.8 or limit == through:
            return f"for {counter} := {limit} do begin {body} end"
        return f"begin {counter} := 0; while {counter} < 5 do begin Inc({counter}); {body} end end"


def output(source, stdin=""):
    program = tornei.load_text(source)
    run = program.run(stdin)
    assert run.output == program.unoptimized().run(stdin).output
    return run.output


@pytest.mark.parametrize("first", range(0, 90, 30))
def test_a_run_is_the_same_without_them(first):
    assert runs_that_finish(Writer, range(first, first + 30)) > 15


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("for i := 1 to 4 do n := n + 20000; Write(n)", "14464"),
        ("for i := 1 to 4 do begin Dec(n, 20000); if i = 2 then Break end; Write(n)", "25536"),
        ("for i := 1 to 2 do begin n := n + 20000; Show end", "20000-25536"),
        ("for i := 1 to 2 do begin n := n + 20000; Write(n) end", "20000-25536"),
        ("n := 20000; for i := 1 to 2 do n := n + n div 1 + Ord(n < 0); Write(n)", "14465"),
        ("for i := 1 to 3 do begin Inc(n, 20000); if i = 2 then goto 1 end; 1: Show", "-25536"),
        ("Leave; Show", "-25536"),
        ("for i := 1 to 3 do s := s + 'ab'; Write(s, Length(s))", "ababa5"),
        ("for i := 1 to 3 do begin s := s + 'ab'; s := s + '' end; Write(s)", "ababa"),
        ("for i := 1 to 4 do s := s + Chr(48 + Length(s)) + '-'; Write(s)", "0-2-4"),
        ("for i := 1 to 4 do begin s := s + 'ab'; Write(Length(s)) end", "2455"),
        ("for i := 1 to 2 do begin Inc(n); {$Q+} n := n + 20000; Write(i) end", "1"),
        ("for i := 1 to 2 do begin Inc(n, 30000); n := Byte(n + 1) end; Write(n)", "98"),
        ("{$Q+} for i := 1 to 4 do begin n := n + 20000; Write(i) end", "1"),
    ],
)
def test_a_sum_is_fitted_before_anything_sees_it(body, expected):
    source = f"""label 1; var i, n: Integer; s: string[5];
    procedure Show; begin Write(n) end;
    procedure Leave; begin repeat Inc(n, 20000); Inc(i); if i = 2 then Exit until False end;
    begin {body} end."""
    assert output(source) == expected


def test_an_exit_procedure_sees_a_wrapped_sum():
    source = """var i, n: Integer;
    procedure Last; far; begin Write(n) end;
    begin ExitProc := @Last; for i := 1 to 3 do begin Inc(n, 20000); if i = 2 then Halt end end."""
    assert output(source) == "-25536"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("for i := 1 to Length(s) do Write(s[i]); Write(i)", "abc3"),
        ("for i := Length(s) downto 1 do Write(s[i]); Write(i)", "cba1"),
        ("for i := Length(s) downto 1 do Write(s[i], i)", "c3b2a1"),
        ("for i := 1 to Length(s) do if s[i] = 'b' then Break; Write(i)", "2"),
        ("for i := 1 to Length(s) do begin Write(s[i]); Show end", "a1b2c3"),
        ("for i := 1 to Length(s) - 1 do Write(s[i])", "ab"),
        ("i := 7; s := ''; for i := 1 to Length(s) do Write(s[i]); Write(i)", "7"),
        ("for i := 1 to Length(s) do Write(s[i]); for i := i to 4 do Write('-')", "abc--"),
        ("for i := 1 to 4 do begin Write('-'); Spell; if s = '' then Break; s := '' end", "-abc-"),
    ],
)
def test_a_loop_over_a_string_keeps_its_counter_if_anything_reads_it(body, expected):
    show = "Write(i)" if "Show" in body else ""
    source = f"""var i: Integer; s: string;
    procedure Show; begin {show} end;
    procedure Spell; begin for i := 1 to Length(s) do Write(s[i]) end;
    begin Read(s); {body} end."""
    assert output(source, "abc") == expected


@pytest.mark.parametrize("n", [-129, -1, 0, 1, 2, 127, 128, 129])
def test_the_ends_of_a_short_loop(n):
    source = """var i, j, n: Integer; begin Read(n);
    for j := 1 to 2 do if n > 0 then if n < 100 then for i := 0 to n do Write(i);
    for i := 2 to n do Write(i); for i := n downto 1 do Write(i) end."""
    values = [*range(n + 1)] * 2 * (0 < n < 100) + [*range(2, n + 1), *range(n, 0, -1)]
    assert output(source, str(n)) == "".join(map(str, values))


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("n := n + Bump(2); Write(n)", "2 6 "),
        ("if n < Bump(1) then Write('<')", "< < "),
        ("n := n + Count(Bump(1)); Write(n)", "1 3 "),
        ("if (i > 1) and (Bump(1) > 0) then Write(n)", " 1 "),
        ("if i = 1 then Write(n) else if Bump(3) > 0 then Write(n)", "0 3 "),
        ("n := Count(i) * 10 + Count(3); Write(n)", "13 23 "),
    ],
)
def test_a_function_with_a_loop_is_called_in_its_turn(statement, expected):
    source = f"""var i, n: Integer;
    function Bump(by: Integer): Integer;
    var k: Integer; begin for k := 1 to by do Inc(n); Bump := n end;
    function Count(upto: Integer): Integer;
    var k, sum: Integer; begin sum := 0; for k := 1 to upto do Inc(sum); Count := sum end;
    begin for i := 1 to 2 do begin {statement}; Write(' ') end end."""
    assert output(source) == expected


def test_an_error_in_an_inlined_loop_gives_the_chain_of_calls_and_the_counts():
    source = """var i: Integer;
    function Share(n: Integer): Integer;
    var k: Integer; begin for k := 1 to 2 do Share := 6 div (n - k) end;
    begin for i := 3 downto 1 do if Share(i) > 0 then Write(i) end."""
    run = tornei.load_text(source).run(count=True)
    assert (run.output, run.error.line, run.comparisons) == ("3", 3, 1)
    assert run.error.calls == ["in Share, called at line 4"]


@pytest.mark.parametrize("depth", [7, 11, 19])
def test_inlined_loops_stay_within_the_depth_that_python_allows(depth):
    nest = "repeat " * 9 + "{}" + " until True" * 9
    around = "repeat " * depth + "Outer" + " until True" * depth
    source = f"""procedure Inner; begin {nest.format("Write(1)")} end;
    procedure Outer; begin {nest.format("Inner")} end; begin {around} end."""
    assert output(source) == "1"


@pytest.mark.parametrize("dialect", ["tp7", "fpc"])
def test_built_ins_that_are_written_out(dialect):
    source = """var s, t: string; i, j: Integer; x: Real;
    function Next: Integer; begin Inc(i); s := 'other'; Next := 2 end;
    begin
      s := 'abc'; t := '';
      for i := -1 to 5 do for j := -1 to 5 do Write(Copy(s, i, j), Pos(Copy(s, i, j), s), '|');
      for i := 0 to 255 do Write(Ord(UpCase(Chr(i))), ' ');
      i := 1; Write(Copy(s, i, Next), Pos(t, s));
      for i := -9 to 9 do begin x := i / 4; Write(Round(x), Trunc(x), ' ') end;
      x := 1999999999.5;
      for i := 1 to 99 do begin Write(Round(x), Trunc(-x), ' '); x := x * 1.5 end
    end."""
    program = tornei.load_text(source, dialect=dialect)
    assert seen(program) == seen(program.unoptimized())
    assert program.run().exit_code == 207


@pytest.mark.parametrize(
    "change",
    [
        "a[2] := -7",
        "a[2] := -7; a[3] := 1",
        "Peek(a)",
        "for i := 1 to 7 do Dec(a[2])",
        "for i := 1 to 7 do a[2] := a[2] - 1",
        "for i := 1 to 3 do begin a[2] := a[3]; a[3] := a[1]; a[1] := -7 end",
        "Lower(a[2])",
        "LowerAll(a)",
        "Spoil",
        "i := Spoiled",
        "a[Spoiled] := 1",
        "Indirect := Spoil; Indirect",
        "b[2] := -7; a := b",
        "Read(a[2])",
        "Val('-7', a[2], i)",
        "p := @a[1]; Inc(p); p^ := -7",
        "i := -7; Move(i, a[2], 2)",
        "Word(a[2]) := 65529",
        "i := 5; b[i] := -7",
        "if Eof then a[2] := 1 else a[2] := -7",
        "i := 0; 1: Inc(i); Dec(a[2]); if i < 7 then goto 1",
    ],
)
@pytest.mark.parametrize("showing", ["Write(a[2] div 2)", "Show"])
def test_the_bounds_of_elements_follow_every_change(change, showing):
    routines = {
        "Lower(": "procedure Lower(var n: Integer); begin n := -7 end;",
        "Peek": "procedure Peek(const all: Row); begin p := @all[2]; p^ := -7 end;",
        "LowerAll": "procedure LowerAll(var all: Row); begin all[2] := -7 end;",
        "Spoil": """procedure Spoil; far; begin a[2] := -7 end;
            function Spoiled: Integer; begin Spoil; Spoiled := 1 end;""",
    }
    source = f"""label 1; type Row = array[1..3] of Integer;
    var b, a: Row; i: Integer; p: ^Integer; Indirect: procedure;
    {"".join(text for name, text in routines.items() if name in change)}
    procedure Show; begin Write(a[2] div 2) end;
    begin a[1] := 1; {change}; {showing}; {"" if "1:" in change else "1:"} end."""
    assert output(source, "-7") == "-3"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Half; g := -7; Half", "3-3"),
        ("for i := 1 to 2 do begin Half; g := -g end", "3-3"),
        ("Down(2)", "30-3"),
        ("Write(Lowered, Halved)", "0-3"),
        ("Write(Lowered + Halved)", "-3"),
        ("Later := Half; Half; g := -7; Later", "3-3"),
        ("Half; g := -7; ExitProc := @Half", "3-3"),
    ],
)
def test_a_routine_knows_of_a_global_only_what_holds_at_every_call(body, expected):
    source = f"""const g: Integer = 7; var i: Integer; Later: procedure;
    procedure Half; far; begin Write(g div 2) end;
    function Halved: Integer; begin Halved := g div 2 end;
    function Lowered: Integer; begin g := -7; Lowered := 0 end;
    procedure Down(n: Integer); begin Write(g div 2); Dec(g, 7); if n > 0 then Down(n - 1) end;
    begin {body} end."""
    assert output(source) == expected


@pytest.mark.parametrize("first", ["Halved", "g div 2"])
def test_the_index_of_a_built_in_s_var_parameter_may_change_an_earlier_argument(first):
    source = f"""var g: Integer; words: array[-4..4] of string;
    function Halved: Integer; begin Halved := g div 2 end;
    function Lowered: Integer; begin g := -7; Lowered := 0 end;
    begin
      g := 4; words[-3] := 'right'; Insert(words[{first}], words[Lowered], 1); Write(words[0])
    end."""
    assert output(source) == "right"


@pytest.mark.parametrize("argument", ["Halved", "g div 2"])
def test_the_choice_of_an_object_may_change_the_arguments_of_its_method(argument):
    source = f"""type Printer = object procedure Show(n: Integer); end;
    var g: Integer; printers: array[0..1] of Printer;
    procedure Printer.Show(n: Integer); begin Write(n) end;
    function Halved: Integer; begin Halved := g div 2 end;
    function Lowered: Integer; begin g := -7; Lowered := 0 end;
    begin g := 4; printers[Lowered].Show({argument}) end."""
    assert output(source) == "-3"


@pytest.mark.parametrize(
    ("declared", "body"),
    [
        ("const a: array[1..2] of Integer = (4, 6);", "Write(a[1] div 2)"),
        ("const a: Integer = 4;", "Write(a div 2)"),
        ("var a: array[1..2] of Integer;", "a[1] := Random(9); Write(a[1] div 2)"),
    ],
)
def test_other_data_may_be_put_in_place_of_a_program_s_own(declared, body):
    checked = tornei.load_text(f"{declared} begin {body} end.").tree
    steps = (node for node in tree.walk(*checked.statements) if isinstance(node, tree.IntegerStep))
    assert [step.must_truncate for step in steps] == [True]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (  # The outer loop goes on from where the inner one left their counter.
            """var i: Integer; s: string;
            procedure Spell; begin for i := 1 to Length(s) do Write(s[i]) end;
            begin s := 'abc'; for i := 1 to 3 do Spell end.""",
            "abc",
        ),
        (
            """{$mode objfpc} function Last(s: string): Integer;
            begin for Result := 1 to Length(s) do Write(s[Result]) end;
            begin Write(Last('abc')) end.""",
            "abc3",
        ),
        (  # The function changes its left operand by another name.
            """var i, n: Integer;
            function Bump(var m: Integer): Integer;
            var k: Integer; begin for k := 1 to 2 do Inc(m); Bump := 1 end;
            begin for i := 1 to 2 do if n < Bump(n) then Write('<') else Write('>') end.""",
            "<>",
        ),
        (  # Each call has its own string, which only the outer one holds as a list.
            """function Outer(n: Integer): Integer; forward;
            procedure Again(n: Integer); begin if n > 0 then n := Outer(n - 1) end;
            function Outer(n: Integer): Integer; var s: string; i: Integer;
            begin s := 'ab'; for i := 1 to 2 do begin s[i] := 'x'; Again(n) end; Write(s) end;
            begin Again(2) end.""",
            "xxxxxx",
        ),
        (  # The row of a parameter is another one at each call.
            """type Grid = array[1..2, 1..2] of Integer; var grids: array[1..2] of Grid; i: Integer;
            procedure Show(var g: Grid); var k: Integer;
            begin for k := 1 to 2 do Write(g[1, k]) end;
            begin grids[2][1, 2] := 7; for i := 1 to 2 do Show(grids[i]) end.""",
            "0007",
        ),
        (
            """var i, n, zero: Integer;
            begin for i := 1 to 2 do if zero <> 0 then n := n div zero + i; Write(n) end.""",
            "0",
        ),
    ],
)
def test_what_must_stay_in_its_loop(source, expected):
    assert output(source) == expected
