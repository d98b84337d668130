var s: string; i, j: Integer; c: Char;
begin
  Readln(s);
  for i := 1 to Length(s) - 2 do
    for j := i + 1 to Length(s) do
      if s[i] > s[j] then begin c := s[i]; s[i] := s[j]; s[j] := c end;
  Writeln('Sorted: ', s)
end.
