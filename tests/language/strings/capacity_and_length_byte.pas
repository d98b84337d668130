var
  short: string[5];
  s: string;
  i: Integer;
begin
  short := 'abcdefgh';
  Writeln(short, Length(short), Ord(short[0]));
  short[0] := #2;
  Writeln(short);
  short := short + 'XYZW';
  short[1] := UpCase(short[1]);
  Writeln(short);
  for i := 1 to 300 do s := s + 'x';
  Writeln(Length(s))
end.
--- output
abcde55
ab
AbXYZ
255
