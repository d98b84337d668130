var a: array[1..20] of Integer; n, i, j, t: Integer;
  s: string;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  t := a[1];
  for i := 2 to n do if a[i] > t then t := a[i];
  Str(t, s); Writeln('The largest is ' + s + '.')
end.
