"""A whole program as the model: every part of its output that depends on the data is due."""

import pytest
from classroom.labelled import LIST, STATUSES, SUM

from tornei.classroom.doubts import Lapse

UNTIL_ZERO = "Readln(x); while x <> 0 do begin s := s + x; Inc(k); Readln(x) end;"
EACH = "for i := 1 to n do"
ODD_AND_EVEN = f"{LIST} Write('Even'); {EACH} if {{}} then Write(a[i]:3); Writeln; Write('Odd'); {EACH} if {{}} then Write(a[i]:3)"  # noqa: E501

# The range, a program with blanks, what the model has in them, and what a wrong program has.
EXERCISES = {
    "a count before a sentinel": (
        "1..9",
        UNTIL_ZERO + "Writeln('Sum ', s); Write('Count ', {})",
        ["k"],
        ["k + 1"],
    ),
    "a list backwards beside its sum": (
        "1..9",
        SUM + "for i := n downto 1 do Write(a[{}]:3); Writeln; Write('Sum ', s)",
        ["i"],
        ["n + 1 - i"],
    ),
    "two values exchanged beside their sum": (
        "0..9",
        "Readln(x, y); if x = 0 then Write('Too small') else"
        " begin Writeln('a ', y); Writeln('b ', {}); Write('Sum ', x + y) end",
        ["x"],
        ["y"],
    ),
    "words in the line of a value": (
        "0..23",
        "Readln(n); Write((n + 11) mod 12 + 1); if n {} 12 then Write(' PM') else Write(' AM')",
        [">="],
        [">"],
    ),
    "words that it writes only at times": (
        "1..99",
        "Readln(n); Writeln('Pay ', 2 * n); if n {} 70 then Write('Sent free')",
        [">="],
        [">"],
    ),
    "words beside a list": (
        "1..30",
        f"Readln(n); {EACH} if n mod i = 0 then begin Write(i:3); Inc(k) end; Writeln;"
        "if k {} 2 then Write('prime') else Write('composite')",
        ["="],
        ["<="],
    ),
    "words in place of some of a list": (
        "1..20",
        f"Readln(n); {EACH} if i mod {{}} = 0 then Writeln('Both') else"
        " if i mod 2 = 0 then Writeln('Two') else if i mod 3 = 0 then Writeln('Three')"
        " else Writeln(i)",
        ["6"],
        ["12"],
    ),
    "words for each value": (
        "1..9",
        f"{LIST} {EACH} if a[i] {{}} 5 then Writeln(a[i], ' passed') else Writeln(a[i], ' failed')",
        [">="],
        [">"],
    ),
    "words after each number of a count": (
        "1..20",
        f"Readln(n); {EACH} begin Write(i); if i mod {{}} = 0 then Writeln(' is even') else Writeln(' is odd') end",  # noqa: E501
        ["2"],
        ["4"],
    ),
    "a plural after each number of a countdown": (
        "1..12",
        "n = int(input())\nfor i in range(n, 0, -1):\n    print(i, 'jar' if {} == 1 else 'jars')",
        ["i"],
        ["n"],
    ),
    "words after each value, and then the largest": (
        "1..40",
        "v = [int(input()) for _ in range(int(input()))]\n"
        "for x in v:\n    print(x, 'hot' if x {} 25 else 'mild')\nprint('Highest', max(v))",
        [">"],
        [">="],
    ),
    "one grade, and not each that is reached": (
        "0..99",
        "p = int(input())\nprint(2 * p, 'points:', end=' ')\nif p > 79: print('Merit')\n"
        "{} p > 49: print('Pass')\nelse: print('Fail')",
        ["elif"],
        ["if"],
    ),
    "complaints in any combination": (
        "1..99",
        "Readln(n); if n {} 50 then Writeln('Too large'); if Odd(n) then Writeln('Uneven')",
        [">"],
        [">="],
    ),
    "words that are shifted by one": (
        "1..3",
        "Readln(n); case n of {}: Write('Ann has '); {}: Write('Bob has ') else Write('Cy has ')"
        " end; Write(n * n)",
        ["1", "2"],
        ["2", "3"],
    ),
    "a drawing beside a value": (
        "1..7",
        f"Readln(n); {EACH} begin for j := 1 to {{}} do Write('*'); Writeln end; Write(n * n)",
        ["i"],
        ["i - 1"],
    ),
    "two lists": ("1..9", ODD_AND_EVEN, ["not Odd(a[i])", "Odd(a[i])"], ["True", "False"]),
    "a message with an echo": (
        "1..120",
        "Readln(n); if n > 100 then Writeln(n, ' is not valid');"
        "if {} then Write('Months ', 12 * n)",
        ["n <= 100"],
        ["True"],
    ),
}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_model_passes_and_a_slip_in_it_does_not(row, name):
    values, code, right, wrong = EXERCISES[name]
    model = code.format(*right)
    found = row(model, values, model)
    assert found.status in STATUSES["right"], (found.reason, found.failure)
    assert row(model, values, code.format(*wrong)).status in ("differs", "unclear")


