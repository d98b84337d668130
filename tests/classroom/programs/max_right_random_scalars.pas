var a, b, c, m: Integer;
begin
  Randomize; a := Random(50); b := Random(50); c := Random(50);
  m := 0;
  if a > m then m := a;
  if b > m then m := b;
  if c > m then m := c;
  Writeln(a:3, b:3, c:3, ' -> ', m)
end.
