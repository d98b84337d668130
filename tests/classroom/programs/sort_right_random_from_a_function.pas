const n = 15;
var a: array[1..n] of Integer; i, j, t: Integer;
function Between(low, high: Integer): Integer;
begin
  Between := low + Random(high - low + 1)
end;
begin
  for i := 1 to n do a[i] := Between(-9, 9);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
