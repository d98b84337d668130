uses Math;
var
  n: Integer;
  x: Real;
begin
  n := 3;
  x := 2;
  Writeln(2 ** n, ' ', -2 ** 2, ' ', 2 * n ** 2, ' ', n ** 39, ' ', x ** 0.5:0:3)
end.
--- dialect
fpc
--- output
8 -4 18 4052555153018976267 1.414
