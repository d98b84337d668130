program Hanoi;
const Discs = 18;
var pegs: array[1..3, 1..Discs] of Integer;
    height: array[1..3] of Integer;
    moves: Longint;
    i: Integer;

procedure MoveDisc(source, target: Integer);
begin
  height[target] := height[target] + 1;
  pegs[target, height[target]] := pegs[source, height[source]];
  height[source] := height[source] - 1;
  moves := moves + 1
end;

procedure MoveTower(n, source, target, spare: Integer);
begin
  if n > 0 then
  begin
    MoveTower(n - 1, source, spare, target);
    MoveDisc(source, target);
    MoveTower(n - 1, spare, target, source)
  end
end;

begin
  for i := 1 to Discs do pegs[1, i] := Discs + 1 - i;
  height[1] := Discs; height[2] := 0; height[3] := 0;
  moves := 0;
  MoveTower(Discs, 1, 3, 2);
  Writeln(moves, ' ', pegs[3, 1], ' ', height[3])
end.
