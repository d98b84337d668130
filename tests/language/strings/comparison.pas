var
  s: string;
  c: Char;
  letters: packed array[1..3] of Char;
begin
  s := 'ab'; c := 'b'; letters := 'abc';
  Writeln(s < 'abc', s < c, 'Z' < 'a', s = 'ab ', '' < s);
  Writeln(letters, letters > s, letters = 'abc');
  s := letters; s := c + s + c + c;
  Writeln(s)
end.
--- output
TRUETRUETRUEFALSETRUE
abcTRUETRUE
babcbb
