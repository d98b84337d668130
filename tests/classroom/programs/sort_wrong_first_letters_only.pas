var a: array[1..20] of string; t: string; n, i, j: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n - 1 do
    for j := 1 to n - i do if a[j][1] > a[j + 1][1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
