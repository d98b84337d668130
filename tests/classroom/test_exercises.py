"""Exercises other than the goals: numbers, lists, digits and words, in Pascal and in Python."""

import shlex

import pytest
from classroom.labelled import (
    BITS,
    CASES,
    EVENS,
    FACTORIAL,
    LARGEST,
    LIST,
    PARITY,
    PRIMES,
    STATUSES,
    SUM,
    VARIABLES,
)
from classroom.labelled_python import SCRIPTS
from classroom.models import (
    binary,
    capitals,
    circle,
    distance,
    evens_and_odds,
    factorial,
    grade,
    is_even,
    primes,
    total,
    words_backwards,
)

from tornei import check
from tornei.classroom.doubts import parse_lapse
from tornei.classroom.grading import row_of
from tornei.classroom.options import Options, parse_meaning, parse_range
from tornei.classroom.table import partings
from tornei.proof.selection import Selection


@pytest.mark.parametrize("name", CASES)
def test_a_program_gets_its_label(row, name):
    found = row(*CASES[name])
    assert found.status in STATUSES[name.split()[0]], (found.reason, found.answer, found.failure)


@pytest.mark.parametrize("name", SCRIPTS)
def test_python_gets_its_label(row, name):
    found = row(*SCRIPTS[name])
    assert found.status in STATUSES[name.split()[0]], (found.reason, found.answer, found.failure)


def test_the_row_quotes_the_pupil(row):
    assert row(*CASES["right words"]).answer == '"Prime" = True, "No" = False'
    found = row("max", None, f"{LARGEST} Writeln('Best: ', a[k]); Write('Half: ', a[k] / 2:0:1)")
    assert (found.answer, found.unchecked) == ('max is "Best: _"', ['"Half: _"'])


def test_the_row_quotes_words_that_were_not_checked(row):
    found = row(total, "1..9", f"{SUM} Writeln(s); if s > 20 then Write('A lot') else Write('Few')")
    assert {*found.unchecked} == {'"A lot"', '"Few"'}


def test_an_input_that_does_not_suit_is_shown_as_it_was_worked_out(row):
    found = row(lambda n: n % 9, None, "print(sum(map(int, input())) % 9)")
    assert (found.status, found.options) == ("unclear", '--input "?"')
    values = pasted(found.advice)["values"]
    assert row(lambda n: n % 9, values, "print(sum(map(int, input())) % 9)").status == "proved"


def test_the_failing_input_shows_the_fault_as_it_is_printed(row):
    def shown(*arguments):
        failure = row(*arguments).failure
        return failure.input, failure.printed, failure.due

    code = "Readln(n); if n = 9 then Write('Invalid') else if n < 5 then Write('fail') else"
    code += " if n < 8 then Write('pass') else Write('merit')"
    assert shown(grade, "0..9", code) == ([9], '"Invalid"', '"merit"')
    code = "Readln(n); if n < 5 then Write('bad') else Write('good')"
    assert shown(grade, "0..8", code)[0] == [8]
    assert shown(circle, "1..9", "Readln(n); Write(n * n * 22 / 6:0:1)")[:2] == ([1], "3.7")
    assert shown(binary, "1..9", f"{BITS} for i := 1 to k do Write(a[i])") == ([2], "01", "10")
    code = "Readln(t); for i := 1 to Length(t) do begin Write(t[i]); Write(UpCase(t[i])) end"
    assert shown(capitals, None, code) == (["aa"], "aAaA", "AA")
    numbers, printed, due = shown("max", None, "print(max(input().split()))")
    assert (printed, due) == (max(map(str, numbers)), str(max(numbers))) and printed != due


def test_a_range_that_was_cut_short_is_named_and_is_no_proof(row):
    found = row(lambda n: n > 0, None, "def f(n):\n    return 0 < n < 10**6")
    assert found.status == "tested" and "..1000;" in found.remarks[0]


def test_a_list_of_varying_length_gets_advice_that_holds_on_every_input(row):
    code = f"Readln(n); Write('All '); {PRIMES.format(2)};\n"
    code += f"Writeln; Write('Odd '); {PRIMES.format(3)}"
    choice = Selection.parse(next(iter(row(primes, "1..40", code).choices)))
    assert row(primes, "1..40", code, results=choice).status == "proved"


