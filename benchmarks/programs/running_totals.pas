program RunningTotals;
var n, i, value, total: Longint;
begin
  Readln(n);
  total := 0;
  for i := 1 to n do
  begin
    Readln(value);
    total := total + value;
    Writeln(i:6, ' ', total, ' ', total div i)
  end
end.
