var a: array[1..20] of Integer; n, i, j, t: Integer;
  how: Char;
begin
  Write('(k)eyboard or (r)andom? '); Readln(how);
  Readln(n);
  for i := 1 to n do if how = 'k' then Readln(a[i]) else a[i] := Random(100);
  t := a[1];
  for i := 2 to n do if a[i] > t then t := a[i];
  Writeln(t);
  for i := 1 to n do if a[i] = t then Write(i:3)
end.
