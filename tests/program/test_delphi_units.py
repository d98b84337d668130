"""Units from the Delphi years: dotted names, their program's mode, and what is refused in them."""

from pathlib import Path

import pytest

import tornei
from tornei.runtime.errors import NotRun
from tornei.translate import translate

MIXED = """unit My.Shapes;
interface
uses Winapi.Windows, System.SysUtils, System.Classes, System.Math;
type
  TShape = class;
  EShape = class(Exception);
  TEvent = procedure(Sender: TObject) of object;
  TShape = class(TObject)
  private
    FArea: Integer;
  public
    class function Make: TShape; virtual;
    property Area: Integer read FArea;
  end;
  TBox<T> = record Value: T end;
  PShape = ^TShape;
type TSide = 1..200;
var Last: TShape;
function Square(Side: TSide): Integer;
function Sum(const Parts: array of const): Integer;
function Boxed(N: Integer): Integer;
function Ticks(N: Integer): Integer;
function Named(N: Integer): Integer;
function Inlined(N: Integer): Integer;
implementation
class function TShape.Make: TShape; begin try Result := TShape.Create finally end end;
function Sum(const Parts: array of const): Integer; begin case 1 of 1: end end;
function Boxed(N: Integer): Integer; begin Result := (Last as TShape).Area end;
function Ticks(N: Integer): Integer; begin Result := N; if N > 0 then Result := GetTickCount end;
function Named(N: Integer): Integer;
var Names: TStringList;
begin Result := N; if N > 0 then Names.Free end;
function Inlined(N: Integer): Integer; begin var M := N; Result := M end;
function Square(Side: TSide): Integer; begin Square := System.Math.Max(1, Side * Side) end;
end."""
SQUARES = """unit U; interface function Sq(N: Integer): Integer;
implementation function Sq(N: Integer): Integer; begin Sq := N * N end; end."""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shapes():
    Path("My.Shapes.pas").write_text(MIXED)
    return tornei.load("My.Shapes.pas")


def test_the_plain_routines_of_a_unit_with_classes_run(shapes):
    assert [shapes.routine(name)(0) for name in ("Ticks", "Named")] == [0, 0]
    Path("main.pas").write_text("uses My.Shapes; begin Write(My.Shapes.Square(200)) end.")
    assert tornei.load("main.pas").run().output == "40000"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Boxed", ":28: tornei does not run classes"),
        ("Named", ":32: tornei does not run Names, which needs TStringList"),
        ("Inlined", "declared among the statements"),
    ],
)
def test_the_others_are_refused_when_they_get_there(shapes, name, words):
    with pytest.raises(NotRun, match=words):
        shapes.routine(name)(1)


def test_a_translation_lists_what_it_leaves_out(shapes):
    assert "Sum is left out" in "".join(translate(shapes.tree).summary)


def test_a_mistake_in_a_plain_unit_is_still_found_at_once():
    Path("u.pas").write_text(SQUARES.replace("N * N", "N * M"))
    with pytest.raises(tornei.CompileError, match="M is not declared"):
        tornei.load("u.pas")


@pytest.mark.parametrize(
    ("name", "opening", "square"),
    [
        ("m.dpr", "", 40000),
        ("m.pas", "{$mode delphi}", 40000),
        ("m.pas", "", -25536),
    ],
)
def test_a_unit_is_read_as_its_program_is(name, opening, square):
    Path("u.pas").write_text(SQUARES)
    Path("between.pas").write_text("unit Between; interface uses U; implementation end.")
    Path(name).write_text(f"{opening} uses Between, U; begin Write(Sq(200)) end.")
    assert tornei.load(name).run().output == str(square)
    assert tornei.load("u.pas").routine("Sq")(200) == square
    assert tornei.load("u.pas", dialect="tp7").routine("Sq")(200) == -25536


def test_a_routine_whose_heading_is_refused_says_why(shapes):
    assert "Sum is left out" in "".join(translate(shapes.tree).summary)
    Path("main.pas").write_text("uses My.Shapes; begin Write(Sum([1])) end.")
    with pytest.raises(tornei.TorneiError, match="array of const"):
        tornei.load("main.pas").run()


def test_the_port_of_a_refused_routine_has_no_verdict(shapes):
    Path("port.py").write_text("def sum(parts): return 0")
    assert "array of const" in tornei.verify("My.Shapes.pas", "port.py").rows["Sum"]
