var a, b, c: Integer;
begin
  Readln(a, b, c);
  if (a > b) and (a > c) then Writeln('max ', a);
  if (b > a) and (b > c) then Writeln('max ', b);
  if (c > a) and (c > b) then Writeln('max ', c)
end.
