var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  n := 0;
  repeat Inc(n); Readln(a[n]) until (a[n] = 0) or (n = 20);
  t := a[1];
  for i := 2 to n do if a[i] < t then t := a[i];
  Writeln(t)
end.
