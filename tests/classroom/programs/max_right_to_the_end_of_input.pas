var x, m: Longint;
begin
  Readln(m);
  while not Eof do begin Readln(x); if x > m then m := x end;
  Writeln(m)
end.
