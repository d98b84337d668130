"""Where the values of an input go in an array that has room for more."""

import bisect

import pytest

import tornei
from tornei.program import load_text

UNIT = load_text("""unit Rows; interface implementation
type Row = array[0..20] of Integer;
     Entry = record Key: Integer; Tag: Char end;
     Entries = array[0..9] of Entry;
var Held: Row; Count: Integer;
procedure FromOne(var A: Row; N: Integer); var I, J, T: Integer;
begin for I := 1 to N - 1 do for J := 1 to N - I do
  if A[J] > A[J + 1] then begin T := A[J]; A[J] := A[J + 1]; A[J + 1] := T end end;
procedure FromZero(var A: Row; N: Integer); var I, J, T: Integer;
begin for I := 1 to N - 1 do begin T := A[I]; J := I - 1;
  while (J >= 0) and (A[J] > T) do begin A[J + 1] := A[J]; Dec(J) end; A[J + 1] := T end end;
function Place(const A: Row; N, X: Integer): Integer; var L, H, M: Integer;
begin L := 0; H := N;
  while L < H do begin M := (L + H) div 2; if A[M] < X then L := M + 1 else H := M end;
  Place := L end;
function LastTag(E: Entries; N: Integer): Char; begin LastTag := E[N - 1].Tag end;
function LastHeld: Integer; var I: Integer;
begin for I := 0 to Count - 1 do LastHeld := Held[I] end;
end.""")


@pytest.mark.parametrize(("name", "part"), [("FromOne", "A=?"), ("FromZero", "A[0..")])
def test_a_shape_that_is_worked_out_starts_where_the_routine_does(name, part):
    found = tornei.verify(UNIT.routine(name), lambda a: sorted(a))
    assert (found.verdict, found.remarks) == ("proved", [])
    assert found.shape.startswith(part)


def test_a_search_with_no_for_loop_is_seen_to_start_at_zero():
    found = tornei.verify(UNIT.routine("Place"), lambda a, x: bisect.bisect_left(a, x))
    assert found.verdict == "proved"


def test_values_that_are_given_start_at_one_unless_they_say_otherwise():
    plain, named = (
        tornei.verify(UNIT.routine("FromZero"), lambda a: sorted(a), given)
        for given in ("a=?*3", "a[0..2]=?*3")
    )
    assert (plain.verdict, named.verdict) == ("differs", "proved")
    assert "write A[0..k]=" in plain.remarks[0]


def test_a_global_array_that_may_start_at_zero_gets_a_remark():
    found = tornei.verify(UNIT.routine("LastHeld"), lambda held, count: 0, "held=?*3 count=3")
    assert "write Held[0..k]=" in found.remarks[0]


@pytest.mark.parametrize("given", ["e[0..1]=1 a 2 b", "e[0..3]=1 a 2 b"])
def test_a_part_of_an_array_of_records_is_counted_in_records(given):
    found = tornei.verify(UNIT.routine("LastTag"), lambda e: e[0].tag, given)
    assert (found.verdict, found.left, found.right) == ("differs", "'b'", "'a'")


def test_a_difference_among_records_repeats():
    found = tornei.verify(UNIT.routine("LastTag"), lambda e: e[0].tag, "e[0..1]=?*2")
    assert '"E[0..1]=' in str(found)


def test_a_part_that_the_values_do_not_fill_is_refused():
    with pytest.raises(tornei.TorneiError, match=r"8 values for E\[0..1\]"):
        tornei.verify(UNIT.routine("LastTag"), len, "e[0..1]=1 a 2 b 3 c 4 d")
