program Particles;
type Particle = record x, y, dx, dy: Integer end;
var cloud: array[1..500] of Particle;
    i, tick: Integer;
    total: Longint;

procedure Advance(var p: Particle);
begin
  with p do
  begin
    x := x + dx; y := y + dy;
    if (x < 0) or (x > 640) then dx := -dx;
    if (y < 0) or (y > 480) then dy := -dy
  end
end;

begin
  for i := 1 to 500 do
    with cloud[i] do begin x := i; y := i * 7 mod 480; dx := i mod 5 + 1; dy := i mod 7 - 3 end;
  for tick := 1 to 1500 do
    for i := 1 to 500 do Advance(cloud[i]);
  total := 0;
  for i := 1 to 500 do total := total + cloud[i].x + cloud[i].y;
  Writeln(total)
end.
