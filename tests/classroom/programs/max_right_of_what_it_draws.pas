var i, x, m: Integer;
begin
  Randomize; m := 0;
  for i := 1 to 12 do begin x := Random(6) + 1; Write(x:2); if x > m then m := x end;
  Writeln(' best ', m)
end.
