var
  x: Real;
  w: Word;
  i: Integer;
begin
  x := 2;
  Writeln(Sqrt(x):9:6, Sin(x):10:6, Cos(x):10:6, ArcTan(x):9:6, Exp(x):9:6, Ln(x):9:6);
  x := -2.75;
  Writeln(Trunc(x), ' ', Round(x), ' ', Int(x):0:1, ' ', Frac(x):0:2);
  w := $12F4;
  i := $12F4;
  Writeln(Hi(w), ' ', Lo(w), ' ', Swap(w), ' ', Hi(i), ' ', Swap(i))
end.
--- output
 1.414214  0.909297 -0.416147 1.107149 7.389056 0.693147
-2 -3 -2.0 -0.75
18 244 62482 18 -3054
