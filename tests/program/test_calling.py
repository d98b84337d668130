from dataclasses import dataclass
from enum import Enum

import pytest

import tornei

UNIT = """unit Shapes;
interface
type
  Colour = (Red, DarkGreen);
  Point = record X, Y: Integer; PenColour: Colour end;
  List = array[1..5] of Integer;
  Letters = set of Char;
implementation
var Calls: Integer;

function Gcd(a, b: Integer): Integer;
begin if b = 0 then Gcd := a else Gcd := Gcd(b, a mod b) end;

function Counted: Integer; begin Inc(Calls); Counted := Calls end;

procedure DivMod(a, b: Integer; var q, r: Integer); begin q := a div b; r := a mod b end;

procedure Clamp(var x: Integer); begin if x < 0 then x := 0 end;

function Flip(var p: Point): Colour;
var spare: Integer;
begin spare := p.X; p.X := p.Y; p.Y := spare; Flip := p.PenColour end;

procedure Reverse(var a: List; n: Integer);
var i, spare: Integer;
begin for i := 1 to n div 2 do begin spare := a[i]; a[i] := a[n+1-i]; a[n+1-i] := spare end end;

procedure Squares(var a: List); var i: Integer; begin for i := 1 to 5 do a[i] := i * i end;

procedure Collect(s: string; var found: Letters);
var i: Integer;
begin Write(Length(s)); for i := 1 to Length(s) do Include(found, s[i]) end;

begin Calls := 10 end."""


@pytest.fixture(scope="module")
def routine():
    return tornei.load_text(UNIT).routine


def test_a_private_function_by_position_or_name(routine):
    assert routine("gcd")(12, 18) == routine("GCD")(b=18, a=12) == 6


def test_each_call_starts_after_initialisation(routine):
    counted = routine("Counted")
    assert (counted(), counted()) == (11, 11)


def test_output_parameters_are_only_returned(routine):
    assert routine("div_mod")(-7, 2) == (-3, -1)
    assert routine("Squares")() == [1, 4, 9, 16, 25]


def test_a_parameter_that_may_keep_its_value_is_an_input_too(routine):
    assert [routine("Clamp")(x) for x in (-4, 4)] == [0, 4]


def test_records_and_enumerations_convert_both_ways(routine):
    @dataclass
    class Point:
        x: int
        y: int
        pen_colour: Enum

    green = Enum("Colour", "RED DARK_GREEN").DARK_GREEN
    for given in (Point(1, 2, green), {"x": 1, "y": 2, "pen_colour": "DarkGreen"}, (1, 2, 1)):
        colour, point = routine("Flip")(given)
        assert (colour.name, point.x, point["y"]) == ("DarkGreen", 2, 1)


def test_an_array_given_in_part_comes_back_in_part(routine):
    assert routine("Reverse")([1, 2, 3], 3) == [3, 2, 1]


def test_sets_strings_and_output(routine):
    collect = routine("Collect")
    assert collect("città", {"z"}) == set("citàz")
    assert collect.output == "5"


@pytest.mark.parametrize("value", [40000, 1.5, "1", None])
def test_a_value_that_does_not_fit_is_refused(routine, value):
    with pytest.raises(ValueError, match="does not fit Integer"):
        routine("Gcd")(value, 1)


def test_a_run_time_error_is_raised(routine):
    with pytest.raises(tornei.PascalError) as raised:
        routine("DivMod")(1, 0)
    assert raised.value.code == 200


def test_an_unknown_routine_gets_a_suggestion(routine):
    with pytest.raises(tornei.TorneiError, match="did you mean Reverse"):
        routine("Revers")
