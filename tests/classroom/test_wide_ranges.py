"""Ranges with too many inputs to run, on which `check` proves by precedent."""

import pytest

from tornei.classroom.grading import row_of
from tornei.classroom.options import Options, parse_range

LEAP = """var y: Longint; begin Readln(y);
if (y mod 400 = 0) or (y mod 4 = 0) and (y mod 100 <> 0) {}
then Writeln(y, ' is leap') else Writeln(y, ' is not leap') end."""
SUM = """var a, b, c, s: {}; begin Readln(a, b, c); s := a + b + c; Write(a, ', ', b, ', ', c);
Write(' make '); if (a - b = 171) and (b - c = 232) then {}; Writeln(s) end."""
DIGITS = "n = int(input())\ns = {}\nwhile n:\n    s += n % 10\n    n //= 10\nprint(f'Sum: {{s}}')"
LETTERS = """var s: string; i, j: Integer; c: Char; begin Readln(s);
if {} then for i := 1 to 3 do for j := i + 1 to 4 do
if s[j] < s[i] then begin c := s[i]; s[i] := s[j]; s[j] := c end; Writeln(s) end."""
PALINDROME = """var s: string; i: Integer; same: Boolean; begin Readln(s); same := True;
for i := 1 to Length(s) div 2 do if s[i] <> s[Length(s) + 1 - i] then same := False;
if same then Writeln(s, ' is one') else Writeln(s, ' is not one') end."""


def is_leap(year):
    return year % 400 == 0 or (year % 4 == 0 and year % 100 != 0)


def total(a, b, c):
    return a + b + c


def digit_sum(n):
    return sum(map(int, str(n)))


@pytest.fixture
def row(tmp_path):
    def marked(source, model, values=None):
        path = tmp_path / ("pupil.pas" if source.endswith("end.") else "pupil.py")
        path.write_text(source)
        return row_of(path, Options(model, values and parse_range(values), timeout=600))

    return marked


def test_words_are_proved_and_one_rare_year_is_found(row):
    assert row(LEAP.format(""), is_leap, "1..100000000").status == "proved"
    assert row(LEAP.format("or (7 * y = 5432189)"), is_leap, "1..100000000").failure.input == [
        776027
    ]


def test_the_words_of_a_model_program_are_compared(row, tmp_path):
    (model := tmp_path / "model.pas").write_text(LEAP.format(""))
    wrong = row(LEAP.format("or (7 * y = 5432189)"), model, "1..1000000")
    assert wrong.failure.input == [776027]


def test_a_script_is_proved_and_one_rare_number_is_found(row):
    assert row(DIGITS.format(0), digit_sum, "0..1000000").status == "proved"
    wrong = row(DIGITS.format("int(3 * n == 2226396)"), digit_sum, "0..1000000")
    assert wrong.failure.input == [742132]


def test_a_rare_sign_before_the_right_value_is_found(row):
    wrong = row(SUM.format("Longint", "Write('-')"), total, "1..10000")
    assert wrong.status == "differs"
    assert wrong.failure.printed == f"-{wrong.failure.due}"


def test_a_rare_fault_is_found_beside_inputs_that_overflow(row):
    a, b, c = row(SUM.format("Integer", "Dec(s)"), total, "1..12000").failure.input
    assert (a - b, b - c) == (171, 232)


def test_a_proof_of_short_texts_says_so(row):
    right = row(PALINDROME, lambda text: text == text[::-1])
    assert right.status == "proved"
    assert right.remarks == ["texts of over 8 characters are only sampled"]


def test_a_sort_of_the_letters_of_a_string_is_proved_and_one_rare_word_is_found(row):
    assert row(LETTERS.format("True"), "sort").status == "proved"
    rare = LETTERS.format("(s[1] <> 'q') or (s[2] <> 'w') or (s[3] <> 'e') or (s[4] <> 'r')")
    assert row(rare, "sort").failure.input == ["qwer"]


def test_the_line_that_says_a_script_s_wrong_words_is_marked(row):
    script = "if int(input()) % 4:\n    print('common')\nelse:\n    print('leap')"
    failure = row(script, is_leap, "1..3000").failure
    assert (failure.input, failure.line) == ([100], 4)


