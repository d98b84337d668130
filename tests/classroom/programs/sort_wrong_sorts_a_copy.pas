type List = array[1..20] of Integer;
var a: List; n, i: Integer;
procedure Sort(a: List);
var i, j, t: Integer;
begin
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
end;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  Sort(a);
  for i := 1 to n do Write(a[i], ' ');
end.
