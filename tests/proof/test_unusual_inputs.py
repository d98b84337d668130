"""Wrong ports that agree with the Pascal on the usual input, each beside a right one."""

import pytest
from proof.making import COUNTED, LARGEST, module, repeats, unit

import tornei
from tornei.program import load_text
from tornei.proof.verdict import NoVerdict

SORTING = """var A: array[1..9] of Integer; N, I, J, T: Integer;
procedure Show; var K: Integer; begin for K := 1 to N do Write(A[K], ' '); Writeln end;
begin Readln(N); for I := 1 to N do Readln(A[I]); %s
for I := 2 to N do for J := I downto 2 do if A[J] < A[J - 1] then
begin T := A[J]; A[J] := A[J - 1]; A[J - 1] := T end; Show end."""


@pytest.mark.parametrize("before", ["", "Show;", "Writeln(N);"])
def test_a_port_has_no_say_in_how_many_results_another_size_has(before):
    sorting = load_text(SORTING % before)
    assert tornei.verify(sorting, sorted, samples=50).verdict == "proved"
    assert tornei.verify(sorting, lambda a: sorted(a)[len(a) == 2 :], samples=50).input[0] == 2
    assert tornei.verify(sorting, lambda a: sorted(a)[-5:], samples=50).input[0] == 6


def test_an_echo_is_no_answer_when_another_result_is():
    larger = load_text("""var A, B, M: Integer; begin Readln(A, B); M := A; if B > M then M := B;
      Writeln(M, ' is the larger of ', A, ' and ', B) end.""")
    with pytest.raises(NoVerdict, match="other results"):
        tornei.verify(larger, lambda a, b: b)
    assert tornei.verify(larger, lambda a, b: (max(a, b), a, b)).verdict == "proved"


def test_an_answer_in_words_may_leave_out_the_prompt():
    marks = load_text("""var M: Byte; begin Write('Mark? '); Readln(M);
      if M > 5 then Writeln('pass') else Writeln('fail') end.""")
    assert tornei.verify(marks, lambda mark: "pass" if mark > 5 else "fail").verdict == "proved"
    assert tornei.verify(marks, lambda mark: "pass" if mark > 6 else "fail").input == [6]


def test_what_is_written_while_reading_is_listed_as_not_compared():
    clamps = load_text("""var I, X: Integer;
      begin for I := 1 to 3 do begin Readln(X); if X < 0 then X := 0; Writeln(X) end end.""")
    found = tornei.verify(clamps, lambda a: max(a[-1], 0))
    assert "what it writes before its last read" in found.not_compared
    with pytest.raises(NoVerdict, match="before its last read"):
        tornei.verify(clamps, lambda a: [max(x, 0) for x in a])


def test_a_port_that_takes_lo_and_hi_is_tried_inside_the_array():
    largest = unit("""type L = array[0..9] of Integer; function F(A: L; Lo, Hi: Integer): Integer;
      var I, M: Integer; begin M := A[Lo]; for I := Lo to Hi do if A[I] > M then M := A[I];
      F := M end;""").routine("F")
    assert tornei.verify(largest, lambda a, lo, hi: max(a), samples=50).verdict == "differs"
    found = tornei.verify(largest, lambda a, lo, hi: max(a[lo : hi + 1]), samples=50)
    assert found.verdict == "proved"


