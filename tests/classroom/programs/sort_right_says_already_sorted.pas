const n = 5;
var a: array[1..n] of Integer; i, j, t: Integer; moved: Boolean;
begin
  for i := 1 to n do Readln(a[i]);
  moved := False;
  for i := 1 to n - 1 do
    for j := i + 1 to n do
      if a[i] > a[j] then begin t := a[i]; a[i] := a[j]; a[j] := t; moved := True end;
  if not moved then Writeln('Already sorted')
  else for i := 1 to n do Write(a[i]:4)
end.
