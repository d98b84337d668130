var zero: Real;
begin
  Writeln(1 / zero)
end.
--- exit code in tp7
200
--- exit code in fpc
208
