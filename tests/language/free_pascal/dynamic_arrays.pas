{$mode objfpc}
var
  a, alias, twin: array of Integer;
  grid: array of array of Char;
  n: Integer;
begin
  Writeln(Length(a), High(a), a = nil);
  SetLength(a, 3); a[2] := 7;
  alias := a; twin := Copy(a, 1, 2);
  alias[2] := 8;
  SetLength(a, 4); a[0] := 1;
  for n in a do Write(n);
  Writeln(' ', alias[0], twin[1], Length(alias));
  SetLength(grid, 2, 3); grid[1, 2] := 'z';
  Writeln(Length(grid[0]), grid[1][2])
end.
--- dialect
fpc
--- output
0-1TRUE
1080 073
3z
