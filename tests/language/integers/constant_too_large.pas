var i: Integer;
begin
  i := 200 * 200;
  Writeln(i)
end.
--- compile error in tp7
3
-32768..32767
--- output in fpc
-25536
