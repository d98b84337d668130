var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n - 1 do
  begin
    for j := i + 1 to n do
      if a[i] > a[j] then begin t := a[i]; a[i] := a[j]; a[j] := t end;
    for j := 1 to n do Write(a[j]:4);
    Writeln
  end
end.
