program Reversing;
var s: string;
    i, n, round: Integer;
    spare: Char;
begin
  s := 'the quick brown fox jumps over the lazy dog';
  n := Length(s);
  for round := 1 to 20001 do
    for i := 1 to n div 2 do
    begin
      spare := s[i]; s[i] := s[n + 1 - i]; s[n + 1 - i] := spare
    end;
  Writeln(s)
end.
