uses Crt;
var a: array[1..20] of Integer; n, i, j, t: Integer;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  for i := 1 to n - 1 do
  begin
    for j := 1 to n - i do if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
    if KeyPressed then Break
  end;
  for i := 1 to n do Write(a[i], ' ');
end.
