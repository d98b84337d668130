{$mode objfpc}
uses Math;
var missing, total: Extended;
begin
  missing := NaN;
  total := Sqrt(missing * 0.1 + 1);
  Writeln(IsNan(total), ' ', IsNan(-total / 3), ' ', Sqrt(0.1 * 40):0:1)
end.
--- dialect
fpc
--- output
TRUE TRUE 2.0