@pytest.mark.parametrize(
    ("pascal", "script", "right", "wrong"),
    [
        (
            "repeat Readln(A) until (A >= 1) and (A <= 10); Writeln(A)",
            "while not 1 <= (a := int(input())) <= %s: pass\nprint(a)",
            "10",
            "100",
        ),
        (
            "Readln(A); repeat Readln(B) until B > 0; Writeln(B)",
            "a = input()\nwhile (b := int(input())) <= %s: pass\nprint(b)",
            "0",
            "-1",
        ),
        (
            "Readln(A); B := 0; while A <> 0 do begin Inc(B); Readln(A) end; Writeln(B)",
            "n = 0\nwhile int(input()) != 0: n += 1\nprint(%s)",
            "n",
            "n or 1",
        ),
        (
            "Readln(A); Readln(B); for I := 1 to A do for J := 1 to B do Readln(X); Writeln(X)",
            "a, b = int(input()), int(input())\nprint([0, *(int(input()) for _ in range(%s))][-1])",
            "a * b",
            "a * a",
        ),
        (
            "repeat Readln(A); Writeln(A); Readln(C) until UpCase(C) = 'N'",
            "while True:\n    print(int(input()))\n    if input() in %s: break",
            "('n', 'N')",
            "('N',)",
        ),
        (
            "repeat Readln(I); case I of 1: begin Readln(A); Writeln(A) end; 0: ;"
            " else Writeln('no') end until I = 0",
            "while i := int(input()): print(int(input()) if i == 1 else %s)",
            "'no'",
            "'No'",
        ),
    ],
    ids=["too large", "too small", "no values", "not square", "other case", "no such entry"],
)
def test_a_script_is_tried_on_what_the_usual_input_leaves_out(files, pascal, script, right, wrong):
    source = f"var A, B, I, J, X: Integer; C: Char; begin {pascal} end."
    files(a_pas=source, right_py=script % right, wrong_py=script % wrong)
    assert tornei.verify("a.pas", "right.py", samples=50).verdict == "proved"
    assert tornei.verify("a.pas", "wrong.py", samples=50).verdict == "differs"


def test_a_maximum_that_starts_at_zero_is_found_in_a_long_list():
    largest = load_text("""const N = 20; var I, X, M: Integer; begin M := 0;
      for I := 1 to N do begin Readln(X); if X > M then M := X end; Writeln(M) end.""")
    assert max(tornei.verify(largest, max, samples=50).input) < 0


@pytest.mark.parametrize(
    ("offered", "body", "verdict"),
    [
        ("const Rate: Byte = 2;", "F := A * Rate", "tested"),
        ("const Rate = 2;", "F := A * Rate", "proved"),
        ("var T: array[0..1] of Byte;", "F := 2 * A + T[0]", "tested"),
        ("const T: array[0..1] of Byte = (0, 1);", "F := 2 * A + T[0]", "proved"),
        ("var Err: Integer;", "Err := 0; F := 2 * A", "differs"),  # The port never clears it.
        ("", "F := 2 * A + IOResult", "tested"),
        ("", "F := 2 * A + ParamCount", "tested"),
        ("", "F := 2 * A + ExitCode", "tested"),
    ],
)
def test_what_a_units_user_can_change_stops_a_proof(offered, body, verdict):
    doubling = load_text(f"""unit U; interface {offered} function F(A: Byte): Integer;
      implementation function F; begin {body} end; end.""")
    port = module("err = 0\ndef f(a): return 2 * a")
    assert tornei.verify(doubling.routine("F"), port.f).verdict == verdict


@pytest.mark.parametrize(
    ("stop", "verdict"),
    [("sys.exit(1)", "proved"), ("1 // 0", "proved"), ("sys.exit(2)", "differs"), ("x", "differs")],
)
def test_not_every_error_matches_a_halt(stop, verdict):
    halting = unit("function F(A: Byte): Byte; begin if A = 7 then Halt(1); F := A end;")
    port = module(f"import sys\ndef f(a): return {stop} if a == 7 else a")
    assert tornei.verify(halting.routine("F"), port.f).verdict == verdict


@pytest.mark.parametrize(
    ("setting", "verdict"),
    [
        ("Y = [date.today().year]", "tested"),
        ("Y = []\nfor _ in 'ab': Y.append(random.random())", "tested"),
        ("Y = list({'a', 'b'})", "tested"),
        ("def year(): return date.today().year\nX = year()\nY = [X]", "tested"),
        ("Y = date.today", "tested"),
        ("from sys import argv as Y", "tested"),
        ("Y = [date(2000, 1, 1).year]\nZ = random.random()", "proved"),
        ("Y = {'a', 'b'}\nif __name__ == '__main__': Y = input()", "proved"),
    ],
)
def test_what_a_module_computes_on_import_is_screened(files, setting, verdict):
    port = f"import random\nfrom datetime import date\n{setting}\ndef f(a): return a * bool(Y)"
    files(a_pas="var A: Byte; begin Readln(A); Writeln(A) end.", a_py=port)
    assert tornei.verify("a.pas", "a.py:f").verdict == verdict


