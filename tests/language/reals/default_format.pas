var r: Real;
begin
  r := 1.5;
  Writeln(r);
  r := -123.456;
  Writeln(r:12);
  Writeln(1.5)
end.
--- output in tp7
 1.5000000000E+00
-1.23456E+02
 1.5000000000E+00
--- output in fpc
 1.5000000000000000E+000
-1.2346E+002
 1.500000000E+00
