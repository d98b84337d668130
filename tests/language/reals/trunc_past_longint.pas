var r: Real;
begin
  r := 3e9;
  Writeln(Trunc(r))
end.
--- exit code in tp7
207
--- output in fpc
3000000000
