const n = 3000;
type List = array[1..n] of Integer;
var a: List; i, choice: Integer;
procedure Sort(var a: List);
var i, j, t: Integer;
begin
  for i := 1 to n - 1 do
    for j := i + 1 to n do if a[j] < a[i] then begin t := a[j]; a[j] := a[i]; a[i] := t end
end;
procedure SortACopy(a: List);
begin
  Sort(a)
end;
begin
  for i := 1 to n do a[i] := Random(100);
  Readln(choice);
  if choice = 1 then begin Sort(a); for i := 1 to n do Write(a[i]:3) end;
  if choice = 2 then begin SortACopy(a); for i := 1 to n do Write(a[i]:3) end
end.