def test_an_overflow_is_named_and_left_out(row):
    found = row(factorial, None, f"{FACTORIAL} Write(s)")
    assert (found.status, found.checked) == ("proved", "every input of 1 value in 0..7")
    assert "overflows from 8" in found.remarks[0]


def test_an_overflow_within_the_stated_range_is_left_out_too(row):
    found = row(factorial, "0..10", f"{FACTORIAL} Write(s)")
    assert found.status == "tested" and "overflows from 8" in found.remarks[0]


@pytest.mark.parametrize(
    ("yes", "no"),
    [("Ja", "Nein"), ("par", "impar"), ("it is even", "it is odd"), ("genap", "bukan ganjil")],
)
def test_exchanged_words_do_not_pass(row, yes, no):
    assert row(is_even, "0..20", PARITY.format(yes, no)).status == "proved"
    assert row(is_even, "0..20", PARITY.format(no, yes)).status == "unclear"


def test_an_extended_is_right_to_the_digits_that_it_shows(tmp_path):
    (path := tmp_path / "p.pas").write_text(
        "{$mode fpc} var n: Integer; begin Readln(n); Write(Exp(Ln(n) * 2):0:0) end."
    )
    assert row_of(path, Options(lambda n: n * n, parse_range("1..30"))).status == "proved"


def test_answers_under_each_other_s_words_do_not_pass(row, tmp_path):
    code = "Readln(x, y); Writeln('{} ', x * y); Writeln('{} ', 2 * (x + y))"
    wordy = "Readln(x, y); Write('The {} for ', x, ' is ', x * y, ', {} ', 2 * (x + y), ' cm')"
    after = "Readln(x, y); Write(x * y, ' {}, ', 2 * (x + y), ' {}')"
    model = code.format("Area", "Perimeter")
    (table := tmp_path / "cases.csv").write_text(
        "a,b,answer area,answer perimeter\n3,5,15,16\n2,7,14,18\n1,1,1,4\n"
    )
    for expect, values in ((model, "1..9"), (table, None)):
        assert row(expect, values, code.format("The area:", "Around:")).status in STATUSES["right"]
        assert row(expect, values, code.format("Perimeter:", "Area:")).status == "unclear"
        assert row(expect, values, code.format("Area:", "Area:")).status == "unclear"
        assert row(expect, values, wordy.format("perimeter", "area")).status == "unclear"
        assert row(expect, values, after.format("area", "perimeter")).status in STATUSES["right"]
        assert row(expect, values, after.format("perimeter", "area")).status == "unclear"


def test_words_that_fit_on_one_reading_are_not_taken_as_exchanged(row):
    code = "Readln(n); Write({}n div 60, ' hours and ', n mod 60, ' minutes')"
    model = code.format("")
    assert row(model, "0..200", code.format("n, ' minutes is ', ")).status == "proved"


def test_the_row_names_an_input_that_an_option_let_it_refuse(row):
    found = row(*CASES["unclear refuses some pairs"], input="?*2")
    assert found.status == "proved" and "asks for more on" in found.remarks[0]


def test_a_script_that_splits_its_line_fails_within_the_range(row):
    assert min(row("max", "1..99", "print(max(input().split()))").failure.input) >= 1


def test_words_that_never_vary_are_shown_as_printed(row):
    assert row(*CASES["wrong always the same words"]).failure.printed == '"_ is prime"'


def test_a_table_of_numbers_may_meet_a_script_that_reads_texts(row, tmp_path):
    (table := tmp_path / "cases.csv").write_text("numbers,answer\n1 2 3,6\n4 4 1,9\n")
    assert row(table, None, "print(input('a: ') + input('b: '))").status == "unclear"


def test_the_teacher_may_say_what_words_mean(row):
    means = {"tek": "false"}
    assert row(is_even, "0..20", PARITY.format("cift", "tek"), means=means).status == "proved"
    assert row(is_even, "0..20", PARITY.format("tek", "cift"), means=means).status == "differs"


