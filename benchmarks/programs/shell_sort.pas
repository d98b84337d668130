program ShellSort;
type List = array[1..15000] of Integer;
var values: List;
    count, i: Integer;

procedure Sort(var a: List; n: Integer);
var gap, i, j, held: Integer;
begin
  gap := n div 2;
  while gap > 0 do
  begin
    for i := gap + 1 to n do
    begin
      held := a[i];
      j := i;
      while (j > gap) and (a[j - gap] > held) do
      begin
        a[j] := a[j - gap];
        j := j - gap
      end;
      a[j] := held
    end;
    gap := gap div 2
  end
end;

begin
  count := 15000;
  for i := 1 to count do values[i] := Longint(i) * i mod 30011;
  Sort(values, count);
  Writeln(values[count div 2])
end.
