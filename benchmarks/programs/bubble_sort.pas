program BubbleSort;
const N = 1500;
var a: array[1..N] of Integer;
    i, j, spare: Integer;
begin
  for i := 1 to N do a[i] := Longint(i) * 7919 mod 10007;
  for i := 1 to N - 1 do
    for j := 1 to N - i do
      if a[j] > a[j + 1] then
      begin
        spare := a[j]; a[j] := a[j + 1]; a[j + 1] := spare
      end;
  Writeln(a[1], ' ', a[N div 2], ' ', a[N])
end.
