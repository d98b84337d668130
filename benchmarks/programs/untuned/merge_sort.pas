program MergeSort;
const N = 30000;
var a, spare: array[1..N] of Integer;
    i: Integer;

procedure Sort(left, right: Integer);
var middle, i, j, k: Integer;
begin
  if left >= right then Exit;
  middle := left + (right - left) div 2;
  Sort(left, middle);
  Sort(middle + 1, right);
  i := left;
  j := middle + 1;
  for k := left to right do
    if (j > right) or ((i <= middle) and (a[i] <= a[j])) then
    begin spare[k] := a[i]; i := i + 1 end
    else
    begin spare[k] := a[j]; j := j + 1 end;
  for k := left to right do a[k] := spare[k]
end;

begin
  for i := 1 to N do a[i] := Longint(i) * 7919 mod 10007;
  Sort(1, N);
  Writeln(a[1], ' ', a[N div 2], ' ', a[N])
end.
