"""Routines against ports: the calling rule, and the faults that ports really have."""

import copy
import dataclasses
import enum
import math

import pytest

import tornei
from tornei.program import load_text

UNIT = load_text("""
unit Kit;
interface
type
  List = array[1..50] of Integer;
  Row = array[0..9] of Integer;
  Point = record X, Y: Integer end;
  Pupil = record Name: string[8]; Mark: Byte end;
  Pupils = array[1..9] of Pupil;
  Suit = (Clubs, Hearts, Spades);
  Digits = set of 0..9;
implementation
var Calls: Integer; Data: List; Size: Integer;

function Half(N: Longint): Longint; begin Half := N div 2 end;
function Rest(A, B: Integer): Integer; begin Rest := A mod B end;
function Mid(A, B: Integer): Integer; begin Mid := (A + B) div 2 end;
function Nearest(X: Real): Longint; begin Nearest := Round(X) end;
function Third(X: Real): Real; begin Third := X / 3 end;
function Valid(D, M, Y: Integer): Boolean;
const Days: array[1..12] of Byte = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31);
begin
  if (M < 1) or (M > 12) or (D < 1) then Valid := False
  else Valid := D <= Days[M] +
    Ord((M = 2) and (Y mod 4 = 0) and ((Y mod 100 <> 0) or (Y mod 400 = 0)))
end;
function Moved(P: Point; var Q: Point): Integer;
begin Q := P; Q.X := 9; Moved := P.X end;
function PlaceOfMax(var A: List; N: Integer): Integer;
var I, Best: Integer;
begin
  Best := 1;
  for I := 2 to N do if A[I] > A[Best] then Best := I;
  PlaceOfMax := Best
end;
function Least(const A: Row; N: Integer): Integer;
var I, M: Integer;
begin M := A[0]; for I := 1 to N - 1 do if A[I] < M then M := A[I]; Least := M end;
procedure Ends(A: List; N: Integer; var Low, High: Integer);
var I: Integer;
begin
  Low := A[1]; High := A[1];
  for I := 2 to N do if A[I] < Low then Low := A[I] else if A[I] > High then High := A[I]
end;
procedure Sort(var A: List; N: Integer);
var I, J, T: Integer;
begin
  for I := 1 to N - 1 do for J := N downto I + 1 do
    if A[J] < A[J - 1] then begin T := A[J]; A[J] := A[J - 1]; A[J - 1] := T end
end;
procedure SortData; begin Sort(Data, Size) end;
procedure Positives(var A: List; var N: Integer);
var I, Kept: Integer;
begin
  Kept := 0;
  for I := 1 to N do if A[I] > 0 then begin Inc(Kept); A[Kept] := A[I] end;
  N := Kept
end;
function Find(var A: List; N, Key: Integer): Boolean;
var Lo, Hi, M: Integer;
begin
  Lo := 1; Hi := N; Find := False;
  while Lo <= Hi do begin
    M := (Lo + Hi) div 2;
    if A[M] = Key then begin Find := True; Exit end;
    if A[M] < Key then Lo := M + 1 else Hi := M - 1
  end
end;
function Best(P: Pupils; N: Integer): string;
var I, B: Integer;
begin B := 1; for I := 2 to N do if P[I].Mark > P[B].Mark then B := I; Best := P[B].Name end;
function Next(S: Suit): Suit; begin if S = Spades then Next := Clubs else Next := Succ(S) end;
function Odds(D: Digits): Boolean; begin Odds := D <= [1, 3, 5, 7, 9] end;
function IsVowel(C: Char): Boolean; begin IsVowel := C in ['a', 'e', 'i', 'o', 'u'] end;
function Words(S: string): Integer;
var I, N: Integer;
begin
  N := 0;
  for I := 1 to Length(S) do if (S[I] <> ' ') and ((I = 1) or (S[I - 1] = ' ')) then Inc(N);
  Words := N
end;
function Ticket(N: Byte): Integer; begin Inc(Calls, N); Ticket := Calls end;
procedure Show(N: Integer); begin Writeln('N =', N:4) end;
function Sum(N: Longint): Longint;
var I, S: Longint; begin S := 0; for I := 1 to N do S := S xor 1; Sum := S end;
function Gcd(A, B: Byte): Byte;
begin while A <> B do if A > B then A := A - B else B := B - A; Gcd := A end;
begin Calls := 100 end.""")


@dataclasses.dataclass
class Point:
    x: int
    y: int


class Suit(enum.Enum):
    CLUBS, HEARTS, SPADES = "c", "h", "s"


def verify(name, port, shape=None, **options):
    return tornei.verify(UNIT.routine(name), port, shape, **{"samples": 3000} | options)


