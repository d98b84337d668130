var n, i, x, m: Integer;
begin
  Readln(n); m := -MaxInt;
  for i := 1 to n do begin Readln(x); if x > m then m := x end;
  Writeln(m)
end.
