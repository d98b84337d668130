var a: array[1..20] of Integer; n, i, j, t: Integer;
  k: Integer;
begin
  Readln(k);
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  t := a[1]; j := 0;
  for i := 1 to n do begin if a[i] > t then t := a[i]; if a[i] > k then Inc(j) end;
  Writeln(j, ' are over the limit, and the largest is ', t)
end.