def moved(p: Point, q: Point):
    q = copy.copy(p)
    q.x = 9
    return p.x, q


def lost_copy(p: Point, q: Point):
    q = p
    q.x = 9
    return p.x, q


def next_suit(suit: Suit):
    return Suit.CLUBS if suit is Suit.SPADES else list(Suit)[list(Suit).index(suit) + 1]


def show(n):
    print(f"N ={n:4}")


def valid(leap):
    days = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    return lambda d, m, y: 1 <= m <= 12 and 1 <= d <= days[m - 1] + (m == 2 and leap(y))


@pytest.mark.parametrize(
    ("name", "port", "shape", "method"),
    [
        ("Sort", sorted, None, "paths"),
        ("Sort", lambda a, n: a.sort(), "a=?*4 n=4", "paths"),
        ("Sort", lambda a, reverse=False: sorted(a, reverse=reverse), "?*3", "paths"),
        ("SortData", sorted, "Data=?*3 Size=3", "paths"),
        ("PlaceOfMax", lambda a: a.index(max(a)) + 1, None, "paths"),
        ("Least", min, None, "paths"),
        ("Least", min, "a[0..2]=?*3", "paths"),
        ("Ends", lambda a: (min(a), max(a)), None, "paths"),
        ("Positives", lambda a: [v for v in a if v > 0], "a=?*3", "paths"),
        ("Best", lambda p: max(p, key=lambda each: each.mark).name, "p=?*3", "paths"),
        ("IsVowel", lambda c: c in ("a", "e", "i", "o", "u"), None, "paths"),
        ("IsVowel", lambda c: c in "aeiou", None, "exhaustion"),
        ("Show", show, None, "paths"),
        ("Next", next_suit, None, "paths"),
        ("Odds", lambda d: all(each % 2 for each in d), None, "exhaustion"),
        ("Mid", lambda a, b: (a + b) // 2, "a=?0..40 b=?0..40", "exhaustion"),
    ],
)
def test_a_right_port_is_proved(name, port, shape, method):
    verdict = verify(name, port, shape)
    assert (verdict.verdict, verdict.method) == ("proved", method), verdict


@pytest.mark.parametrize(
    ("name", "port", "shown", "needs"),
    [
        ("Half", lambda n: n // 2, [-1], ["negatives"]),
        ("Rest", lambda a, b: a % b, None, ["negatives"]),
        ("Mid", lambda a, b: int((a + b) / 2), None, ["overflow"]),
        ("Nearest", lambda x: round(x), [0.5], []),
        ("PlaceOfMax", lambda a: len(a) - a[::-1].index(max(a)), None, ["ties"]),
        ("PlaceOfMax", lambda a: a.index(max(a)), None, []),
        ("Least", lambda a: min([*a, 32766]), [32767, 1], []),
        ("Words", lambda s: len(s.split(" ")), [""], []),
        ("Show", lambda n: print(f"N = {n:3}"), [1000], []),
        ("Valid", valid(lambda y: False), None, []),
    ],
)
def test_a_wrong_port_differs_on_a_small_input(name, port, shown, needs):
    verdict = verify(name, port, samples=30_000)
    assert verdict.verdict == "differs"
    assert verdict.difference.needs == needs
    assert shown in (None, verdict.input)


def test_sampling_finds_the_rule_for_centuries():
    day, month, year = verify("Valid", valid(lambda y: y % 4 == 0), samples=30_000).input
    assert (day, month, year % 100) == (29, 2, 0)


def test_a_lost_copy_of_a_record_differs():
    assert verify("Moved", moved).verdict == "proved"
    assert verify("Moved", lost_copy).verdict == "differs"


def test_a_precondition_narrows_the_proof():
    assert verify("Find", lambda a, key: key in a).verdict == "differs"
    verdict = verify("Find", lambda a, key: key in a, where=lambda a, key: a == sorted(a))
    assert (verdict.verdict, verdict.method) == ("proved", "paths")


def test_distinct_leaves_out_ties():
    assert (
        verify("PlaceOfMax", lambda a: len(a) - a[::-1].index(max(a)), distinct=True).verdict
        == "proved"
    )


def test_errors_on_both_sides_agree_and_are_counted():
    verdict = verify("Rest", lambda a, b: a % b, "a=?0..9 b=?0..9")
    assert (verdict.verdict, verdict.errors) == ("proved", 10)


def test_an_error_on_one_side_differs():
    verdict = verify("Rest", lambda a, b: b and a % b, "a=?0..9 b=?0..9")
    assert "division by zero" in verdict.left


def test_there_is_no_verdict_if_no_input_ends():
    with pytest.raises(tornei.TorneiError, match="no input ran to its end"):
        verify("Rest", lambda a, b: a % b, "a=?1..9 b=0")


def test_computed_reals_agree_within_the_tolerance():
    verdict = verify("Third", lambda x: x * (1 / 3), samples=300)
    assert (verdict.verdict, 0 < verdict.largest_error < 1e-15) == ("tested", True)
    assert verify("Third", lambda x: x * (1 / 3), tolerance=0).verdict == "differs"


def test_a_long_loop_is_no_difference():
    assert (
        verify("Sum", lambda n: n % 2 if n > 0 else 0, samples=500, timeout=4).verdict == "tested"
    )


def test_an_endless_loop_is_a_difference():
    verdict = verify("Gcd", math.gcd)
    assert (verdict.verdict, verdict.left, 0 in verdict.input) == (
        "differs",
        "(does not end)",
        True,
    )


def test_two_routines_are_compared_by_position():
    assert tornei.verify(UNIT.routine("Sort"), UNIT.routine("Sort"), "?*3").verdict == "proved"
    assert tornei.verify(UNIT.routine("Mid"), UNIT.routine("Rest")).verdict == "differs"


def test_the_shape_is_worked_out_and_stated():
    assert verify("Sort", sorted).shape == "A=?*5 N=5"
    assert verify("Least", min).shape == "A[0..4]=?*5 N=5"


@pytest.mark.parametrize(
    ("name", "port", "shape", "message"),
    [
        ("Sort", sorted, "b=1", "names b"),
        ("Sort", sorted, "a=?*51", "51 values"),
        ("Sort", sorted, "a=x y", "integer"),
        ("Ends", sorted, "low=1", "output only"),
        ("Mid", sorted, "1 2 3", r"takes \(A, B\)"),
        ("Mid", lambda a, b, c: a, None, r"would get \(A, B\)"),
    ],
)
def test_a_call_that_cannot_be_made_is_refused(name, port, shape, message):
    with pytest.raises(tornei.TorneiError, match=message):
        verify(name, port, shape)


def test_a_trace_leaves_out_the_count():
    trace = tornei.trace(UNIT.routine("Sort"), {"a": [3, 1, 2]})
    assert (trace.matches, [each.item.letter for each in trace.results]) == (3, ["B", "C", "A"])


OVERLOOKED = """
type Point = record X, Y: Integer end; Row = array[0..9] of Integer; Link = ^Integer;
const Steps: array[0..1] of Integer = (1, 2);
var Limit, I: Integer;
function Capped(N: Integer): Integer; begin if N > Limit then Capped := Limit else Capped := N end;
function Step(B: Boolean): Integer; begin for I := 1 to 2 do Step := Steps[Ord(B)] end;
function Flipped(P: Point): Integer; begin P.X := P.Y; Flipped := P.X end;
function Last(A: Row; N: Integer): Integer; begin for I := 0 to N - 1 do Last := A[I] end;
function Target(P: Link): Integer; begin Target := P^ end;
begin Limit := 100 end."""


def overlooked(name, port, *arguments):
    return tornei.verify(load_text(OVERLOOKED).routine(name), port, *arguments)


def test_a_global_that_the_input_leaves_out_is_named():
    assert overlooked("Capped", lambda n: min(n, 0)).reason.startswith("Capped reads Limit,")
    assert overlooked("Capped", min, "n=? limit=?").verdict == "proved"
    assert overlooked("Step", lambda b: 1 + b).verdict == "proved"


def test_a_port_that_changes_a_value_parameter_is_told_so():
    def flipped(p):
        p.x = p.y
        return p.x

    (remark,) = overlooked("Flipped", flipped).remarks
    assert "changes its caller's P" in remark
    assert overlooked("Flipped", lambda p: p.y).remarks == []


def test_a_pointer_to_a_number_is_passed_as_that_number():
    assert overlooked("Target", abs).difference.spelled == "P=-1"


def test_the_api_takes_ranges_among_values():
    found = overlooked("Capped", min, {"n": "?$10..$1F", "limit": "?"})
    assert found.verdict == "proved" and found.ranges.startswith("N: any integer in 16..31")
    assert overlooked("Last", lambda a: a[0], {"a": "?*1"}).shape == "A=?*1 N=1"
    assert overlooked("Capped", lambda n: n, ["?-9..0"]).shape == "N=?-9..0"


def test_a_precondition_may_name_only_what_it_tests():
    capped, given = load_text(OVERLOOKED).routine("Capped"), "n=?0..5 limit=?"
    found = tornei.verify(capped, lambda n, limit: n, given, where=lambda limit: limit >= 5)
    assert found.verdict == "proved"
