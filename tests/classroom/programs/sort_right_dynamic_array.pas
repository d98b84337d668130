var a: array of Integer; n, i, j, t: Integer;
begin
  Readln(n); SetLength(a, n);
  for i := 0 to High(a) do a[i] := Random(1000);
  for i := 1 to High(a) do
    for j := 0 to High(a) - i do if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 0 to High(a) do Writeln('a[', i, '] = ', a[i])
end.
