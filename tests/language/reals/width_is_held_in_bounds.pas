var r: Real;
begin
  r := 1.26;
  Writeln(r:1);
  Writeln(r:20)
end.
--- dialect
tp7
--- output
 1.3E+00
    1.2600000000E+00
