"""A port gets its arguments in the types that it asks for."""

import enum
import zlib

import pytest

import tornei
from tornei.program import load_text

UNIT = load_text("""
type Pair = record X, Y: Integer end; Code = array[1..2] of Char; Two = array[0..1] of Byte;
  Light = (Red, Green);
function Adler(B: array of Byte): Word;
var I: Integer; Sum: Word;
begin Sum := 1; for I := 0 to High(B) do Sum := Sum + B[I]; Adler := Sum end;
procedure Split(W: Word; var B: Two); begin B[0] := Lo(W); B[1] := Hi(W) end;
procedure Shout(var C: Code); begin C[1] := UpCase(C[1]); C[2] := UpCase(C[2]) end;
function Rising(P: Pair): Boolean; begin Rising := P.X < P.Y end;
function First(Names: array of string): string; begin First := Names[0] end;
function Next(L: Light): Light; begin if L = Red then Next := Green else Next := Red end;
function Size(var S: string): Integer; begin Size := Length(S) end;
function Emptied(var S: string): Integer; begin Emptied := Length(S); S := '' end;
begin end.""")


class Light(enum.Enum):
    RED = enum.auto()
    GREEN = enum.auto()


def adler(data: bytes):
    return zlib.adler32(data) & 0xFFFF


def shout(code: str):
    return code.upper()


def rising(pair: tuple[int, int]):
    x, y = pair
    return x < y


def first(names: list[str]):
    return names[0]


PORTS = {
    "Adler": (adler, "tested"),
    "Split": (lambda w: w.to_bytes(2, "little"), "proved"),
    "Shout": (shout, "differs"),
    "Rising": (rising, "proved"),
    "First": (first, "proved"),
    "Next": (lambda light: Light.GREEN if light is Light.RED else Light.RED, "proved"),
    "Size": (len, "proved"),
    "Emptied": (len, "differs"),
}


@pytest.mark.parametrize("name", PORTS)
def test_a_port_in_its_own_types(name):
    port, verdict = PORTS[name]
    assert tornei.verify(UNIT.routine(name), port, samples=500).verdict == verdict
