var a, b: Integer;
begin
  Readln(a, b);
  Writeln(a, ' ', b);
  if a > b then Writeln('The first') else Writeln('The second')
end.
