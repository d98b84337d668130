var x, m: Integer;
begin
  m := MaxInt;
  repeat Readln(x); if x < m then m := x until x = 0;
  Writeln(m)
end.
