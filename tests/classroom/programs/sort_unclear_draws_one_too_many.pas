const n = 7;
var a: array[0..n] of Integer; i, j, t: Integer;
begin
  for i := 0 to n do a[i] := Random(100);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
