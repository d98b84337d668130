var
  s: string;
  i: Integer;

function Last: Integer;
begin
  Last := Length(s)
end;

begin
  s := 'abc';
  for i := 1 to Last do s[i] := 'x';
  Writeln(s, i);
  for i := Last downto 2 do s[i] := 'y';
  Writeln(s)
end.
--- output
xxx3
xyy
