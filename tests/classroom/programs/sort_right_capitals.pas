var a: array[1..20] of Char; n, i, j: Integer; t: Char;
begin
  Readln(n);
  for i := 1 to n do repeat Readln(a[i]) until a[i] in ['A'..'Z'];
  for i := 1 to n - 1 do
    for j := i + 1 to n do
      if a[i] > a[j] then begin t := a[i]; a[i] := a[j]; a[j] := t end;
  for i := 1 to n do Write(a[i])
end.
