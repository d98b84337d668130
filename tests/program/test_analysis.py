"""Whatever the analyses leave out of the emitted code, a run must not be able to tell."""

from contextlib import suppress
from random import Random

import pytest

import tornei

NAMES = ["i", "j", "w", "b", "l", "n"]
CONSTANTS = [0, 1, 1, 2, 3, 7, 100, 127]
STARTS = [0, 1, 5, -3, 250, 32760, -32760, 65530, 2147483640]
PROGRAM = """
var i, j: Integer; w: Word; b: Byte; l: Longint; fuel, k1, k2, k3: Integer;
    a: array[-2..9] of Integer; s: string[12];
function F(n: Integer; w: Word): Integer;
var j, k1, k2, k3: Integer;
begin
  Inc(fuel); if fuel > 300 then Halt;
  if n > 0 then F := F(n - {fall}, w + {rise}) + 1;
  {routine}
end;
var n: Integer;
begin
  s := 'abcde';
  {starts};
  {main};
  Writeln(i, ' ', j, ' ', w, ' ', b, ' ', l, ' ', n, ' ', s, a[0], a[1], a[9])
end."""


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice
        self.may_call = False

    def program(self):
        routine, self.may_call = self.block(2, False), True
        starts = [f"l := {self.pick(STARTS)}; {name} := l" for name in self.random.sample(NAMES, 3)]
        return PROGRAM.format(
            fall=self.pick([1, 2, 5]),
            rise=self.pick([0, 1, 20000]),
            routine=routine,
            starts="; ".join(starts),
            main="; ".join(self.statement(3, False) for _ in range(4)),
        )

    def value(self, depth=2):
        if not depth or self.random.random() < 0.3:
            return str(self.pick([*NAMES, *NAMES, *CONSTANTS, "Length(s)"]))
        a, b = self.value(depth - 1), self.value(depth - 1)
        call = f"F({a} mod 6, {self.pick(NAMES)})" if self.may_call else a
        forms = [f"({a} {operator} {b})" for operator in ("+", "+", "-", "-", "*", "and", "xor")]
        forms += [f"({a} div 3)", f"({a} mod 7)", f"({a} shr 2)", f"Abs({a})", call]
        return self.pick([*forms, f"a[{self.index()}]"])

    def index(self):
        name = self.pick(NAMES)
        return self.pick([f"{name} and 7", f"Abs({name} mod 9) + 1", f"{name} mod 3"] * 6 + [name])

    def test(self):
        operator = self.pick(["<", "<=", ">", ">=", "=", "<>"])
        simple = f"({self.pick(NAMES)} {operator} {self.value(1)})"
        element = f"(a[{self.pick(NAMES)} - 1] >= 0)"
        joined = f"{self.pick([simple, element])} {self.pick(['and', 'or'])} (j < {self.value(1)})"
        return self.pick([simple, simple, f"not {simple}", joined, f"{self.value(1)} mod 2 = 0"])

    def block(self, depth, looping):
        parts = [self.statement(depth, looping) for _ in range(self.random.randint(1, 3))]
        return f"begin {'; '.join(parts)} end"

    def statement(self, depth, looping):
        name = self.pick(NAMES)
        if not depth or self.random.random() < 0.4:
            simple = [f"{name} := {self.value()}", f"{name} := {name} + {self.value(1)}"]
            simple += [f"Inc({name})", f"Dec({name}, 2)", f"a[{self.index()}] := {self.value(1)}"]
            simple += [f"s[{name} and 7] := Chr(1 + Ord(s[b and 7]) and 7)", f"Write({name}, ' ')"]
            jump = f"if {self.test()} then {self.pick(['Break', 'Continue'])}"
            return self.pick(simple + [jump] * looping)
        fuel = "Inc(fuel); if fuel > 300 then Halt"
        body, plain = self.block(depth - 1, True), self.block(depth - 1, looping)
        return self.pick(
            [
                f"if {self.test()} then {plain} else {self.block(depth - 1, looping)}",
                f"while {self.test()} do begin {fuel}; {body} end",
                f"repeat {fuel}; {body} until {self.test()}",
                f"for k{depth} := 1 to {self.pick(['4', '9', f'{name} and 7'])} do {body}",
            ]
        )


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("i := 0; while i < 5 do begin i := -7; Break end; Write(i div 2)", "-3"),
        ("i := 0; for k := 1 to 2 do begin Write(i mod 4); i := -7; Continue; i := 1 end", "0-3"),
        ("i := 32766; for k := 1 to 3 do i := i + 1; Write(i)", "-32767"),
        ("i := 0; for k := 1 to 40 do begin Inc(i, 1000); if i < 0 then Break end; Write(k)", "33"),
        ("s := 'a'; for k := 2 to 3 do s[k] := 'z'; s[0] := #3; Write(s)", "azz"),
        ("s := 'abc'; for k := 1 to 2 do begin Dec(s[0]); Write(Length(s)) end; Write(s)", "21a"),
        ("Move('abc'[2], s[1], 2); s[0] := #2; Write(s)", "bc"),
        (
            "i := 180; while i * i <= 32760 do begin Inc(i); if i > 183 then Break end; Write(i)",
            "181",
        ),
        ("i := 182; k := 0; while i * i <= k do Inc(i, 100); Write(i)", "282"),
        ("Write(Half(3))", "-3"),
    ],
)
def test_what_a_loop_or_a_call_leaves_behind(body, output):
    source = f"""var i, k: Integer; s: string;
    function Half(n: Integer): Integer;
    begin if n > -7 then Half := Half(n - 5) else Half := n div 2 end;
    begin {body} end."""
    assert tornei.load_text(source).run().output == output


