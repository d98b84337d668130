var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  j := 1;
  for i := 2 to n do if a[i] > a[j] then j := i;
  Writeln('a[', j, '] = ', a[i])
end.
