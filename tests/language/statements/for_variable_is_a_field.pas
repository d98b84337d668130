var r: record i: Integer end;
begin
  for r.i := 1 to 3 do Write(r.i);
  Writeln
end.
--- output
123