def test_the_teacher_may_say_which_number_means_none(row):
    found = row(*SCRIPTS["unclear a number for no position"])
    again = row(*SCRIPTS["unclear a number for no position"], **pasted(found.advice))
    assert again.status in STATUSES["right"]


def test_words_that_the_class_uses_the_other_way_round_do_not_pass(tmp_path):
    wordings = ("cift", "tek"), ("Sayi cift", "Sayi tek"), ("tek sayi", "cift sayi")
    wordings += (("tek degil", "cift degil"),)
    for at, words in enumerate(wordings):
        (tmp_path / f"{at}.pas").write_text(f"{VARIABLES} begin {PARITY.format(*words)} end.")

    def statuses(paths, **options):
        return [row.status for row in check(paths, is_even, values="0..20", **options).rows]

    assert statuses(tmp_path) == ["proved", "proved", "unclear", "proved"]
    assert statuses([tmp_path / "0.pas", tmp_path / "2.pas"]) == ["unclear", "unclear"]
    assert statuses(tmp_path / "2.pas", means="tek sayi=False") == ["differs"]


def test_each_range_of_the_input_is_kept_whole(row):
    code = "Readln(x, y); Write(x + y + Ord(y = 1900))"
    assert row(lambda a, b: a + b, None, code, input="?1..12 ?1..2100").status == "differs"
    code = "repeat Readln(x) until x in [1..12]; Readln(y); Write(x + y + Ord(y = 1900))"
    assert row(lambda a, b: a + b, None, code).status == "differs"


def test_a_blank_too_many_is_shown_as_one(row):
    found = row(words_backwards, None, "def f(t):\n    return ' '.join(t.split()[::-1]) + ' '")
    assert partings(found.failure)[0].first == "(a blank)"


def test_an_input_with_no_wildcard_is_an_example(row):
    found = row("max", None, f"{LARGEST} Write(a[k])", input="3 5 1 4")
    assert (found.status, found.checked) == ("proved", "every input of 3 values")
    tally = "Readln(t); for c := '{}' to '9' do for i := 1 to 3 do if t[i] = c then Write(c)"
    assert row("sort", None, tally.format(0), input="314").status == "proved"
    assert row("sort", None, tally.format(1), input="314").status == "differs"


def test_a_value_that_is_lost_in_a_copy_is_no_overflow(tmp_path):
    (path := tmp_path / "p.pas").write_text(
        "var a, b: Longint; m: Integer;"
        "begin Readln(a, b); if a > b then m := a else m := b; Write(m) end."
    )
    assert row_of(path, Options("max")).status == "differs"


def test_the_model_may_read_its_input_in_another_way(row):
    model = "Readln(x); while x <> 0 do begin s := s + x; Readln(x) end; Writeln('Total: ', s)"
    assert row(model, "1..9", f"{SUM} Write(n, ' values make ', s)").status in STATUSES["right"]
    assert row(model, "1..9", f"{SUM} Write(s - Ord(n = 3))").failure.input == [3, 1, 2, 3]


def test_a_model_s_answer_has_the_parts_that_small_values_do_not_show(row):
    code = "Readln(n); Write(n div {}, ' boxes and ', n mod 100, ' loose')"
    model = code.format(100)
    assert row(model, "0..5000", code.format(100)).status == "proved"
    assert row(model, "0..5000", code.format("100 mod 12")).status == "differs"


def test_a_model_that_overflows_blames_nobody(tmp_path):
    for name, kind in (("model", "Integer"), ("pupil", "Longint")):
        (tmp_path / f"{name}.pas").write_text(
            f"var n, i, s: {kind}; begin {FACTORIAL} Write(s) end."
        )
    options = Options(tmp_path / "model.pas", parse_range("1..10"))
    assert row_of(tmp_path / "pupil.pas", options).status == "proved"


def test_the_words_beside_a_model_s_value_are_due_too(row):
    code = "Readln(x, y); r := (x + y) / 2; Writeln(r:0:1);"
    code += "if r {} 5 then Write('{}') else Write('{}')"
    model = code.format(">=", "pass", "fail")
    assert row(model, "0..10", code.format(">=", "good", "bad")).status == "proved"
    assert row(model, "0..10", code.format(">", "good", "bad")).status == "differs"


