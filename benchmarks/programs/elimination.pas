program Elimination;
const N = 120;
var a: array[1..N, 1..N] of Real;
    i, j, k: Integer;
    factor, trace: Real;
begin
  for i := 1 to N do
    for j := 1 to N do a[i, j] := 1 / (i + j) + Ord(i = j);
  for k := 1 to N - 1 do
    for i := k + 1 to N do
    begin
      factor := a[i, k] / a[k, k];
      for j := k to N do a[i, j] := a[i, j] - factor * a[k, j]
    end;
  for i := 1 to N do trace := trace + a[i, i];
  Writeln(trace:0:6)
end.
