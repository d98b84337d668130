var x: Real;
begin
  x := 3e9;
  Writeln(Trunc(x))
end.
--- exit code in tp7
207
--- output in fpc
3000000000
