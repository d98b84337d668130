var r: Real;
begin
  r := 2.5;
  Writeln(Round(r), ' ', Round(-r), ' ', Round(r + 1), ' ', Trunc(-r));
  Writeln(Int(-r):0:1, ' ', Frac(-r):0:1)
end.
--- output in tp7
3 -3 4 -2
-2.0 -0.5
--- output in fpc
2 -2 4 -2
-2.0 -0.5
