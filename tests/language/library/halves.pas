var x: Real;
begin
  x := 2.5;
  Writeln(Round(x), ' ', Round(-x), ' ', Round(x + 1), ' ', x:0:0, ' ', -0.001:0:2)
end.
--- output in tp7
3 -3 4 3 -0.00
--- output in fpc
2 -2 4 3 -0.00
