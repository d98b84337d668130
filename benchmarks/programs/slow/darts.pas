program Darts;
var i, hits: Longint;
    x, y: Real;
begin
  for i := 1 to 300000 do
  begin
    x := Random; y := Random;
    if x * x + y * y < 1 then Inc(hits)
  end;
  Writeln(4 * hits / 300000:0:0)
end.
