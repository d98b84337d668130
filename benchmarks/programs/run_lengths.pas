program RunLengths;
var text, coded, digits: string;
    i, run, round: Integer;
    total: Longint;
begin
  text := 'aaabccddddeeeeeeeeeeefgghhhiiiiijjkllllmnnnooooooppqrrrrrssttttuvvvwwwwwxyyzzz';
  for round := 1 to 6000 do
  begin
    coded := '';
    run := 1;
    for i := 2 to Length(text) do
      if text[i] = text[i - 1] then Inc(run)
      else
      begin
        Str(run, digits);
        coded := coded + digits + text[i - 1];
        run := 1
      end;
    total := total + Length(coded)
  end;
  Writeln(coded, ' ', total)
end.
