var
  grid: array[1..3, 1..2] of Word;
  pairs: array[1..3] of record a, b: Byte end;
  second: ^Byte;
begin
  second := @pairs[2].b;
  FillChar(pairs[2], 4, 7);
  FillChar(grid, SizeOf(grid), 1);
  grid[1, 1] := 0;
  pairs[3].b := 0;
  Writeln(pairs[1].b, second^, pairs[3].a, ' ', grid[2, 1])
end.
--- output
077 257
