var n, i: Longint;
begin
  Readln(n);
  i := 1;
  while i <> n do Inc(i, 2);
  Writeln(i)
end.
