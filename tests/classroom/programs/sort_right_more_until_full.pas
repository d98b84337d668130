var a: array[1..20] of Integer; n, i, j, t: Integer;
  more: Char;
begin
  n := 0;
  repeat Inc(n); Readln(a[n]); Readln(more) until (more = 'n') or (n = 20);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
