var a, b: Integer;
begin
  Readln(a, b);
  if a > b then Writeln(a, ' is greater than ', b)
  else if b > a then Writeln(b, ' is greater than ', a)
  else Writeln('They are equal')
end.
