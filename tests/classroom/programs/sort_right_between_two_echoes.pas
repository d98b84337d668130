const n = 10;
type List = array[1..n] of Integer;
var a, b: List; i, j, t: Integer;

procedure Show(v: List);
begin
  for i := 1 to n do Write(v[i]:4)
end;

begin
  for i := 1 to n do a[i] := Random(1000);
  b := a;
  Show(a);
  for i := 1 to n - 1 do
    for j := i + 1 to n do
      if a[i] > a[j] then begin t := a[i]; a[i] := a[j]; a[j] := t end;
  Show(a);
  Show(b)
end.
