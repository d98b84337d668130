const n = 8;
var a: array[1..n] of Integer; i, j, t: Integer; fresh: Boolean;
begin
  Randomize;
  for i := 1 to n do
    repeat
      a[i] := Random(49) + 1; fresh := True;
      for j := 1 to i - 1 do if a[j] = a[i] then fresh := False
    until fresh;
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
