// In Free Pascal, 0.001 and Sin make each of these expressions an Extended.
program Pendulum;
var i: Longint;
    angle, speed: Real;
begin
  angle := 1;
  for i := 1 to 30000 do
  begin
    speed := speed - Sin(angle) * 0.001;
    angle := angle + speed * 0.001
  end;
  Writeln(angle:0:4)
end.
