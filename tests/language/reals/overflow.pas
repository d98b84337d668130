var r: Real;
begin
  r := 1e30;
  r := r * r;
  Writeln(r > 1e59)
end.
--- exit code in tp7
205
--- output in fpc
TRUE
