"""Routines that compute: sampling must find the faults of real ports, and invent none."""

import calendar

import pytest

import tornei
from tornei.program import load_text

UNIT = load_text("""
type Date = record Year: Integer; Month, Day: Byte end;
function DaysIn(M, Y: Integer): Integer;
begin
  case M of
    4, 6, 9, 11: DaysIn := 30;
    2: if (Y mod 4 = 0) and ((Y mod 100 <> 0) or (Y mod 400 = 0)) then DaysIn := 29
       else DaysIn := 28
  else DaysIn := 31
  end
end;
function Valid(D, M, Y: Integer): Boolean;
begin
  Valid := (Y >= 1583) and (Y <= 9999) and (M in [1..12]) and (D >= 1) and (D <= DaysIn(M, Y))
end;
procedure NextDay(var D: Date);
begin
  with D do
    if Day < DaysIn(Month, Year) then Inc(Day) else begin Day := 1; Month := Month mod 12 + 1 end
end;
function Scaled(X: Real; N: Integer): Real; begin Scaled := X * N end;
function Distance(X, Y: Real): Real; begin Distance := Sqrt(X * X + Y * Y) end;
function Power(X: Real; N: Integer): Real;
var I: Integer; P: Real;
begin P := 1; for I := 1 to N do P := P * X; Power := P end;
function Same(N: LongInt): LongInt; begin Same := N end;
function IsNumber(S: string): Boolean;
var I: Integer;
begin
  IsNumber := S <> '';
  for I := 1 to Length(S) do if not (S[I] in ['0'..'9']) then IsNumber := False
end;
function IsIsbn(S: string): Boolean;
var I, Sum: Integer;
begin
  IsIsbn := False;
  if Length(S) <> 10 then Exit;
  Sum := 0;
  for I := 1 to 10 do
    if S[I] in ['0'..'9'] then Sum := Sum + (11 - I) * (Ord(S[I]) - 48)
    else if (I = 10) and (S[I] = 'X') then Sum := Sum + 10
    else Exit;
  IsIsbn := Sum mod 11 = 0
end;
begin end.""")

WRONG_LEAP_RULES = {
    "no_centuries": lambda year: year % 4 == 0,
    "no_fourth_century": lambda year: year % 4 == 0 and year % 100 != 0,
}


def days_in(month, year, is_leap):
    return 28 + is_leap(year) if month == 2 else 30 if month in (4, 6, 9, 11) else 31


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("is_leap", WRONG_LEAP_RULES.values(), ids=WRONG_LEAP_RULES)
def test_a_fault_that_needs_three_values_at_once_is_found(is_leap, seed):
    def valid(d, m, y):
        return 1583 <= y <= 9999 and 1 <= m <= 12 and 1 <= d <= days_in(m, y, is_leap)

    def next_day(d):
        if d.day < days_in(d.month, d.year, is_leap):
            return d.year, d.month, d.day + 1
        return d.year, d.month % 12 + 1, 1

    day, month, year = tornei.verify(UNIT.routine("Valid"), valid, seed=seed).input
    assert (day, month) == (29, 2) and is_leap(year) != calendar.isleap(year)
    year, month, day = tornei.verify(UNIT.routine("NextDay"), next_day, seed=seed).input
    assert (day, month) == (28, 2) and is_leap(year) != calendar.isleap(year)


def test_an_integer_beside_a_real_stays_an_integer():
    assert (
        tornei.verify(UNIT.routine("Scaled"), lambda x, n: x * n, samples=3000).verdict == "tested"
    )


def test_a_formula_is_not_failed_at_the_end_of_the_reals():
    distance, port = UNIT.routine("Distance"), lambda x, y: (x * x + y * y) ** 0.5
    assert tornei.verify(distance, port, samples=3000).verdict == "tested"
    assert tornei.verify(distance, port, "x=?0..1e30 y=0").verdict == "differs"


def test_reals_that_are_about_to_underflow_agree():
    found = tornei.verify(UNIT.routine("Power"), pow, "x=0.6 n=?1400..1500")
    assert (found.verdict, found.cases) == ("tested", 101)


def test_the_tolerance_does_not_swallow_a_slip_in_an_integer():
    found = tornei.verify(UNIT.routine("Same"), lambda n: n - 1.0 if n > 2e9 else n * 1.0)
    assert found.input == [2_000_000_001]


def test_a_stray_character_among_digits_is_tried():
    def is_number(s):
        return s.isascii() and s.strip("_") == s and s.replace("_", "").isdigit()

    assert "_" in tornei.verify(UNIT.routine("IsNumber"), is_number).input[0]


def test_a_string_of_a_fixed_form_is_reached():
    def is_isbn(s):
        weighted = (int(digit) * (10 - at) for at, digit in enumerate(s))
        return len(s) == 10 and s.isdigit() and sum(weighted) % 11 == 0

    assert tornei.verify(UNIT.routine("IsIsbn"), is_isbn).input[0].endswith("X")
