const n = 20;
var a: array[1..n] of Integer; i, j, t: Integer;
begin
  for i := 1 to n do a[i] := Random(1000);
  for i := 1 to n - 1 do
    for j := i + 1 to n do
      if a[i] > a[j] then begin t := a[i]; a[i] := a[j]; a[j] := t end;
  for i := 1 to n div 2 do Writeln(a[i]:4, a[i + n div 2]:4)
end.
