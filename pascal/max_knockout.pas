{ The largest of eight values, in 7 matches: a knockout.

  Each round pairs those still in, and drops the losers: 4 + 2 + 1 matches.
  That is as many as in max.pas, but no value plays more than 3. }

program MaxKnockout;

const
  Count = 8; { A power of two, so that everyone has an opponent. }

var
  Value: array[1..Count] of Integer;
  StillIn, I: Integer;

function Larger(A, B: Integer): Integer;
begin
  if A < B then
    Larger := B
  else
    Larger := A
end;

begin
  for I := 1 to Count do
    Readln(Value[I]);

  StillIn := Count;
  while StillIn > 1 do
  begin
    StillIn := StillIn div 2;
    for I := 1 to StillIn do
      Value[I] := Larger(Value[2 * I - 1], Value[2 * I])
  end;

  Writeln('Largest: ', Value[1])
end.
