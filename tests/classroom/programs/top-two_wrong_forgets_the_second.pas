var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  t := a[1]; j := a[2];
  if j > t then begin j := t; t := a[2] end;
  for i := 3 to n do if a[i] > t then begin j := t; t := a[i] end;
  Writeln(t, ' ', j)
end.
