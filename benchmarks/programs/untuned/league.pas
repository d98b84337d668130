program League;
const Size = 20;
type Team = record won, drawn, lost, scored, conceded, points: Integer end;
var teams: array[1..Size] of Team;
    season, home, away, h, a, best: Integer;

procedure Enter(var t: Team; ours, theirs: Integer);
begin
  with t do
  begin
    scored := scored + ours;
    conceded := conceded + theirs;
    if ours > theirs then begin won := won + 1; points := points + 3 end
    else if ours = theirs then begin drawn := drawn + 1; points := points + 1 end
    else lost := lost + 1
  end
end;

begin
  for season := 1 to 250 do
    for home := 1 to Size do
      for away := 1 to Size do
        if home <> away then
        begin
          h := (home * season + away) mod 5;
          a := (away * 7 + season) mod 4;
          Enter(teams[home], h, a);
          Enter(teams[away], a, h)
        end;
  best := 1;
  for home := 2 to Size do if teams[home].points > teams[best].points then best := home;
  with teams[best] do Writeln(best, ' ', won, ' ', drawn, ' ', lost, ' ', scored - conceded)
end.
