var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n do Write(a[i], ' ');
  for j := 1 to n - 1 do if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
