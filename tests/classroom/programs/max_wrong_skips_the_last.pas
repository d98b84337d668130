var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n do Write(a[i], ' ');
  t := a[1];
  for i := 2 to n - 1 do if a[i] > t then t := a[i];
  Writeln('max=', t)
end.
