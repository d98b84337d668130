var
  s: string;
  n, code: Integer;
begin
  Writeln(Copy('abc', 0, 2), '|', Copy('abc', 3, 9), '|', Copy('abc', 4, 1), '|', Pos('', 'abc'));
  s := 'abc'; Insert('X', s, -1); Insert('Y', s, 99); Writeln(s);
  Delete(s, 0, 2); Writeln(s);
  Delete(s, 2, 2); Writeln(s, Pos('cY', s), Concat(s, '-', s));
  Val('12abc', n, code); Writeln(n, ' ', code);
  Str(3.14159:6:2, s); Writeln(s, 'ab':4, 'abc':1, 'c':2)
end.
--- output
ab|c||0
XabcY
XabcY
XcY2XcY-XcY
0 3
  3.14  ababc c
