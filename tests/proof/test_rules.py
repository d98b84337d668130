"""What a verdict of `verify` may claim. Each wrong port has a right one beside it."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from proof.making import COUNTED, HOW_MANY, LARGEST, module, repeats, unit

import tornei
from tornei.program import load_text
from tornei.proof.verdict import NoVerdict

# The question is fixed before the answer is known.

RUNNING_MAX = load_text("""var A: array[1..4] of Integer; I, M: Integer;
begin for I := 1 to 4 do Readln(A[I]); M := A[1];
  for I := 2 to 4 do begin if A[I] > M then M := A[I]; Writeln('So far ', M) end end.""")


def test_a_port_is_not_held_to_an_earlier_line_that_happens_to_agree():
    with pytest.raises(NoVerdict, match=r"(?s)2  So far \d+.*--results=2\n.*--results=-1"):
        tornei.verify(RUNNING_MAX, lambda values: max(values[:-1]))
    found = tornei.verify(RUNNING_MAX, max)
    assert (found.verdict, found.not_compared) == ("proved", ["the other results", "the wording"])


@pytest.mark.parametrize("limit", [6, 30_000])
def test_an_echo_is_no_answer_when_the_words_depend_on_the_data(limit):
    source = "var M: Integer; begin Readln(M); Write('Mark ', M); if M >= %d then Write(' %s') end."
    with pytest.raises(NoVerdict, match="answer is in its words"):
        tornei.verify(load_text(source % (limit, "pass")), lambda mark: mark)
    assert tornei.verify(load_text(source % (limit, "")), lambda mark: mark).verdict == "proved"


# Nothing that the Pascal produces is dropped in silence.

DOUBLES = """var F: Text; N: Byte;
begin Readln(N); Assign(F, 'OUT.DAT'); Rewrite(F); Writeln(F, 2 * N); Close(F) end."""


@pytest.mark.parametrize(
    ("writing", "verdict"),
    [
        ("pass", "differs"),
        ("print(n, file=open('OUT.DAT', 'w'))", "differs"),
        ("f = open('OUT.DAT', 'w'); print(2 * n, file=f)", "tested"),
        ("import pathlib; pathlib.Path('out.dat').write_text(f'{2 * n}\\n')", "tested"),
    ],
)
def test_files_are_results_and_are_not_left_behind(files, writing, verdict):
    files(a_pas=DOUBLES, a_py=f"n = int(input())\n{writing}")
    assert tornei.verify("a.pas", "a.py", "?0..9").verdict == verdict
    assert sorted(path.name for path in Path().iterdir()) == ["a.pas", "a.py"]


def test_an_exit_code_that_a_function_cannot_give_is_listed():
    program = load_text("var N: Byte; begin Readln(N); Write(N + 1); if N = 200 then Halt(3) end.")
    assert "the exit code" in tornei.verify(program, lambda n: n + 1).not_compared


SETS_A_FLAG = unit("""var Failed: Boolean;
  function Half(N: Byte): Byte; begin Failed := Odd(N); Half := N div 2 end;
  function HasFailed: Boolean; begin HasFailed := Failed end;""").routine("Half")
FLAG_PORT = "failed = False\ndef half(n):\n    global failed\n    failed = %s\n    return n // 2"


def test_a_global_that_a_routine_changes_is_a_result():
    assert tornei.verify(SETS_A_FLAG, module(FLAG_PORT % "n > 9").half).verdict == "differs"
    assert tornei.verify(SETS_A_FLAG, module(FLAG_PORT % "n % 2 == 1").half).verdict == "proved"
    assert "changes Failed" in tornei.verify(SETS_A_FLAG, lambda n: n // 2).reason


def test_a_global_that_is_only_a_temporary_is_no_state():
    routine = unit("""var I, T: Integer;
      function Sum(N: Byte): Word; begin T := 0; for I := 1 to N do Inc(T, I); Sum := T end;
      function Two: Word; begin T := 2; Two := T end;""").routine("Sum")
    assert tornei.verify(routine, lambda n: n * (n + 1) // 2).verdict == "proved"


# State is input.

TICKETS = """unit U; interface implementation
function Ticket(Step: Byte): Integer; const Total: Integer = 0;
begin Inc(Total, Step); Ticket := Total end;
function Same(Step: Byte): Integer; begin Same := Step end;
end."""
TICKET_PORTS = """
total = 0
def forgets(step): return step
def remembers(step):
    global total
    total += step
    return total
