{ The largest of eight values, in 28 matches: all against all.

  Each value meets every other once, and the largest is the one that never
  loses. Most of the matches settle nothing new: max.pas needs only 7. }

program MaxAllPairs;

const
  Count = 8;

var
  Value: array[1..Count] of Integer;
  Beaten: array[1..Count] of Boolean;
  I, J: Integer;

begin
  for I := 1 to Count do
  begin
    Readln(Value[I]);
    Beaten[I] := False
  end;

  for I := 1 to Count - 1 do
    for J := I + 1 to Count do
      if Value[I] < Value[J] then
        Beaten[I] := True
      else
        Beaten[J] := True;

  for I := 1 to Count do
    if not Beaten[I] then
      Writeln('Largest: ', Value[I])
end.
