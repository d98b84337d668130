{ The largest and the second of eight values, in 13 matches: two scans.

  One scan finds the largest (7 matches). It leaves, and another scan finds
  the largest of the rest (6 more). stnd_fixed.pas needs only 9. }

program TopTwoRescan;

const
  Count = 8;

var
  Value: array[1..Count] of Integer;
  StillIn, I: Integer;

{ Removes the largest of the values that are still in, and returns it. }
function TakeLargest: Integer;
var
  Best, I: Integer;
begin
  Best := 1;
  for I := 2 to StillIn do
    if Value[I] > Value[Best] then
      Best := I;
  TakeLargest := Value[Best];
  Value[Best] := Value[StillIn];
  Dec(StillIn)
end;

begin
  for I := 1 to Count do
    Readln(Value[I]);

  StillIn := Count;
  Writeln('Largest: ', TakeLargest);
  Writeln('Second: ', TakeLargest)
end.
