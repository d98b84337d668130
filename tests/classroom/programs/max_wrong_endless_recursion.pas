var a: array[1..20] of Integer; n, i: Integer;
function Best(low, high: Integer): Integer;
var left, right: Integer;
begin
  if low = high then Best := a[low]
  else
  begin
    left := Best(low, (low + high) div 2); right := Best((low + high) div 2, high);
    if left > right then Best := left else Best := right
  end
end;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  Writeln(Best(1, n))
end.
