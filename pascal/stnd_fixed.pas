{ The largest and the second of eight values, in 9 matches: stnd.pas with
  its fault mended.

  A knockout finds the champion (7 matches). The second can have lost only
  to the champion, so the three that did play off (2 more). }

program StndFixed;

const
  Pairs = 4;

var
  Winner, Loser: array[1..Pairs] of Integer;
  Second, I: Integer;

procedure Exchange(var A, B: Integer);
var
  Spare: Integer;
begin
  Spare := A;
  A := B;
  B := Spare
end;

{ A winner always moves together with the loser of its first match. }
procedure ExchangePairs(Left, Right: Integer);
begin
  Exchange(Winner[Left], Winner[Right]);
  Exchange(Loser[Left], Loser[Right])
end;

begin
  { The first round. }
  for I := 1 to Pairs do
  begin
    Readln(Winner[I]);
    Readln(Loser[I]);
    if Winner[I] < Loser[I] then
      Exchange(Winner[I], Loser[I])
  end;

  { The semi-finals leave their winners in places 1 and 3. }
  if Winner[1] < Winner[2] then
    ExchangePairs(1, 2);
  if Winner[3] < Winner[4] then
    ExchangePairs(3, 4);

  { The final leaves the champion in place 1, and the loser of the
    champion's semi-final in place 2. }
  if Winner[1] < Winner[3] then
  begin
    ExchangePairs(1, 3);
    ExchangePairs(2, 4)
  end;

  { The play-off of the three that lost to the champion. }
  Second := Winner[2];
  if Second < Winner[3] then
    Second := Winner[3];
  if Second < Loser[1] then
    Second := Loser[1];

  Writeln('Largest: ', Winner[1]);
  Writeln('Second: ', Second)
end.
