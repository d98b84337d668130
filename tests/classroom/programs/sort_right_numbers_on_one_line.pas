var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  n := 0;
  while not Eoln do begin Inc(n); Read(a[n]) end;
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
