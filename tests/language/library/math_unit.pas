{$mode objfpc}
uses Math;
var
  a: array[1..4] of Double = (1, 2, 4, 9);
  n, quotient, remainder: Longint;
  x: Double;
begin
  n := -7; x := -2.5;
  Writeln(Max(n, 3), Min(n, 3), Max(x, n):5:1, Sign(n), Sign(x), InRange(n, 1, 5), EnsureRange(n, 1, 5));
  Writeln(Floor(x), Ceil(x), Power(2, 10):7:1, Power(x, 3):8:3, IntPower(x, -1):5:1, IfThen(n < 0, 1, 2):2);
  Writeln(Log10(1000):0:3, Log2(8):6:3, LogN(3, 81):6:3, Hypot(3, 4):6:3);
  Writeln(Tan(1):0:4, ArcSin(0.5):7:4, ArcCos(0.5):7:4, ArcTan2(1, -1):7:4, RadToDeg(Pi):6:1, Tanh(1):7:4);
  Writeln(RoundTo(1234.567, -2):0:3, RoundTo(1250, 2):7:1, SimpleRoundTo(x, 0):5:1, SameValue(x, -2.5), IsZero(x));
  DivMod(n, 2, quotient, remainder);
  Writeln(quotient, remainder, Sum(a):5:1, Mean(a):4:1, MaxValue(a):4:1, StdDev(a):6:3, IsInfinite(Infinity))
end.
--- dialect
fpc
--- output
3-7 -2.5-1-1FALSE1
-3-2 1024.0 -15.625 -0.4 1
3.000 3.000 4.000 5.000
1.5574 0.5236 1.0472 2.3562 180.0 0.7616
1234.570 1200.0 -3.0TRUEFALSE
-3-1 16.0 4.0 9.0 3.559TRUE
