{$N+}
var r: Real;
begin
  r := 1.5;
  Writeln(r);
  r := 2.5;
  Writeln(Round(r))
end.
--- output in tp7
 1.50000000000000E+0000
2
--- output in fpc
 1.5000000000000000E+000
2
