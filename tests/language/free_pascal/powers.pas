uses Math;
var
  n: Integer;
  x: Real;
begin
  n := 3;
  x := 2;
  Writeln(2 ** n, ' ', -2 ** 2, ' ', 2 * n ** 2, ' ', n ** 39, ' ', x ** 0.5:0:3);
  Writeln(x ** -1:0:2, ' ', x ** -n ** 2:0:4, ' ', x ** -n * 4:0:2)
end.
--- dialect
fpc
--- output
8 -4 18 4052555153018976267 1.414
0.50 0.0020 0.50
