// In Free Pascal, Sin, Cos and 0.3 make each of these an Extended whose last bits all count.
program Spiral;
var i: Longint;
    x, y: Real;
begin
  for i := 1 to 30000 do
  begin
    x := 0.3 * Cos(y + 2);
    y := 0.7 * Sin(x) + 0.1
  end;
  Writeln(x:0:4, ' ', y:0:4)
end.
