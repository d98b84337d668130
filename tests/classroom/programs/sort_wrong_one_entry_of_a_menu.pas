var a: array[1..20] of Integer; n, i, j, t: Integer;
  choice: Char;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  Write('(u)p or (d)own? '); Readln(choice);
  if choice = 'u' then
    for i := 1 to n - 1 do
      for j := 1 to n - i do
      begin
        if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end
      end
  else
    for i := 2 to n - 1 do
      for j := 1 to n - 1 do if a[j] < a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
