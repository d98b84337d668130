program Amicable;
var n, other: Longint;

function DivisorSum(n: Longint): Longint;
var d, sum: Longint;
begin
  sum := 1;
  for d := 2 to Trunc(Sqrt(n)) do
    if n mod d = 0 then
    begin
      sum := sum + d;
      if d <> n div d then sum := sum + n div d
    end;
  DivisorSum := sum
end;

begin
  for n := 2 to 15000 do
  begin
    other := DivisorSum(n);
    if (other > n) and (DivisorSum(other) = n) then Writeln(n, ' ', other)
  end
end.
