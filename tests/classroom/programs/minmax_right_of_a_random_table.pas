const Rows = 4; Columns = 6;
var a: array[1..Rows, 1..Columns] of Real; i, j: Integer; lo, hi: Real;
begin
  Randomize;
  for i := 1 to Rows do for j := 1 to Columns do a[i, j] := Random;
  lo := 1; hi := 0;
  for i := 1 to Rows do
    for j := 1 to Columns do
    begin
      if a[i, j] < lo then lo := a[i, j];
      if a[i, j] > hi then hi := a[i, j]
    end;
  Writeln(lo:6:3, hi:6:3)
end.
