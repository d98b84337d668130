var a, b, c: Integer;
begin
  Readln(a); Readln(b); Readln(c);
  if a > b then Writeln(a) else Writeln(b)
end.
