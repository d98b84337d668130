program Subsets;
const Count = 19;
var weights: array[1..Count] of Integer;
    i: Integer;

function Ways(next, left: Integer): Longint;
begin
  if left = 0 then Ways := 1
  else if (next > Count) or (left < 0) then Ways := 0
  else Ways := Ways(next + 1, left - weights[next]) + Ways(next + 1, left)
end;

begin
  for i := 1 to Count do weights[i] := i * 7 mod 23 + 1;
  Writeln(Ways(1, 120))
end.
