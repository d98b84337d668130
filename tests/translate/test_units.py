"""Units that use each other."""

from pathlib import Path

import pytest
from translate.running import output_of, saved

import tornei

SHAPES = """unit Shapes; interface
    const Size = 3; type Colour = (Red, Blue); Cell = record c: Colour end;
    var cells: array[1..Size] of Cell; count: Integer;
    implementation uses Paint;
    var brush: Tool;
    initialization count := 10 + strokes + brush.width; Write('shapes ', count)
    finalization Write(' shapes end') end."""
PAINT = """unit Paint; interface {uses}
    type Tool = record width: Integer end; var strokes: Integer;
    implementation {private_uses}
    type Pair = record a, b: Cell end; var pair_: Pair; row: array[1..Size] of Cell;
    initialization strokes := count + Ord(pair_.a.c) + Ord(row[1].c) + 1; Write('paint ', strokes)
    finalization Write(' paint end') end."""


@pytest.mark.parametrize("units", ["Shapes, Paint", "Paint, Shapes", "Shapes"])
@pytest.mark.parametrize("clauses", [("uses Shapes;", ""), ("", "uses Shapes;")])
def test_they_are_declared_and_started_in_pascals_order(units, clauses):
    Path("shapes.pas").write_text(SHAPES)
    Path("paint.pas").write_text(PAINT.format(uses=clauses[0], private_uses=clauses[1]))
    Path("main.pas").write_text(f"uses {units}; begin Write(Ord(cells[2].c), count) end.")
    program = tornei.load("main.pas")
    assert "class Cell" in saved(program).units["shapes"]
    assert output_of() == (program.run("").output, 0)
