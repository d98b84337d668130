{ The largest and the second of eight values, in 11 matches: two searches
  that share their first round.

  The values play in pairs (4 matches), and a scan of the winners finds the
  largest (3 more). It leaves. The other pairs keep their results, so only
  its own pair plays again (1 more) before a second scan (3 more). }

program TopTwoKeepRound;

const
  Pairs = 4;

var
  Winner, Loser: array[1..Pairs] of Integer;
  Best, I: Integer;

procedure Exchange(var A, B: Integer);
var
  Spare: Integer;
begin
  Spare := A;
  A := B;
  B := Spare
end;

procedure Play(Pair: Integer);
begin
  if Winner[Pair] < Loser[Pair] then
    Exchange(Winner[Pair], Loser[Pair])
end;

{ The pair that has the largest winner. }
function BestPair: Integer;
var
  Leader, Pair: Integer;
begin
  Leader := 1;
  for Pair := 2 to Pairs do
    if Winner[Pair] > Winner[Leader] then
      Leader := Pair;
  BestPair := Leader
end;

begin
  for I := 1 to Pairs do
  begin
    Readln(Winner[I]);
    Readln(Loser[I]);
    Play(I)
  end;

  Best := BestPair;
  Writeln('Largest: ', Winner[Best]);

  { The loser of the next pair fills the empty place. }
  Winner[Best] := Loser[Best mod Pairs + 1];
  Play(Best);
  Writeln('Second: ', Winner[BestPair])
end.
