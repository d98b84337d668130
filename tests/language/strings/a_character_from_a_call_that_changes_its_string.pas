var s: string[5];

function Longer: Char;
begin
  s := s + 'z';
  Longer := '*'
end;

begin
  s := 'ab';
  s[1] := Longer;
  Writeln(s)
end.
--- output
*bz
