{ The largest and the smallest of eight values, in 10 matches.

  The values first play in pairs (4 matches). After that only a winner can
  be the largest (3 more), and only a loser the smallest (3 more). }

program MinMax;

const
  Pairs = 4;

var
  Winner, Loser: array[1..Pairs] of Integer;
  Largest, Smallest, I: Integer;

procedure Exchange(var A, B: Integer);
var
  Spare: Integer;
begin
  Spare := A;
  A := B;
  B := Spare
end;

begin
  for I := 1 to Pairs do
  begin
    Readln(Winner[I]);
    Readln(Loser[I]);
    if Winner[I] < Loser[I] then
      Exchange(Winner[I], Loser[I])
  end;

  Largest := Winner[1];
  Smallest := Loser[1];
  for I := 2 to Pairs do
  begin
    if Largest < Winner[I] then
      Largest := Winner[I];
    if Smallest > Loser[I] then
      Smallest := Loser[I]
  end;

  Writeln('Largest: ', Largest);
  Writeln('Smallest: ', Smallest)
end.
