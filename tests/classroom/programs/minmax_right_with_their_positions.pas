var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  j := 1; t := 1;
  for i := 2 to n do begin if a[i] > a[j] then j := i; if a[i] < a[t] then t := i end;
  Writeln('a[', j, ']=', a[j], ' a[', t, ']=', a[t], ' range=', a[j] - a[t])
end.
