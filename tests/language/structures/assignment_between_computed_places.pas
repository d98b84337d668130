type Row = array[0..1] of Integer;
var
  grid: array[200..201] of Row;
  w: Word;

function One: Real;
begin One := 1 end;

begin
  w := 16; grid[201, 1] := 7;
  grid[(w and 255) mod 2 + 200] := grid[(Trunc(One) and 255) mod 2 + 200];
  Writeln(grid[200, 1])
end.
--- output
7
