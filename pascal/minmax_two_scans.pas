{ The largest and the smallest of eight values, in 14 matches: two scans.

  The second scan makes no use of what the first one learned. minmax.pas
  shares a round between them, and needs only 10. }

program MinMaxTwoScans;

const
  Count = 8;

var
  Value: array[1..Count] of Integer;
  Largest, Smallest, I: Integer;

begin
  for I := 1 to Count do
    Readln(Value[I]);

  Largest := Value[1];
  for I := 2 to Count do
    if Value[I] > Largest then
      Largest := Value[I];

  Smallest := Value[1];
  for I := 2 to Count do
    if Value[I] < Smallest then
      Smallest := Value[I];

  Writeln('Largest: ', Largest);
  Writeln('Smallest: ', Smallest)
end.
