const n = 10;
var a: array[1..20] of Integer; i, j, t: Integer;
begin
  for i := 1 to n do Readln(a[i]);
  for i := 1 to 9 do for j := 1 to 9 do if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Write(a[i], ' ');
end.
