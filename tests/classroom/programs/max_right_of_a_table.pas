var a: array[1..9, 1..9] of Integer; rows, columns, i, j, m: Integer;
begin
  Readln(rows, columns);
  for i := 1 to rows do for j := 1 to columns do Read(a[i, j]);
  m := a[1, 1];
  for i := 1 to rows do for j := 1 to columns do if a[i, j] > m then m := a[i, j];
  Writeln(m)
end.