def test_inputs_that_a_program_refuses_by_a_rule_of_its_own_are_left_out():
    gap = load_text("""var A, B: Byte;
      begin Readln(A); repeat Readln(B) until B > A; Writeln(B - A) end.""")
    assert tornei.verify(gap, lambda a, b: b - a, samples=50, timeout=1).verdict == "tested"
    assert tornei.verify(gap, lambda a, b: min(b - a, 9), samples=50).verdict == "differs"


def test_a_function_that_prints_may_leave_out_the_prompts():
    double = load_text("var A: Byte; begin Write('A? '); Readln(A); Writeln(2 * A) end.")
    assert tornei.verify(double, lambda a: print(2 * a)).verdict == "proved"
    assert tornei.verify(double, lambda a: print(2 * a % 256)).input == [128]


@pytest.mark.parametrize("size", [3, 7])
def test_a_size_at_which_the_pascal_stops_is_not_passed_over(size):
    stops = load_text(COUNTED % f"if N = {size} then RunError(5); {LARGEST}")
    assert tornei.verify(stops, max, samples=50).input[0] == size


def test_two_arrays_are_tried_with_unequal_lengths():
    ends = unit("""type L = array[1..9] of Integer; function F(A, B: L; N, M: Integer): Boolean;
      begin F := A[N] < B[M] end;""").routine("F")
    assert tornei.verify(ends, lambda a, b, n, m: a[m - 1] < b[n - 1], samples=50).difference
    assert tornei.verify(ends, lambda a, b, n, m: a[-1] < b[-1], samples=50).verdict == "proved"


@pytest.mark.parametrize(
    ("change", "read", "verdict"),
    [("P^", "K", "tested"), ("K", "P^", "tested"), ("J", "K", "proved")],
)
def test_a_global_may_be_changed_or_read_through_a_pointer(change, read, verdict):
    sharing = load_text(f"""unit U; interface procedure S; function F(A: Byte): Word;
      implementation var J, K: Byte; P: ^Byte; procedure S; begin {change} := 1 end;
      function F; begin F := A + {read} end; begin P := @K end.""")
    assert tornei.verify(sharing.routine("F"), lambda a: a).verdict == verdict


def test_a_branch_that_reads_more_than_was_guessed_stops_a_proof(files):
    files(
        a_pas="var A, B: Byte; begin Readln(A); B := A; if A > 99 then Readln(B); Writeln(B) end.",
        reads_py="a = int(input())\nprint(int(input()) if a > 99 else a)",
        lazy_py="print(int(input()))",
    )
    assert tornei.verify("a.pas", "reads.py").verdict == "tested"
    assert tornei.verify("a.pas", "reads.py", "?100..109 ?").verdict == "proved"
    assert repeats(tornei.verify("a.pas", "lazy.py"))


def test_a_size_at_which_nothing_is_written_repeats(files):
    files(a_pas=COUNTED % f"if N = 1 then Halt; {LARGEST}")
    assert repeats(tornei.verify("a.pas", "builtins:max"))


@pytest.mark.parametrize(("kind", "verdict"), [("string[9]", "differs"), ("string", "proved")])
def test_a_script_must_cut_a_text_as_the_pascal_does(files, kind, verdict):
    files(a_pas=f"var S: {kind}; begin Readln(S); Writeln(S) end.", a_py="print(input())")
    assert tornei.verify("a.pas", "a.py", samples=50).verdict == verdict


def test_a_port_may_still_call_the_pascal(tmp_path):
    (tmp_path / "u.pas").write_text(
        "unit u; interface implementation "
        "function Half(N: Integer): Integer; begin Half := N div 2 end; end."
    )
    half = tornei.load(tmp_path / "u.pas").routine("Half")
    assert tornei.verify(half, lambda n: half(n), samples=50).verdict == "tested"