@pytest.mark.parametrize("value", ["", "Writeln('Pay ', 2 * n);"])
def test_a_model_s_words_may_change_only_on_large_values(row, value):
    code = f"Readln(n); {value} if n {{}} 200 then Write('Sent free') else Write('Post is extra')"
    model = code.format(">")
    assert row(model, "1..500", code.format(">")).status == "proved"
    assert row(model, "1..500", code.format(">=")).failure.input == [200]


def test_the_numbers_in_a_model_s_words_are_due_too(row):
    code = "Readln(n); if n {} 5 then Write('Group 1') else Write('Group 2')"
    model = code.format("<")
    assert row(model, "1..9", code.format("<")).status == "proved"
    assert row(model, "1..9", code.format("<=")).failure.input == [5]


def pasted(advice):
    """Turn options as a row spells them into those of `Options`."""
    name, value = [
        *shlex.split(advice.replace("=", " ", 1) if "--results" in advice else advice),
        "",
    ][:2]
    if name == "--means":
        return {"means": dict([parse_meaning(value)])}
    if name == "--accept":
        return {"accept": frozenset([parse_lapse(value)])}
    if name == "--results":
        return {"results": Selection.parse(value)}
    return {"distinct": True} if name == "--distinct" else {name[2:]: value}


SORT = "for i := 1 to n do for j := i to n do if a[j] < a[i] then begin x := a[i]; a[i] := a[j]; a[j] := x end;"  # noqa: E501
ADVISED = {
    "words for a zero": (
        distance,
        "1..5",
        "Readln(x, y); if x = y then Write('the same') else Write(Abs(x - y), ' apart')",
    ),
    "a start value": (
        "min",
        None,
        f"{LIST} s := 9999; for i := 1 to n do if a[i] < s then s := a[i]; Write(s)",
    ),
    "a refusal": ("max", None, f"{LARGEST} if a[k] < 0 then Write('Too low') else Write(a[k])"),
    "a narrower range": CASES["unclear refuses the lowest value"],
    "refused pairs": CASES["unclear refuses some pairs"],
    "a count from 0": CASES["unclear takes one value too many"],
    "whole numbers": CASES["unclear reads whole numbers only"],
    "a sum in a Byte": (total, "0..99", f"{LIST} for i := 1 to n do Inc(b, a[i]); Write(b)"),
    "an overflow": CASES["unclear overflows on most of the range"],
    "a yes that sounds like a no": (is_even, "0..20", PARITY.format("no remainder", "remainder")),
    "two counts": (evens_and_odds, "1..50", f"{EVENS} Write('odd ', y, ' even ', x)"),
    "ties": (
        "max",
        None,
        "Readln(x, y, k); if (x = y) or (y = k) or (x = k) then Write('No ties, please') else"
        " if (x > y) and (x > k) then Write(x) else if y > k then Write(y) else Write(k)",
    ),
    "a value among others": (
        "max",
        None,
        f"{LIST} {SORT} Writeln('Top ', a[n]); Write('Low ', a[1])",
    ),
    "the last of several": CASES["unclear running totals with no last word"],
    "the first of several": CASES["unclear claims each common divisor"],
    "a list among others": (
        "sort",
        None,
        f"{LIST} {SORT} Write('All '); for i := 1 to n do Write(a[i]:7); Writeln;"
        "Write('But one '); for i := 2 to n do Write(a[i]:7)",
    ),
    "the middle last": (
        "sort",
        None,
        f"n := 3; Readln(a[1], a[2], a[3]); {SORT} Write(a[1]:7, a[3]:7, a[2]:7)",
    ),
}


@pytest.mark.parametrize("name", ADVISED)
def test_the_advice_passes_a_right_program(row, name):
    expect, values, code = ADVISED[name]
    found = row(expect, values, code)
    assert found.status == "unclear"
    options = pasted(found.advice.split(" or ")[0])
    again = row(expect, options.pop("values", values), code, **options)
    assert again.status in STATUSES["right"], (found.advice, again.reason, again.failure)