"""


@pytest.mark.parametrize(("routine", "port"), [("Ticket", "forgets"), ("Same", "remembers")])
def test_state_on_one_side_shows_in_a_series_of_calls(files, routine, port):
    files(u_pas=TICKETS, p_py=TICKET_PORTS)
    found = tornei.verify(f"u.pas:{routine}", f"p.py:{port}")
    assert found.difference.spelled == "Step=1 Step=0" and repeats(found)


def test_state_on_both_sides_is_tested_at_best(files):
    files(u_pas=TICKETS, p_py=TICKET_PORTS)
    assert tornei.verify("u.pas:Ticket", "p.py:remembers").verdict == "tested"


def test_no_verdict_depends_on_the_order_of_the_routines():
    scaling = load_text("""unit U; interface
      procedure SetScale(N: Byte); function Scaled(X: Byte): Longint;
      implementation var Scale: Integer; procedure SetScale; begin Scale := N end;
      function Scaled; begin Scaled := X * Scale end; begin Scale := 100 end.""")
    port = module(
        "scale = 100\ndef scaled(x): return x * scale\n"
        "def set_scale(n):\n    global scale\n    scale = n"
    )
    rows = tornei.verify(scaling, port).rows
    assert [row.verdict for row in rows.values()] == ["proved", "differs"]  # The product wraps.
    assert port.scale == 100


# The inputs are those that the Pascal can be given.

TEXT = unit("""function Up(C: Char): Char; begin Up := UpCase(C) end;
  function Sum(S: string): Word; var I, T: Word;
  begin T := 0; for I := 1 to Length(S) do Inc(T, Ord(S[I])); Sum := T end;
  function Two(B: Byte): string; begin Two := Chr(B) + '!' end;""")


def test_a_char_has_256_values():
    assert tornei.verify(TEXT.routine("Up"), lambda c: c.upper()).input == ["ü"]
    found = tornei.verify(TEXT.routine("Up"), lambda c: c.upper() if c.isascii() else c)
    assert (found.verdict, found.cases) == ("proved", 256)


def test_a_port_may_take_and_give_bytes():
    def whole(s: bytes):
        return sum(s)

    def seven_bits(s: bytes):
        return sum(byte & 0x7F for byte in s)

    assert tornei.verify(TEXT.routine("Sum"), whole, samples=500).longest_string == 8
    assert tornei.verify(TEXT.routine("Sum"), seven_bits).verdict == "differs"
    assert tornei.verify(TEXT.routine("Two"), lambda b: bytes([b, 33])).verdict == "proved"


def test_a_difference_on_control_characters_repeats(files):
    files(
        u_pas="unit U; interface implementation function Size(S: string): Byte;"
        "begin Size := Length(S) end; end.",
        p_py="def size(s): return len(s.replace('\\r\\n', '\\n'))",
    )
    found = tornei.verify("u.pas:Size", "p.py:size")
    assert found.difference.spelled == "S=''#13#10''" and repeats(found)


def test_a_single_rounds_what_is_typed_and_a_script_does_not(files):
    files(
        a_pas="var A: Single; begin Readln(A); Writeln(A <= 0.1) end.",
        a_py="print(str(float(input()) <= 0.1).upper())",
    )
    assert tornei.verify("a.pas", "a.py").verdict == "differs"
    assert tornei.verify("a.pas", lambda a: a <= 0.1, samples=500).verdict != "differs"


AS_A_ROUTINE = "type Row = array[1..40] of Byte; function F(A: Row; N: Integer): Integer;"
AS_A_ROUTINE += "var I, R: Integer; begin %s; F := R end;"


@pytest.fixture(params=["program", "routine"])
def over_a_list(request):
    if request.param == "program":
        return lambda body: load_text(COUNTED % body)
    return lambda body: unit(AS_A_ROUTINE % body).routine("F")


@pytest.mark.parametrize("size", [1, 2, 4, 6, 40])
def test_a_port_that_is_wrong_at_one_size_differs(over_a_list, size):
    found = tornei.verify(over_a_list(LARGEST), lambda a: max(a) + (len(a) == size), samples=50)
    assert len(found.input) == size + 1


def test_the_first_line_gives_the_sizes_that_were_proved(over_a_list):
    found = tornei.verify(over_a_list(LARGEST), max)
    assert str(found).splitlines()[0].endswith("on every input of 1 to 5 values")
    assert (found.verdict, found.sampled_sizes[-1]) == ("proved", 40)


def test_a_list_is_tried_empty_where_that_has_an_answer(over_a_list):
    count = over_a_list(HOW_MANY)
    assert tornei.verify(count, lambda a: sum(x > 9 for x in a)).sizes == [0, 1, 2, 3, 4, 5]
    assert tornei.verify(count, lambda a: sum(x > 9 for x in a) if a else None).input == [0]


def test_a_difference_on_an_empty_list_repeats(files):
    files(a_pas=COUNTED % HOW_MANY, a_py="def f(a): return sum(x > 9 for x in a) if a else -1")
    assert repeats(tornei.verify("a.pas", "a.py:f"))


def test_a_loop_that_refuses_bad_values_narrows_the_input():
    days = load_text("""var M: Integer; begin repeat Readln(M) until (M >= 1) and (M <= 12);
      if M = 2 then Writeln(28) else Writeln(30) end.""")
    assert tornei.verify(days, lambda month: 30).input == [2]
    found = tornei.verify(days, lambda month: 28 if month == 2 else 30)
    assert (found.verdict, found.shape) == ("proved", "?1..12")


# A hollow test is no pass.

DIVIDING = unit("""function Quotient(A, B: Byte): Byte; begin Quotient := A div B end;
  function Odds(N: Longint): Longint; begin if N = 7 then Odds := 1 else
    if N * N = 1522756 then Odds := 2 else if N * N < 0 then Odds := 3 else Odds := 0 end;""")


def test_cases_on_which_both_sides_stop_do_not_count_as_agreeing():
    found = tornei.verify(DIVIDING.routine("Quotient"), lambda a, b: a // b, "a=?0..9 b=?0..9")
    assert (found.verdict, found.cases, found.errors) == ("proved", 90, 10)
    with pytest.raises(NoVerdict, match="no input ran to its end"):
        tornei.verify(DIVIDING.routine("Quotient"), lambda a, b: a // b, "a=?0..9 b=0")


def test_a_units_table_counts_the_branches_that_no_case_reached():
    found = tornei.verify(DIVIDING, module("def odds(n): return int(n == 7)"), "n=?0..99")
    assert "1 branch not reached" in str(found).splitlines()[1]


# A verdict repeats.


def test_a_port_that_returns_only_sometimes_differs_on_the_repeat_too(files):
    files(
        u_pas="unit U; interface implementation procedure Order(var A, B: Integer); var T: Integer;"
        "begin if A > B then begin T := A; A := B; B := T end end; end.",
        p_py="def order(a, b):\n    if a > b:\n        return b, a\n"
        "def mended(a, b): return min(a, b), max(a, b)",
    )
    assert repeats(tornei.verify("u.pas:Order", "p.py:order"))
    assert tornei.verify("u.pas:Order", "p.py:mended").verdict == "proved"


FIRST = "unit U; interface implementation function First(A, B: Char): Char;"
FIRST += "begin if A < B then First := A else First := B end; end."


@pytest.mark.parametrize(
    ("expression", "verdict"),
    [
        ("sorted(set([a, b]))[0]", "proved"),
        ("min({a, b})", "proved"),
        ("a if len({a, b}) == 1 or a in {'a'} else b", "proved"),
        ("min(c for c in {a, b})", "proved"),
        ("min(list({a, b}))", "tested"),
        ("min({a, b}, key=ord)", "tested"),
        ("min(next(map(set, [a + b])))", "tested"),
        ("min([*({a: 0}.keys() | {b: 0}.keys())])", "tested"),
    ],
)
def test_code_that_can_see_the_order_of_a_set_is_not_proved(files, expression, verdict):
    files(u_pas=FIRST, p_py=f"def first(a, b): return {expression}")
    assert tornei.verify("u.pas:First", "p.py:first", "?a..b ?a..b").verdict == verdict


def test_the_commands_verdict_is_the_same_under_every_hash_seed(files):
    files(u_pas=FIRST, p_py="def first(a, b): return next(iter({a, b}))")
    command = [sys.executable, "-m", "tornei", "verify", "u.pas:First", "p.py:first"]
    reports = {
        subprocess.run(
            [*command, "--input", "?a..b ?a..b"],
            env=os.environ | {"PYTHONHASHSEED": str(seed)},
            capture_output=True,
        ).stdout
        for seed in (1, 2, 5)
    }
    assert len(reports) == 1 and b"proved" not in reports.pop()


def test_a_machine_that_stalls_gives_the_same_verdict(monkeypatch):
    def report():
        found = tornei.verify(
            DIVIDING.routine("Quotient"), lambda a, b: a // b, "a=?0..59 b=?1..60"
        )
        return found.verdict, found.cases

    usual = report()
    monkeypatch.setattr("tornei.proof.budget._SLICE", 0.001)
    monkeypatch.setattr("tornei.proof.budget._STALL", 0.0)
    assert report() == usual == ("proved", 3600)


def test_another_threads_output_is_not_taken_for_the_ports(capsys):
    def port(a, b):
        other = threading.Thread(target=print, args=["tick"])
        other.start()
        other.join()
        return a // b

    assert tornei.verify(DIVIDING.routine("Quotient"), port, "a=?1..2 b=1").verdict == "tested"
    assert "tick" in capsys.readouterr().out


# Python is trusted by name.


@pytest.mark.parametrize(
    ("use", "verdict"),
    [
        ("statistics.median([a // b])", "proved"),
        ("int(decimal.Decimal(a) // b)", "proved"),
        ("a // b if statistics.NormalDist().samples(1)[0] < 9 else 0", "tested"),
        ("a // b if decimal.getcontext().prec else 0", "tested"),
        ("a // b if datetime.datetime(2000, 1, 1).timestamp() else 0", "tested"),
    ],
)
def test_a_module_is_not_trusted_as_a_whole(use, verdict):
    port = module(f"import datetime, decimal, statistics\ndef f(a, b): return {use}").f
    assert tornei.verify(DIVIDING.routine("Quotient"), port, "a=?0..9 b=?1..9").verdict == verdict


# Errors.


def test_errors_on_one_side_can_be_skipped():
    quotient, port = DIVIDING.routine("Quotient"), lambda a, b: b and a // b
    assert "--skip-errors" in str(tornei.verify(quotient, port, "a=?0..9 b=?0..9"))
    found = tornei.verify(quotient, port, "a=?0..9 b=?0..9", skip_errors=True)
    assert (found.verdict, found.cases, found.skipped) == ("proved", 90, 10)


def test_a_wrong_value_is_shown_before_an_error_and_is_never_skipped():
    def port(a, b):
        return b and a // b + (a == b == 7)

    for skip in (False, True):
        found = tornei.verify(DIVIDING.routine("Quotient"), port, "?0..9 ?0..9", skip_errors=skip)
        assert found.input == [7, 7] and "--skip-errors leaves" not in str(found)


# Reals.

COSINE = unit("function CosDeg(D: Integer): Real; begin CosDeg := Cos(D * Pi / 180) end;")


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        ("cos(d * pi / 180)", "proved"),
        ("cos(radians(d))", "tested"),
        ("cos(radians(d)) + 1e-10 * (d == 90)", "differs"),
    ],
)
def test_reals_are_proved_only_if_exact_and_are_judged_near_zero_by_their_size(formula, verdict):
    port = module(f"from math import cos, pi, radians\ndef f(d): return {formula}").f
    assert tornei.verify(COSINE.routine("CosDeg"), port, "?0..900").verdict == verdict
