{$N+}
var x: Extended;
begin
  x := 0;
  Writeln(Ln(x))
end.
--- exit code in tp7
207
--- run-time error in tp7
Ln is not defined for this value
--- exit code in fpc
208
