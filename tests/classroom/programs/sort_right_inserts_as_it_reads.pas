var a: array[1..30] of Integer; n, j, x: Integer;
begin
  n := 0;
  Readln(x);
  while x <> 999 do
  begin
    j := n;
    while (j > 0) and (a[j] > x) do begin a[j + 1] := a[j]; Dec(j) end;
    a[j + 1] := x; Inc(n);
    Readln(x)
  end;
  for j := 1 to n do Write(a[j]:4)
end.
