var a: array[1..30] of Byte; count: array[0..9] of Integer; i, j: Integer;
begin
  Randomize;
  for i := 1 to 30 do begin a[i] := Random(10); Write(a[i]) end;
  for i := 1 to 30 do Inc(count[a[i]]);
  for i := 0 to 8 do for j := 1 to count[i] do Write(i)
end.
