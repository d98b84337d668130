type
  Numbers = array[0..0] of Integer;
var
  p: ^Numbers;
  i: Integer;
begin
  GetMem(p, 10 * SizeOf(Integer));
  for i := 0 to 9 do p^[i] := i * i;
  i := 9;
  Writeln(p^[i]);
  FreeMem(p, 10 * SizeOf(Integer))
end.
--- output
81
