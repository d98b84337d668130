var
  a, b, c: Integer;
  r: Real;
  ch: Char;
begin
  Read(a, b); Readln(c); Read(r, ch);
  Writeln(a, ' ', b, ' ', c, ' ', r:0:1, ' ', Ord(ch), ' ', Eoln)
end.
--- input

	 -1

+2 $1F the rest is skipped
2.5e1 x
--- output
-1 2 31 25.0 32 FALSE
