var a: array[1..80] of Char; n, i, j: Integer; t: Char;
begin
  n := 0; Read(t);
  while t <> '.' do begin Inc(n); a[n] := t; Read(t) end;
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
