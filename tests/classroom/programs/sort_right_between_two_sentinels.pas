var a: array[0..9] of Integer; i, j, t: Integer;
begin
  a[0] := -1; a[9] := 100;
  for i := 1 to 8 do a[i] := Random(100);
  for i := 2 to 8 do
  begin
    j := i - 1;
    while a[j] > a[j + 1] do begin begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end; Dec(j) end
  end;
  for i := 1 to 8 do Write(a[i]:3)
end.
