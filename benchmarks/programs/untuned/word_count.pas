program WordCount;
var line, current, longest: string;
    i, round: Integer;
    words, vowels: Longint;
    c: Char;
begin
  line := 'It was the best of times, it was the worst of times, it was the age of wisdom.';
  words := 0; vowels := 0; longest := '';
  for round := 1 to 5000 do
  begin
    current := '';
    for i := 1 to Length(line) do
    begin
      c := UpCase(line[i]);
      if (c >= 'A') and (c <= 'Z') then
      begin
        current := current + c;
        if c in ['A', 'E', 'I', 'O', 'U'] then Inc(vowels)
      end
      else if current <> '' then
      begin
        Inc(words);
        if Length(current) > Length(longest) then longest := current;
        current := ''
      end
    end
  end;
  Writeln(words, ' ', vowels, ' ', longest)
end.
