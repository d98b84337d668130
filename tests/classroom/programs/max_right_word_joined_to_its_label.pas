var a, b, c, m: string;
begin
  Readln(a); Readln(b); Readln(c);
  m := a;
  if b > m then m := b;
  if c > m then m := c;
  Writeln('Last: ' + m)
end.
