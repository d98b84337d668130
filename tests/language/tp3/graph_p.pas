{$I A:GRAPH.P}
begin
  Graphics;
  GraphColorMode;
  Plot(1, 1, 2);
  Circle(100, 100, 10, 3);
  Mem[$B800:$2000 + 1] := $1B;
  GotoXY(1, 19);
  Writeln(GetDotColor(1, 1), GetDotColor(110, 100), GetDotColor(5, 1), GetDotColor(7, 1));
  Plot(1, 101, 2);
  Writeln(Mem[$B800:$2000 + 50 * 80], ' ', East)
end.
--- output
2313
32 90
--- dialect
tp3
