var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do begin Write('Number ', i, ' of ', n, ': '); Readln(a[i]) end;
  for i := 2 to n - 1 do
    for j := i + 1 to n do if a[j] < a[i] then begin t := a[j]; a[j] := a[i]; a[i] := t end;
  for i := 1 to n do Writeln(a[i])
end.