@pytest.mark.parametrize(
    ("model", "pupil"),
    [
        (
            "Readln(x, y); if x mod y = 0 then Write(x, ' holds it ', x div y, ' times')"
            " else Write(x, ' is no multiple')",
            "Readln(x, y); if x mod y = 0 then Write('Times: ', x div y) else Write('Sorry')",
        ),
        (
            "Readln(x, y); if x = y then Write('Both ', 2 * x)"
            " else Write('Two ', 2 * x, ' ', 2 * y)",
            "Readln(x, y); Write(2 * x); if x <> y then Write(' ', 2 * y)",
        ),
        (
            "Readln(n); Write(n * n); if n > 5 then Write(' is large') else Write(' is small')",
            "Readln(n); Writeln(n * n); if n > 5 then Write('grande') else Write('piccolo')",
        ),
        ("print(*range(int(input()), 0, -1))", "Readln(n); for i := n downto 1 do Write(i:3)"),
    ],
)
def test_a_right_program_may_have_words_of_its_own(row, model, pupil):
    found = row(model, "1..9", pupil)
    assert found.status in STATUSES["right"], (found.reason, found.failure)


def test_a_model_that_reads_a_text_does_not_ask_for_numbers(row):
    pupil = "def f(text):\n    print(len(text))"
    assert row("print(len(input()))", None, pupil).status in STATUSES["right"]


def test_a_model_that_splits_a_line_into_words_is_given_words(row):
    code = "print('Capitals', sum({} for word in input().split()))"
    model = code.format("word[0].isupper()")
    assert row(model, None, code.format("'A' <= word[0] <= 'Z'")).status in STATUSES["right"]
    assert row(model, None, code.format("word.isupper()")).status == "differs"


def test_exchanged_words_show_beside_a_sentence_that_has_both(row):
    code = "Readln(x, y); if x > y then Write('{} ', x - y) else if x < y then Write('{} ', y - x)"
    model = code.format("Profit:", "Loss:") + " else Write('No profit, no loss')"
    assert row(model, "1..9", code.format("Profit of", "Loss of")).status == "proved"
    assert row(model, "1..9", code.format("Loss of", "Profit of")).status == "unclear"


def test_an_empty_text_is_no_value(row):
    model = "Readln(t); if t[1] = 'a' then Write('None') else Write('Rest ', Copy(t, 2, 1), t[1])"
    pupil = "Readln(t); if t[1] = 'a' then t := ''; Write('Rest ', Copy(t, 2, 1), Copy(t, 1, 1))"
    assert row(model, None, pupil).status != "differs"


def test_a_row_quotes_the_words_that_a_program_does_not_tell_apart(row):
    values, code, right, wrong = EXERCISES["words in the line of a value"]
    pupil = code.format(*wrong).replace("PM", "sera").replace("AM", "mattina")
    found = row(code.format(*right), values, pupil)
    assert found.failure.input == [12] and '"_ PM" and "_ AM"' in found.reason


def test_a_list_and_its_sum_in_the_other_order_are_unclear(row):
    parts = f"{EACH} Write(2 * a[i]:4); Writeln;", "Writeln('Sum ', s);"
    found = row(SUM + "".join(parts), "1..9", SUM + "".join(parts[::-1]))
    assert found.status == "unclear"


def test_a_loop_that_is_proved_by_induction_may_come_before_a_division(row):
    code = """Readln(x, y); if (x > 0) and (y > 0) then begin i := x; j := y;
    while j <> 0 do begin k := i mod j; i := j; j := k end; Writeln(i, ' and ', x div i * y);
    if i = 1 then Write('coprime') end else Write('Error')"""
    assert row(code, None, code).status in STATUSES["right"]


def test_two_loops_under_one_heading_are_one_list(row):
    values, code, right, _ = EXERCISES["two lists"]
    pupil = code.format(*right).replace("Writeln; Write('Odd');", "") + "; Writeln; Write('Odd')"
    assert row(code.format(*right), values, pupil).status == "unclear"


def test_the_model_s_own_words_in_the_wrong_place_are_no_lapse(row):
    values, code, right, wrong = EXERCISES["words in the line of a value"]
    found = row(code.format(*right), values, code.format(*wrong), accept=frozenset(Lapse))
    assert (found.status, found.failure.input) == ("unclear", [12])


def test_to_lack_a_plural_is_no_more_than_unclear(row):
    model = "Readln(n); if n < 4 then Write(n div 2, ' pair') else Write(n div 2, ' pairs')"
    assert row(model, "2..40", "Readln(n); Write(n div 2, ' pairs')").status == "unclear"