@pytest.mark.parametrize(
    "statement",
    [
        "letters[i] := Chr(i)",
        "a[i] := 1 shl i",
        "a[i] := Shown(i)",
        "a[Lowered] := b[j]; Write(b[j])",
        "s[a[i]] := letters[i]",
        "Write(Ord((j < a[i]) and (b[i] > 0)))",
    ],
)
def test_an_index_is_not_trusted_before_it_is_checked(statement):
    source = f"""{{$R+}} var i, j: Integer; s: string;
    a, b: array[1..5] of Byte; letters: array[1..5] of Char;
    function Shown(k: Integer): Integer; begin Write(b[k]) end;
    function Lowered: Integer; begin j := -1; Lowered := 1 end;
    begin Read(i, j); {statement} end."""
    run = tornei.load_text(source).run("-1 1")
    assert (run.output, run.exit_code) == ("", 201)


@pytest.mark.parametrize("last", ["Length(s) - 2", "Length(s) - 1", "Length(s)", "Length(s) + 1"])
@pytest.mark.parametrize("first", [0, 1, 2])
def test_a_character_beside_the_counter_may_be_outside_its_string(first, last):
    reads = ", ".join(f"Ord(s[i{step}]), ' '" for step in (" + 2", " + 1", "", " - 1", " + 1 - 2"))
    source = f"var i: Integer; s: string; begin Read(s); for i := {first} to {last} do"
    program = tornei.load_text(f"{source} Writeln({reads}) end.")
    for text in ("", "a", "abcd"):
        fast, plain = program.run(text), program.unoptimized().run(text)
        assert (fast.output, fast.exit_code) == (plain.output, plain.exit_code)


@pytest.mark.parametrize(
    ("loop", "output"),
    [
        ("for i := Length(s) downto 1 do Write(s[i], s[i])", "bbaa"),
        ("for i := 0 to Length(s) do if i > 0 then Write(s[i], s[i])", "aabb"),
        ("for i := 1 to Length(s) + 1 do if i < 3 then Write(s[i], s[i])", "aabb"),
        ("for i := 1 to Length(s) do begin Write(s[i]); s[i] := '*'; Write(s[i]) end", "a*b*"),
        ("for i := 1 to Length(s) do begin Write(s[i]); Blot; Write(s[i]) end", "a*b*"),
        ("for i := 1 to Length(s) do for j := 1 to Length(s) do Write(s[i], s[j], s[i], s[j])",
         "aaaaababbababbbb"),
    ],
)  # fmt: skip
def test_a_character_that_is_read_twice_in_a_pass(loop, output):
    source = "var i, j: Integer; s: string; procedure Blot; begin s[i] := '*' end;"
    assert tornei.load_text(f"{source} begin Read(s); {loop} end.").run("ab").output == output


def test_a_routine_is_right_for_arguments_that_its_program_never_gives():
    source = "function Half(n: Integer): Integer; begin Half := n div 2 end; begin Half(8) end."
    program = tornei.load_text(source)
    assert (program.run().exit_code, program.routine("Half")(-7)) == (0, -3)


def test_a_sum_of_reals_that_overflows_stops_the_run():
    source = "var r: Real; k: Integer; begin for k := 1 to 9 do r := r + 1e38; Write('x') end."
    run = tornei.load_text(source).run()
    assert (run.output, run.exit_code) == ("", 205)


def outcome(program):
    run = program.run()
    return run.output, run.exit_code


@pytest.mark.parametrize("first", range(0, 80, 20))
def test_a_run_is_the_same_without_them(first):
    compared = 0
    for seed in range(first, first + 20):
        source = Writer(seed).program()
        with suppress(tornei.CompileError):  # A constant may not fit.
            program = tornei.load_text(source, dialect=["tp7", "fpc"][seed % 2])
            assert outcome(program) == outcome(program.unoptimized()), source
            compared += 1
    assert compared > 10
