var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  t := a[1];
  for i := 2 to n do if a[i] > a[i - 1] then t := a[i];
  Writeln('max=', t)
end.
