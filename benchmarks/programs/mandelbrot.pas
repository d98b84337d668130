program Mandelbrot;
var row, column, n: Integer;
    x, y, cx, cy, spare: Real;
    inside: Longint;
begin
  inside := 0;
  for row := 0 to 149 do
    for column := 0 to 199 do
    begin
      cx := column / 64 - 2; cy := row / 64 - 1.25;
      x := 0; y := 0; n := 0;
      while (n < 100) and (x * x + y * y <= 4) do
      begin
        spare := x * x - y * y + cx;
        y := 2 * x * y + cy;
        x := spare;
        n := n + 1
      end;
      if n = 100 then Inc(inside)
    end;
  Writeln(inside)
end.
