program Names;
var
  lambda, None, print, __x, _x, def, self, len, range, int, absolute, forward: Integer;
  Length: Char;

function Abs(n: Integer): Integer;
begin Abs := 1000 + System.Abs(n) end;

begin
  LAMBDA := 1; none := 2; Print := 3; __X := 4; _x := 5; def := 6; self := 7; len := 8;
  range := 9; absolute := 1; forward := 2; Length := 'L';
  for int := 1 to 2 do Write(lambda, None, print, __x, _x, def, self, len, range, ' ');
  Writeln(Abs(-absolute - forward), Length, System.Length('abc'))
end.
--- output
123456789 123456789 1003L3
