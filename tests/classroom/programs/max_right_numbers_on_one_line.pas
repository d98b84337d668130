var x, m: Integer;
begin
  Read(m);
  while not Eoln do begin Read(x); if x > m then m := x end;
  Writeln(m)
end.
