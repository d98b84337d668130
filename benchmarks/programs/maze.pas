program Maze;
const Size = 150;
var distance: array[0..Size + 1, 0..Size + 1] of Integer;
    queue: array[1..Size * Size] of record row, column: Integer end;
    head, tail, row, column, round: Integer;

procedure Visit(r, c, steps: Integer);
begin
  if distance[r, c] = 0 then
  begin
    distance[r, c] := steps;
    Inc(tail);
    queue[tail].row := r; queue[tail].column := c
  end
end;

begin
  for round := 1 to 5 do
  begin
    for row := 0 to Size + 1 do
      for column := 0 to Size + 1 do
        if (row = 0) or (column = 0) or (row > Size) or (column > Size)
          or ((row * 7 + column * 3) mod 11 = 0)
        then distance[row, column] := -1
        else distance[row, column] := 0;
    head := 1; tail := 0;
    Visit(1, 1, 1);
    while head <= tail do
    begin
      row := queue[head].row; column := queue[head].column;
      Inc(head);
      Visit(row + 1, column, distance[row, column] + 1);
      Visit(row - 1, column, distance[row, column] + 1);
      Visit(row, column + 1, distance[row, column] + 1);
      Visit(row, column - 1, distance[row, column] + 1)
    end
  end;
  Writeln(tail, ' ', distance[Size, Size])
end.
