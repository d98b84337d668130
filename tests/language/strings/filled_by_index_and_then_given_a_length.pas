var
  s: string;
  i: Integer;
begin
  for i := 1 to 3 do s[i] := Chr(64 + i);
  Writeln('[', s, ']');
  s[0] := #3;
  Writeln(s);
  Dec(s[0]); Write(s);
  Inc(s[0]); Writeln(s)
end.
--- output
[]
ABC
ABABC
