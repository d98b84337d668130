program ShortestPaths;
const Towns = 90;
var way: array[1..Towns, 1..Towns] of Integer;
    i, j, k: Integer;
begin
  for i := 1 to Towns do
    for j := 1 to Towns do way[i, j] := (i * 37 + j * j) mod 101 + 1;
  for k := 1 to Towns do
    for i := 1 to Towns do
      for j := 1 to Towns do
        if way[i, k] + way[k, j] < way[i, j] then way[i, j] := way[i, k] + way[k, j];
  Writeln(way[1, Towns], ' ', way[Towns, 1])
end.
