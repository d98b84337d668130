program Knapsack;
var best: array[0..3000] of Longint;
    weight, worth: array[1..200] of Integer;
    i, room: Integer;
begin
  for i := 1 to 200 do begin weight[i] := i * 37 mod 91 + 1; worth[i] := i * 53 mod 97 + 1 end;
  for i := 1 to 200 do
    for room := 3000 downto weight[i] do
      if best[room - weight[i]] + worth[i] > best[room] then
        best[room] := best[room - weight[i]] + worth[i];
  Writeln(best[3000])
end.
