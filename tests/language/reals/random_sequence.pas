var i: Integer;
begin
  for i := 1 to 5 do Write(Random(100):3);
  Writeln
end.
--- output in tp7
  0  3 86 20 27
--- output in fpc
 54 59 71 84 60
