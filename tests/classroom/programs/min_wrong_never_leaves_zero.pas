var a: array[1..10] of Integer; i, m: Integer;
begin
  for i := 1 to 10 do begin a[i] := Random(100) + 1; Write(a[i]:4) end;
  m := 0;
  for i := 1 to 10 do if a[i] < m then m := a[i];
  Writeln(m:8)
end.
