var a, b: Integer;
begin
  a := 7; b := 2;
  Writeln(a div b, ' ', -a div b, ' ', a div -b, ' ', -a div -b);
  Writeln(a mod b, ' ', -a mod b, ' ', a mod -b, ' ', -a mod -b);
  Writeln(-7 div 2, ' ', -7 mod 2, ' ', a / b:0:1)
end.
--- output
3 -3 -3 3
1 -1 1 -1
-3 -1 3.5
