var i, n: Integer;
begin
  for i := 1 to 5 do Write(Random(100):3);
  Writeln;
  n := 6;
  RandSeed := 7; Write(Random(n), Random(n + 1):2, Random:8:5);
  RandSeed := 7; Writeln(Random(n):2, Random(0):2)
end.
--- output in fpc
 54 59 71 84 60
0 1 0.31897 0 0
--- output in tp7
  0  3 86 20 27
1 5 0.25178 1 0
