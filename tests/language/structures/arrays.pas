type
  Row = array[-1..1] of Integer;
  Day = (Mon, Tue, Wed);
var
  grid: array[1..2] of Row;
  same: array[1..2, 'a'..'b'] of Byte;
  hours: array[Day] of Real;
  names: array[Boolean] of string[3];
  saved: Row;
begin
  grid[1][-1] := 7; grid[1, 1] := 8;
  grid[2] := grid[1];
  saved := grid[2];
  grid[1, -1] := 0; grid[2, 1] := 0;
  Writeln(grid[1, -1], grid[2, -1], saved[-1], saved[0], saved[1]);
  same[2]['b'] := 4; hours[Tue] := 1.5; names[1 < 2] := 'yes!';
  Writeln(same[2, 'b'], same[1, 'b'], hours[Succ(Mon)]:4:1, ' ', names[True]);
  Writeln(Low(saved), ' ', High(Row), ' ', High(same[1]))
end.
--- output
07708
40 1.5 yes
-1 1 b
