{$N+}
var x: Extended;
begin
  x := 1e-4940;
  x := x / 7;
  Writeln(x * 1e4000 * 1e941:0:12);
  x := -1e4000;
  Writeln(Exp(x):0:1);
  Writeln(Exp(-x))
end.
--- output
1.428571428618
0.0
--- exit code
205
