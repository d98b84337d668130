var a: array[1..6] of Real; n, i, j: Integer; t: Real;
begin
  n := 6; a[1] := 2.5; a[2] := -1; a[3] := 7; a[4] := 0.5; a[5] := 7; a[6] := 3;
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i]:5:1)
end.
