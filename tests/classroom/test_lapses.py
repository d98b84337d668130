"""`--accept` passes a program that is right but for one lapse, and hides no other fault."""

import json

import pytest
from classroom.labelled import EVENS, PRIME, SUM
from classroom.models import circle, contains, evens_and_odds, is_prime, rounded_mean, total
from classroom.test_command import tornei

from tornei.classroom.doubts import Lapse

# A model, a range, a program with a blank, what is right in it, and what is wrong.
PROGRAMS = {
    Lapse.ANSWER_ORDER: (
        evens_and_odds,
        "1..50",
        EVENS + "Write('odd ', y, ' even ', {})",
        ("x", "x mod 4"),
    ),
    Lapse.FEW_DECIMALS: (rounded_mean, "0..10", SUM + "Write({} / n:0:1)", ("s", "s mod 40")),
    Lapse.GROUPING: (
        "Readln(n); for i := 1 to n do Write(i:3); Writeln; for i := 1 to n do Write(i * i:3)",
        "2..6",
        "Readln(n); for i := 0 to 2 * n - 1 do Write((i mod n + 1) * (1 + i div n * (i - n)) mod {}:3)",  # noqa: E501
        ("99", "36"),
    ),
    Lapse.INPUT_ORDER: (
        lambda base, exponent: base**exponent,
        "1..5",
        "Readln(n, x); s := 1; for i := 1 to n do s := s * x; Write({})",
        ("s", "s mod 3000"),
    ),
    Lapse.LABELS: (
        "Readln(x, y); Writeln('Area ', x * y); Write('Perimeter ', 2 * (x + y))",
        "1..9",
        "Readln(x, y); Writeln('Perimeter ', {}); Write('Area ', 2 * (x + y))",
        ("x * y", "x * y mod 81"),
    ),
    Lapse.MISCOUNT: (
        total,
        "1..9",
        "Readln(n); for i := 2 to n do begin Readln(x); s := s + x end; Write({})",
        ("s", "s mod 40"),
    ),
    Lapse.NO_ZEROS: (
        lambda n: (n // 4, n // 2 % 2, n % 2),
        "1..20",
        "Readln(n); k := 4; while k > 0 do begin if n >= k then Writeln({}, ' x ', k);"
        "n := n mod k; k := k div 2 end",
        ("n div k", "n div k mod 5"),
    ),
    Lapse.OTHER_WORDS: (
        lambda n: n * n,
        "1..99",
        "Readln(n); if n = 77 then Writeln('Error'); Write({})",
        ("n * n", "n * n mod 9801"),
    ),
    Lapse.RETURN_TYPE: (
        contains,
        "1..9",
        "def f(v, key):\n    return v.index(key) if key in v{} else False",
        ("", "[:4]"),
    ),
    Lapse.ROUGH_REALS: (circle, "1..20", "Readln(r); Write({} * r * r:0:2)", ("3.14", "3.1")),
    Lapse.SILENCE: (is_prime, "1..60", PRIME + "if {} then Write('prime')", ("p", "p or (n = 49)")),
    Lapse.SPACING: (
        lambda text: text.replace("a", ""),
        None,
        "Readln(t); for i := 1 to Length(t) do if t[i] in [{}] then Write(' ') else Write(t[i])",
        ("'a'", "'a', 'b'"),
    ),
    Lapse.STATE: (
        abs,
        "-9..9",
        "s = 0\ndef f(n):\n    global s\n    s += abs(n){}\n    return s",
        ("", " % 9"),
    ),
}


@pytest.mark.parametrize("lapse", Lapse, ids=lambda lapse: lapse.name)
def test_a_lapse_is_accepted_and_a_fault_beside_it_is_not(row, lapse):
    model, values, code, (right, wrong) = PROGRAMS[lapse]
    unclear = row(model, values, code.format(right))
    assert (unclear.status, unclear.advice) == ("unclear", lapse)
    accepted = row(model, values, code.format(right), accept=frozenset([lapse]))
    assert accepted.status == "tested", accepted.reason
    assert f"accepted: {unclear.reason}" in accepted.remarks
    faulty = row(model, values, code.format(wrong), accept=frozenset([lapse]))
    assert faulty.status in ("differs", "unclear")


def test_a_program_without_the_lapse_is_held_to_the_whole_exercise(row):
    model, values, code, _ = PROGRAMS[Lapse.ROUGH_REALS]
    exact = row(model, values, code.format("Pi"), accept=frozenset(Lapse))
    assert exact == row(model, values, code.format("Pi"))


def test_a_zero_that_is_left_out_hides_no_wrong_words(row):
    code = "Readln(n); Writeln(n div 60, ' h'); if {} then Writeln(n mod 60, ' min');"
    code += "if n {} 120 then Write('long') else Write('short')"
    model, pupil = code.format("True", ">="), code.format("n mod 60 > 0", ">")
    assert row(model, "1..200", pupil, accept=frozenset([Lapse.NO_ZEROS])).failure.input == [120]


@pytest.mark.parametrize(
    "words",
    [
        "if not p then Write('prime')",
        "if p then Write('not prime')",
        "if not p then Writeln('not prime'); Write('prime')",
    ],
)
def test_silence_is_accepted_only_beside_words_for_the_other_answer(row, words):
    found = row(is_prime, "2..60", PRIME + words, accept=frozenset([Lapse.SILENCE]))
    assert found.status == "unclear"


def test_a_pair_of_roots_may_come_backwards(row):
    def roots(a, b, c):
        return sorted({a * c - b, a * c + b}) if b >= 0 else []

    code = "Readln(x, y, k); x := x * k;"
    code += "if y > 0 then Write(x + y, ' or ', x - y) else if y = 0 then Write(x)"
    assert row(roots, "-3..9", code).advice == Lapse.ANSWER_ORDER
    assert row(roots, "-3..9", code, accept=frozenset([Lapse.ANSWER_ORDER])).status == "tested"


def test_the_command_offers_the_option_and_takes_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model.py").write_text("def third(n):\n    return round(n / 3, 2)")
    (tmp_path / "ada.py").write_text("print(f'{int(input()) / 3:.1f}')")
    command = "check", "ada.py", "--expect", "model.py:third", "--values", "1..9"
    assert "if you accept that: --accept few-decimals" in tornei(*command).stdout
    result = tornei(*command, "--accept", "few-decimals", "--json")
    assert (result.exit_code, json.loads(result.stdout)["tally"]) == (0, {"tested": 1})
    result = tornei(*command, "--accept", "decimals")
    assert result.exit_code == 2 and "expected one of answer-order, few-decimals" in result.stderr
