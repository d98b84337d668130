var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  i := n;
  while (i > 1) and (a[i] = a[n]) do Dec(i);
  if a[i] = a[n] then Writeln('There is none') else Writeln('Second: ', a[i])
end.