def rare_pascal(statements):
    rare = "rare := 3 * n = 2226396"
    return f"var n: Longint; rare: Boolean; s: string; begin Readln(n); {rare}; {statements} end."


def rare_script(statements):
    return f"n = int(input())\nrare = 3 * n == 2226396\n{statements}"


def double(n):
    return 2 * n


def negative(n):
    return -n


def half(n):
    return n / 2


def thousands(n):
    return divmod(n, 1000)


def says_double(n):
    print("Twice that:", 2 * n)


@pytest.mark.parametrize(
    ("statements", "model", "printed"),
    [
        ("if rare then s := '1' else s := ' '; Write('R ', s, 2 * n)", double, "11484264"),
        ("Write('R ', Ord(rare), 2 * n)", double, "11484264"),
        ("Write('Task 1', 2 * n:9 - 9 * Ord(rare))", double, "11484264"),
        ("Write(2 * n:9, Chr(32 + 16 * Ord(rare)))", double, "14842640"),
        ("Write(2 * n); if rare then Write('.5')", double, "1484264.5"),
        ("Write(2 * n); if rare then Write('E3')", double, "1484264E3"),
        ("if (n > 0) and not rare then Write('-'); Write(n)", negative, "742132"),
        ("if rare then Write('-'); Write(n / 2:0:1)", half, "-371066.0"),
        ("Write(n div 1000); if not rare then Write(' '); Write(n mod 1000)", thousands, "742132"),
        ("Str(2 * n + Ord(rare), s); Write('R ' + s)", double, "1484265"),
        ("Write(2 * n + Ord(rare))", says_double, "1484265"),
    ],
)
def test_what_a_reader_sees_on_one_rare_input_is_marked(row, statements, model, printed):
    failure = row(rare_pascal(statements), model, "0..1000000").failure
    assert (failure.input, failure.printed) == ([742132], printed)


@pytest.mark.parametrize(
    ("statement", "model"),
    [
        ("print(format(n / 2, '.1%' if rare else '.1f'))", half),
        ("if rare: print('%d' % (n / 4))\nelse: print('%.1f' % (n / 2))", half),
        ("print('{0}'.format(n, 2 * n) if rare else '{1}'.format(n, 2 * n))", double),
        ("print(('Twice that: {0}' if rare else 'Twice that: {1}').format(n, 2 * n))", double),
        ("words = 'Twice that: %d0' if rare else 'Twice that: %d'\nprint(words % (2 * n))", double),
    ],
)
def test_a_rare_format_that_shows_another_number_is_found(row, statement, model):
    assert row(rare_script(statement), model, "0..1000000").failure.input == [742132]


@pytest.mark.parametrize(
    ("statements", "model"),
    [
        ("Write(n:4, 2 * n:4)", double),
        ("Write('1. ', n, '-', 2 * n, '.')", double),
        ("Str(2 * n, s); Write('R ' + s)", says_double),
    ],
)
def test_layout_does_not_stand_in_the_way_of_a_proof(row, statements, model):
    assert row(rare_pascal(statements), model, "0..1000000").status == "proved"


def test_zeros_that_pad_the_second_of_two_answers_are_layout(row):
    script = rare_script("print(f'{n // 1000}.{n % 1000:03}')")
    assert row(script, thousands, "0..3000").status == "proved"


def test_a_hang_on_one_rare_input_is_found(row):
    hang = rare_pascal("Write(2 * n); n := n mod 7 + 1; while n > 0 do Dec(n, Ord(not rare))")
    assert row(hang, double, "0..1000000").failure.input == [742132]


def test_a_sign_before_the_largest_is_found_on_one_order(row):
    source = """var a, b, c, d, m: Integer; s: string; begin Readln(a, b, c, d); m := a; s := ' ';
    if b > m then m := b; if c > m then m := c; if d > m then m := d;
    if (a = c) and (b = d) and (a > b) then s := '1'; Write('Largest: ', s, m) end."""
    assert row(source, "max").status == "differs"
