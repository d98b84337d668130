program Ant;
const Side = 100;
type Direction = (North, East, South, West);
var black: array[1..Side, 1..Side] of Boolean;
    heading: Direction;
    x, y, count: Integer;
    step: Longint;
begin
  x := Side div 2; y := Side div 2; heading := North;
  for step := 1 to 400000 do
  begin
    if black[x, y] then
      if heading = North then heading := West else heading := Pred(heading)
    else
      if heading = West then heading := North else heading := Succ(heading);
    black[x, y] := not black[x, y];
    case heading of
      North: y := y - 1;
      East: x := x + 1;
      South: y := y + 1;
      West: x := x - 1
    end;
    if x < 1 then x := Side else if x > Side then x := 1;
    if y < 1 then y := Side else if y > Side then y := 1
  end;
  count := 0;
  for x := 1 to Side do
    for y := 1 to Side do if black[x, y] then count := count + 1;
  Writeln(count)
end.
