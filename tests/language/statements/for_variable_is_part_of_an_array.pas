var
  a: array[1..3] of Integer;
  first: Integer absolute a;
begin
  for first := 1 to 3 do Write(a[1]);
  Writeln;
  for a[2] := 4 to 6 do Write(a[2]);
  Writeln
end.
--- output
123
456
