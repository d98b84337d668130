program Life;
const Size = 40;
type Board = array[0..Size - 1, 0..Size - 1] of Integer;
var now, next: Board;
    generation, x, y, alive: Integer;

function Neighbours(var b: Board; x, y: Integer): Integer;
var dx, dy, count: Integer;
begin
  count := 0;
  for dx := -1 to 1 do
    for dy := -1 to 1 do
      count := count + b[(x + dx + Size) mod Size, (y + dy + Size) mod Size];
  Neighbours := count - b[x, y]
end;

begin
  for x := 0 to Size - 1 do
    for y := 0 to Size - 1 do now[x, y] := Ord((x * x + y * 7) mod 5 < 2);
  for generation := 1 to 50 do
  begin
    for x := 0 to Size - 1 do
      for y := 0 to Size - 1 do
      begin
        alive := Neighbours(now, x, y);
        if (alive = 3) or (alive = 2) and (now[x, y] = 1) then next[x, y] := 1 else next[x, y] := 0
      end;
    now := next
  end;
  alive := 0;
  for x := 0 to Size - 1 do
    for y := 0 to Size - 1 do alive := alive + now[x, y];
  Writeln(alive)
end.
