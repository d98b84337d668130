{$Q+}
var i: Integer;
begin
  i := 32767;
  i := i + 1;
  Writeln(i)
end.
--- exit code in tp7
215
--- output in fpc
-32768
