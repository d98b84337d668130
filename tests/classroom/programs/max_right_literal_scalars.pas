var a, b, c, m: Integer;
begin
  a := 14; b := 30; c := 9;
  if a > b then m := a else m := b;
  if c > m then m := c;
  Writeln(m)
end.
